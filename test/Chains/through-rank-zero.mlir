// Rewritten or refused: the middle tensor has rank zero and no groups to pair up; refuse or give one
// valid reshape.

// RUN: not reshape-opt %s %apply=bubble_expand 2>&1 | FileCheck %s
// RUN: %unchanged %s %apply=bubble_expand --verify-diagnostics=only-expected

// CHECK: error: {{.*}}the middle tensor is 0-d
// CHECK: through-rank-zero.mlir:{{.*}} note:

func.func @main(%a: tensor<1x1x1xf32>) -> tensor<1x1xf32> {
  %c = tensor.collapse_shape %a []
      : tensor<1x1x1xf32> into tensor<f32>
  %e = tensor.expand_shape %c [] output_shape [1, 1] {target}
      : tensor<f32> into tensor<1x1xf32>
  return %e : tensor<1x1xf32>
}
