// Multi-head self-attention as an exporter writes it: 2 sequences of 12 tokens,
// 4 heads of width 8. Its matmuls take two or three dims, so reshapes split and
// merge the batch and the heads between them.

#all = affine_map<(b, h, i, j) -> (b, h, i, j)>
#row = affine_map<(b, h, i, j) -> (b, h, i)>

func.func @attention(%x: tensor<2x12x32xf32>, %wq: tensor<32x32xf32>,
                     %wk: tensor<32x32xf32>, %wv: tensor<32x32xf32>)
    -> tensor<2x12x32xf32> {
  %zero = arith.constant 0.0 : f32
  %minus_infinity = arith.constant 0xFF800000 : f32
  %scale = arith.constant 0.35355339 : f32 // 1 / sqrt(8)

  %tokens = tensor.collapse_shape %x [[0, 1], [2]]
      : tensor<2x12x32xf32> into tensor<24x32xf32>
  %rows_empty = tensor.empty() : tensor<24x32xf32>
  %zero_rows = linalg.fill ins(%zero : f32)
      outs(%rows_empty : tensor<24x32xf32>) -> tensor<24x32xf32>

  // Queries.
  %q_rows = linalg.matmul
      ins(%tokens, %wq : tensor<24x32xf32>, tensor<32x32xf32>)
      outs(%zero_rows : tensor<24x32xf32>) -> tensor<24x32xf32>
  %q_split = tensor.expand_shape %q_rows [[0, 1], [2, 3]]
      output_shape [2, 12, 4, 8] : tensor<24x32xf32> into tensor<2x12x4x8xf32>
  %q_empty = tensor.empty() : tensor<2x4x12x8xf32>
  %q_heads = linalg.transpose ins(%q_split : tensor<2x12x4x8xf32>)
      outs(%q_empty : tensor<2x4x12x8xf32>) permutation = [0, 2, 1, 3]
  %q = tensor.collapse_shape %q_heads [[0, 1], [2], [3]]
      : tensor<2x4x12x8xf32> into tensor<8x12x8xf32>

  // Keys, transposed.
  %k_rows = linalg.matmul
      ins(%tokens, %wk : tensor<24x32xf32>, tensor<32x32xf32>)
      outs(%zero_rows : tensor<24x32xf32>) -> tensor<24x32xf32>
  %k_split = tensor.expand_shape %k_rows [[0, 1], [2, 3]]
      output_shape [2, 12, 4, 8] : tensor<24x32xf32> into tensor<2x12x4x8xf32>
  %k_empty = tensor.empty() : tensor<2x4x8x12xf32>
  %k_heads = linalg.transpose ins(%k_split : tensor<2x12x4x8xf32>)
      outs(%k_empty : tensor<2x4x8x12xf32>) permutation = [0, 2, 3, 1]
  %k = tensor.collapse_shape %k_heads [[0, 1], [2], [3]]
      : tensor<2x4x8x12xf32> into tensor<8x8x12xf32>

  // Values.
  %v_rows = linalg.matmul
      ins(%tokens, %wv : tensor<24x32xf32>, tensor<32x32xf32>)
      outs(%zero_rows : tensor<24x32xf32>) -> tensor<24x32xf32>
  %v_split = tensor.expand_shape %v_rows [[0, 1], [2, 3]]
      output_shape [2, 12, 4, 8] : tensor<24x32xf32> into tensor<2x12x4x8xf32>
  %v_empty = tensor.empty() : tensor<2x4x12x8xf32>
  %v_heads = linalg.transpose ins(%v_split : tensor<2x12x4x8xf32>)
      outs(%v_empty : tensor<2x4x12x8xf32>) permutation = [0, 2, 1, 3]
  %v = tensor.collapse_shape %v_heads [[0, 1], [2], [3]]
      : tensor<2x4x12x8xf32> into tensor<8x12x8xf32>

  // Scores.
  %qk_empty = tensor.empty() : tensor<8x12x12xf32>
  %qk_zero = linalg.fill ins(%zero : f32)
      outs(%qk_empty : tensor<8x12x12xf32>) -> tensor<8x12x12xf32>
  %qk = linalg.batch_matmul ins(%q, %k : tensor<8x12x8xf32>, tensor<8x8x12xf32>)
      outs(%qk_zero : tensor<8x12x12xf32>) -> tensor<8x12x12xf32>
  %qk_heads = tensor.expand_shape %qk [[0, 1], [2], [3]]
      output_shape [2, 4, 12, 12]
      : tensor<8x12x12xf32> into tensor<2x4x12x12xf32>
  %scores_empty = tensor.empty() : tensor<2x4x12x12xf32>
  %scores = linalg.generic {indexing_maps = [#all, #all],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%qk_heads : tensor<2x4x12x12xf32>)
      outs(%scores_empty : tensor<2x4x12x12xf32>) {
  ^bb0(%in: f32, %out: f32):
    %scaled = arith.mulf %in, %scale : f32
    linalg.yield %scaled : f32
  } -> tensor<2x4x12x12xf32>

  // Softmax over each row of scores.
  %row_empty = tensor.empty() : tensor<2x4x12xf32>
  %max_init = linalg.fill ins(%minus_infinity : f32)
      outs(%row_empty : tensor<2x4x12xf32>) -> tensor<2x4x12xf32>
  %max = linalg.generic {indexing_maps = [#all, #row],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%scores : tensor<2x4x12x12xf32>)
      outs(%max_init : tensor<2x4x12xf32>) {
  ^bb0(%in: f32, %out: f32):
    %larger = arith.maximumf %in, %out : f32
    linalg.yield %larger : f32
  } -> tensor<2x4x12xf32>
  %exp = linalg.generic {indexing_maps = [#all, #row, #all],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%scores, %max : tensor<2x4x12x12xf32>, tensor<2x4x12xf32>)
      outs(%scores_empty : tensor<2x4x12x12xf32>) {
  ^bb0(%in: f32, %row_max: f32, %out: f32):
    %shifted = arith.subf %in, %row_max : f32
    %e = math.exp %shifted : f32
    linalg.yield %e : f32
  } -> tensor<2x4x12x12xf32>
  %sum_init = linalg.fill ins(%zero : f32)
      outs(%row_empty : tensor<2x4x12xf32>) -> tensor<2x4x12xf32>
  %sum = linalg.generic {indexing_maps = [#all, #row],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%exp : tensor<2x4x12x12xf32>)
      outs(%sum_init : tensor<2x4x12xf32>) {
  ^bb0(%in: f32, %out: f32):
    %total = arith.addf %in, %out : f32
    linalg.yield %total : f32
  } -> tensor<2x4x12xf32>
  %softmax = linalg.generic {indexing_maps = [#all, #row, #all],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%exp, %sum : tensor<2x4x12x12xf32>, tensor<2x4x12xf32>)
      outs(%scores_empty : tensor<2x4x12x12xf32>) {
  ^bb0(%in: f32, %row_sum: f32, %out: f32):
    %share = arith.divf %in, %row_sum : f32
    linalg.yield %share : f32
  } -> tensor<2x4x12x12xf32>

  // The weighted sum of the values, with the heads merged again.
  %weights = tensor.collapse_shape %softmax [[0, 1], [2], [3]]
      : tensor<2x4x12x12xf32> into tensor<8x12x12xf32>
  %mix_empty = tensor.empty() : tensor<8x12x8xf32>
  %mix_zero = linalg.fill ins(%zero : f32)
      outs(%mix_empty : tensor<8x12x8xf32>) -> tensor<8x12x8xf32>
  %mix = linalg.batch_matmul
      ins(%weights, %v : tensor<8x12x12xf32>, tensor<8x12x8xf32>)
      outs(%mix_zero : tensor<8x12x8xf32>) -> tensor<8x12x8xf32>
  %mix_heads = tensor.expand_shape %mix [[0, 1], [2], [3]]
      output_shape [2, 4, 12, 8] : tensor<8x12x8xf32> into tensor<2x4x12x8xf32>
  %out_empty = tensor.empty() : tensor<2x12x4x8xf32>
  %out_heads = linalg.transpose ins(%mix_heads : tensor<2x4x12x8xf32>)
      outs(%out_empty : tensor<2x12x4x8xf32>) permutation = [0, 2, 1, 3]
  %result = tensor.collapse_shape %out_heads [[0], [1], [2, 3]]
      : tensor<2x12x4x8xf32> into tensor<2x12x32xf32>
  return %result : tensor<2x12x32xf32>
}
