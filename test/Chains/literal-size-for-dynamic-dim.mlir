// Rewritten or refused: the result keeps its declared dynamic type although output_shape holds a
// literal for that dimension.

// RUN: %rewrite %s %apply=bubble_expand | FileCheck %s

// CHECK: return{{.*}}: tensor<15x?x7xf32>

// shapes: 3x5x14
func.func @main(%a: tensor<3x5x?xf32>) -> tensor<15x?x7xf32> {
  %c = tensor.collapse_shape %a [[0, 1], [2]]
      : tensor<3x5x?xf32> into tensor<15x?xf32>
  %e = tensor.expand_shape %c [[0], [1, 2]] output_shape [15, 2, 7] {target}
      : tensor<15x?xf32> into tensor<15x?x7xf32>
  return %e : tensor<15x?x7xf32>
}
