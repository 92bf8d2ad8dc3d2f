// Splitting an index divides by a size, and MLIR may hoist that out of a loop
// that never runs. The divisor must not be zero then.
// RUN: %rewrite %s --reshape-propagate | FileCheck %s
// RUN: reshape-opt %s --reshape-propagate --loop-invariant-code-motion -o %t
// RUN: reshape-check %s %t --shapes=0x3

// CHECK: %[[ROWS:.*]] = arith.maxsi
// CHECK: affine.delinearize_index %{{.*}} into (%[[ROWS]])
// CHECK: tensor.extract {{.*}} : tensor<3x?xf32>
// shapes: 2x3
func.func @main(%x: tensor<?x3xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %x, %c0 : tensor<?x3xf32>
  %empty = tensor.empty(%n) : tensor<3x?xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %zero) -> f32 {
    %updated = tensor.insert %sum into %x[%i, %c0] : tensor<?x3xf32>
    %t = linalg.transpose ins(%updated : tensor<?x3xf32>) outs(%empty : tensor<3x?xf32>) permutation = [1, 0]
    %flat = tensor.collapse_shape %t [[0, 1]] : tensor<3x?xf32> into tensor<?xf32>
    %element = tensor.extract %flat[%c1] : tensor<?xf32>
    %next = arith.addf %sum, %element : f32
    scf.yield %next : f32
  }
  return %r : f32
}
