// A loop writes to a tensor from outside and yields the result. With a new view
// of that tensor, bufferization would copy at the yield.
// RUN: reshape-opt %s --reshape-propagate -o %t
// RUN: reshape-check %s %t
// RUN: reshape-opt %t --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map allow-return-allocs-from-loops" | FileCheck %s

// CHECK:     scf.for
// CHECK-NOT:   memref.copy
// CHECK:       scf.yield
func.func @main(%a: tensor<2x2xf32>, %b: tensor<2x2xf32>, %c: tensor<4xf32>, %d: tensor<2x1x2xf32>)
    -> (tensor<2x1x2xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = linalg.transpose ins(%a : tensor<2x2xf32>) outs(%b : tensor<2x2xf32>) permutation = [1, 0]
  %e = tensor.expand_shape %t [[0], [1, 2]] output_shape [2, 1, 2] : tensor<2x2xf32> into tensor<2x1x2xf32>
  %x = linalg.negf ins(%e : tensor<2x1x2xf32>) outs(%d : tensor<2x1x2xf32>) -> tensor<2x1x2xf32>
  %shape = arith.constant dense<2> : tensor<2xi64>
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%carried = %c) -> tensor<4xf32> {
    %init = tensor.reshape %x(%shape) : (tensor<2x1x2xf32>, tensor<2xi64>) -> tensor<2x2xf32>
    %y = linalg.abs ins(%a : tensor<2x2xf32>) outs(%init : tensor<2x2xf32>) -> tensor<2x2xf32>
    %flat = tensor.collapse_shape %y [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
    scf.yield %flat : tensor<4xf32>
  }
  return %x, %r : tensor<2x1x2xf32>, tensor<4xf32>
}
