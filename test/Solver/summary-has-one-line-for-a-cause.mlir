// `--explain` promises one line for each cause: weights at unaligned offsets of one
// blob are one cause, whatever the offsets.
// RUN: reshape-run %s --explain -o /dev/null 2>&1 | grep -c remark: | grep -x 1
func.func @weights(%blob: tensor<1000xf32>, %x: tensor<4x8xf32>) -> (tensor<4x8xf32>, tensor<64xf32>, tensor<64xf32>) {
  %flat0 = tensor.extract_slice %blob[3] [64] [1] : tensor<1000xf32> to tensor<64xf32>
  %w0 = tensor.expand_shape %flat0 [[0, 1]] output_shape [8, 8] : tensor<64xf32> into tensor<8x8xf32>
  %flat1 = tensor.extract_slice %blob[67] [64] [1] : tensor<1000xf32> to tensor<64xf32>
  %w1 = tensor.expand_shape %flat1 [[0, 1]] output_shape [8, 8] : tensor<64xf32> into tensor<8x8xf32>
  %y = linalg.matmul ins(%x, %w0 : tensor<4x8xf32>, tensor<8x8xf32>) outs(%x : tensor<4x8xf32>) -> tensor<4x8xf32>
  %z = linalg.matmul ins(%y, %w1 : tensor<4x8xf32>, tensor<8x8xf32>) outs(%x : tensor<4x8xf32>) -> tensor<4x8xf32>
  return %z, %flat0, %flat1 : tensor<4x8xf32>, tensor<64xf32>, tensor<64xf32>
}
