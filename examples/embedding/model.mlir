// Projects 2 sequences of 6 tokens, reverses the features of each token, and
// then the tokens of each sequence.
func.func @model(%x: tensor<12x4xf32>, %w: tensor<4x8xf32>,
                 %bias: tensor<12x8xf32>) -> tensor<2x6x8xf32> {
  %projected = linalg.matmul ins(%x, %w : tensor<12x4xf32>, tensor<4x8xf32>)
      outs(%bias : tensor<12x8xf32>) -> tensor<12x8xf32>
  %reversed = tiny.reverse %projected dim = 1 : tensor<12x8xf32>
  %split = tensor.expand_shape %reversed [[0, 1], [2]] output_shape [2, 6, 8]
      : tensor<12x8xf32> into tensor<2x6x8xf32>
  %backwards = tiny.reverse %split dim = 1 : tensor<2x6x8xf32>
  return %backwards : tensor<2x6x8xf32>
}
