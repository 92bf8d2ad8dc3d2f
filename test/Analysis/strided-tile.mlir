// One collapse above the fan-out would do for both, but it would copy the tile on each trip.
// RUN: %rewrite %s --reshape-propagate | FileCheck %s
// CHECK: %[[TILE:.+]] = tensor.extract_slice
// CHECK-NEXT: math.exp %[[TILE]]
// CHECK: math.sin %[[TILE]]
func.func private @sink(%a: tensor<8xf32>, %b: tensor<8xf32>, %c: tensor<8xf32>) -> tensor<8xf32> {
  %sum = arith.addf %a, %b : tensor<8xf32>
  %r = arith.addf %sum, %c : tensor<8xf32>
  return %r : tensor<8xf32>
}
func.func @f(%x: tensor<4x5xf32>, %start: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%sum = %start) -> tensor<8xf32> {
    %tile = tensor.extract_slice %x[0, %i] [4, 2] [1, 1] : tensor<4x5xf32> to tensor<4x2xf32>
    %a = math.exp %tile : tensor<4x2xf32>
    %b = math.sin %tile : tensor<4x2xf32>
    %flat_a = tensor.collapse_shape %a [[0, 1]] : tensor<4x2xf32> into tensor<8xf32>
    %flat_b = tensor.collapse_shape %b [[0, 1]] : tensor<4x2xf32> into tensor<8xf32>
    %next = func.call @sink(%flat_a, %flat_b, %sum) : (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
    scf.yield %next : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}
