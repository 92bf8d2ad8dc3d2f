// Rewritten: the loops merge, and the op gets indexing maps of the new rank.

// RUN: %rewrite %s %apply=collapse_dims | FileCheck %s

// CHECK: linalg.elementwise kind=#linalg.elementwise_kind<sub>{{.*}}-> tensor<15xf32>

func.func @main(%a: tensor<3x5xf32>, %b: tensor<3x5xf32>, %init: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.elementwise kind=#linalg.elementwise_kind<sub> {target}
      ins(%a, %b : tensor<3x5xf32>, tensor<3x5xf32>)
      outs(%init : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}
