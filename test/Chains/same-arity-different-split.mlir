// Refused: 3x5 is regrouped as 5x3, and no expansion followed by a collapse can express that with
// these groups.

// RUN: not reshape-opt %s %apply=bubble_expand 2>&1 | FileCheck %s
// RUN: %unchanged %s %apply=bubble_expand --verify-diagnostics=only-expected

// CHECK: error: {{.*}}collapsed from 3x5 and expanded to 5x3
// CHECK: same-arity-different-split.mlir:{{.*}} note:

func.func @main(%a: tensor<3x5x4xf32>) -> tensor<5x3x2x2xf32> {
  %c = tensor.collapse_shape %a [[0, 1], [2]]
      : tensor<3x5x4xf32> into tensor<15x4xf32>
  %e = tensor.expand_shape %c [[0, 1], [2, 3]] output_shape [5, 3, 2, 2] {target}
      : tensor<15x4xf32> into tensor<5x3x2x2xf32>
  return %e : tensor<5x3x2x2xf32>
}
