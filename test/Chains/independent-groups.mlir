// Rewritten: the reshapes touch different dimensions, so the expansion can come first.

// RUN: %rewrite %s %apply=bubble_expand | FileCheck %s

// CHECK: %[[VIEW:.+]] = tensor.expand_shape %arg0 {{\[}}[0], [1], [2, 3]]
// CHECK-NEXT: tensor.collapse_shape %[[VIEW]] {{\[}}[0, 1], [2], [3]]

// shapes: 3x5x14, 2, 7
func.func @main(%a: tensor<?x?x?xf32>, %m: index, %n: index) -> tensor<?x?x?xf32> {
  %c = tensor.collapse_shape %a [[0, 1], [2]]
      : tensor<?x?x?xf32> into tensor<?x?xf32>
  %zero = arith.constant 0 : index
  %rows = tensor.dim %c, %zero : tensor<?x?xf32>
  %e = tensor.expand_shape %c [[0], [1, 2]] output_shape [%rows, %m, %n] {target}
      : tensor<?x?xf32> into tensor<?x?x?xf32>
  return %e : tensor<?x?x?xf32>
}
