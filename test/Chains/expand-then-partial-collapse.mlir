// Rewritten: one expand_shape remains, with the merged size computed as a product.

// RUN: %rewrite %s %apply=compose | FileCheck %s

// CHECK: %[[PRODUCT:.+]] = {{affine.apply|arith.muli}}
// CHECK-NEXT: %[[VIEW:.+]] = tensor.expand_shape %arg0 {{\[}}[0, 1]] output_shape [%arg1, %[[PRODUCT]]]
// CHECK-NEXT: return %[[VIEW]]

// shapes: 30, 2, 3, 5
func.func @main(%a: tensor<?xf32>, %l: index, %m: index, %n: index) -> tensor<?x?xf32> {
  %e = tensor.expand_shape %a [[0, 1, 2]] output_shape [%l, %m, %n]
      : tensor<?xf32> into tensor<?x?x?xf32>
  %c = tensor.collapse_shape %e [[0], [1, 2]] {target}
      : tensor<?x?x?xf32> into tensor<?x?xf32>
  return %c : tensor<?x?xf32>
}
