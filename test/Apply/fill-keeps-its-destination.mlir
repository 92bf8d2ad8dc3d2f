// The accumulator stays in memory space 3.
// RUN: reshape-opt %s --reshape-propagate | not grep tensor.empty
func.func @dest(%v: f32, %x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %t = bufferization.alloc_tensor() {memory_space = 3 : i64} : tensor<6xf32>
  %f = linalg.fill ins(%v : f32) outs(%t : tensor<6xf32>) -> tensor<6xf32>
  %e = tensor.expand_shape %f [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %r = linalg.add ins(%x, %e : tensor<2x3xf32>, tensor<2x3xf32>) outs(%e : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
