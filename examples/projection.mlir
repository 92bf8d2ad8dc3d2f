// A projection that is split into 4 heads of 8, each with its own scale.
func.func @projection(%x: tensor<16x64xf32>, %w: tensor<64x32xf32>,
                      %scales: tensor<4xf32>) -> tensor<16x4x8xf32> {
  %zero = arith.constant 0.0 : f32
  %rows = tensor.empty() : tensor<16x32xf32>
  %init = linalg.fill ins(%zero : f32) outs(%rows : tensor<16x32xf32>) -> tensor<16x32xf32>
  %out = tensor.empty() : tensor<16x4x8xf32>
  %factors = linalg.broadcast ins(%scales : tensor<4xf32>) outs(%out : tensor<16x4x8xf32>) dimensions = [0, 2]
  %product = linalg.matmul ins(%x, %w : tensor<16x64xf32>, tensor<64x32xf32>)
      outs(%init : tensor<16x32xf32>) -> tensor<16x32xf32>
  %heads = tensor.expand_shape %product [[0], [1, 2]] output_shape [16, 4, 8]
      : tensor<16x32xf32> into tensor<16x4x8xf32>
  %scaled = linalg.elementwise kind=#linalg.elementwise_kind<mul>
      ins(%heads, %factors : tensor<16x4x8xf32>, tensor<16x4x8xf32>)
      outs(%out : tensor<16x4x8xf32>) -> tensor<16x4x8xf32>
  return %scaled : tensor<16x4x8xf32>
}
