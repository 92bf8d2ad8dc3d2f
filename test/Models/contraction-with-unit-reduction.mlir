// Rewritten or refused: a contraction needs a reduction loop, so the op stays named and keeps that
// loop, or is refused.

// RUN: %rewrite %s %apply=drop_unit_dims | FileCheck %s

// CHECK: linalg.matmul{{.*}}ins({{.*}}tensor<3x1xf32>, tensor<1x5xf32>)

func.func @main(%a: tensor<3x1xf32>, %b: tensor<1x5xf32>, %init: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.matmul {target} ins(%a, %b : tensor<3x1xf32>, tensor<1x5xf32>)
      outs(%init : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}
