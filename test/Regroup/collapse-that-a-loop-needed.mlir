// The yielded collapse keeps the state contiguous for the other collapses. Once
// they are gone it can go too, in the same call.

// RUN: %rewrite %s --reshape-propagate | FileCheck %s
// RUN: %idempotent %s --reshape-propagate

// CHECK:     scf.for
// CHECK-NOT: _shape
// CHECK:     {{^    [}]}}
// shapes: -, 1, -, -, -, 2
func.func @f(%x: tensor<8x6xf32>, %c: i1, %w: tensor<48x3xf32>, %other: tensor<2x4x6xf32>, %sum: tensor<3xf32>, %n: index)
    -> (tensor<8x6xf32>, tensor<3xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%state = %x, %acc = %sum) -> (tensor<8x6xf32>, tensor<3xf32>) {
    %flat = tensor.collapse_shape %state [[0, 1]] : tensor<8x6xf32> into tensor<48xf32>
    %more = linalg.vecmat ins(%flat, %w : tensor<48xf32>, tensor<48x3xf32>) outs(%acc : tensor<3xf32>) -> tensor<3xf32>
    %next = scf.if %c -> tensor<2x4x6xf32> {
      %negated = arith.negf %other : tensor<2x4x6xf32>
      scf.yield %negated : tensor<2x4x6xf32>
    } else {
      scf.yield %other : tensor<2x4x6xf32>
    }
    %rows = tensor.collapse_shape %next [[0, 1], [2]] : tensor<2x4x6xf32> into tensor<8x6xf32>
    scf.yield %rows, %more : tensor<8x6xf32>, tensor<3xf32>
  }
  return %r#0, %r#1 : tensor<8x6xf32>, tensor<3xf32>
}
