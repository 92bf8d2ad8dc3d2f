// A load is a boundary, like an argument.

// RUN: %rewrite %s --reshape-propagate > %t
// RUN: %idempotent %s --reshape-propagate
// RUN: %interior 0 %t

ml_program.global private @w(dense<0.5> : tensor<32x32xf32>) : tensor<32x32xf32>
func.func @f(%x: tensor<8x32xf32>, %o: tensor<4x8x8xf32>) -> tensor<4x8x8xf32> {
  %z = arith.constant 0.0 : f32
  %w = ml_program.global_load_const @w : tensor<32x32xf32>
  %e = tensor.empty() : tensor<8x32xf32>
  %f = linalg.fill ins(%z : f32) outs(%e : tensor<8x32xf32>) -> tensor<8x32xf32>
  %m = linalg.matmul ins(%x, %w : tensor<8x32xf32>, tensor<32x32xf32>) outs(%f : tensor<8x32xf32>) -> tensor<8x32xf32>
  %s = tensor.expand_shape %m [[0], [1, 2]] output_shape [8, 4, 8] : tensor<8x32xf32> into tensor<8x4x8xf32>
  %t = linalg.transpose ins(%s : tensor<8x4x8xf32>) outs(%o : tensor<4x8x8xf32>) permutation = [1, 0, 2]
  return %t : tensor<4x8x8xf32>
}
