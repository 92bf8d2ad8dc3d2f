// Rewritten: the loops merge, and the op stays a broadcast with a new list of dimensions.

// RUN: %rewrite %s %apply=collapse_dims | FileCheck %s

// CHECK: linalg.broadcast{{.*}}: tensor<30xf32>) dimensions = [0]

func.func @main(%a: tensor<f32>, %init: tensor<3x2x5xf32>) -> tensor<3x2x5xf32> {
  %r = linalg.broadcast ins(%a : tensor<f32>) outs(%init : tensor<3x2x5xf32>)
      dimensions = [0, 1, 2] {target}
  return %r : tensor<3x2x5xf32>
}
