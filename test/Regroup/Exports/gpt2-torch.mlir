// A GPT-2 block with dynamic batch and sequence, as torch-mlir exports it: tensor.reshape for each
// view, one fused QKV projection, a KV cache and a causal mask.

// RUN: %rewrite %s | FileCheck %s --implicit-check-not="{interior"
// RUN: %idempotent %s --reshape-propagate

// CHECK-LABEL: func @prefill(
// CHECK-COUNT-5: linalg.{{(batch_)?matmul|contract}}
// shapes: 2x3x8, 2x2x5x4, 2x2x5x4, -, -, -, -, -, -
func.func @prefill(
    %hidden: tensor<?x?x8xf32>, %past_keys: tensor<?x2x?x4xf32>, %past_values: tensor<?x2x?x4xf32>,
    %gain: tensor<8xf32>, %qkv_weights: tensor<8x24xf32>, %qkv_bias: tensor<24xf32>,
    %out_weights: tensor<8x8xf32>, %up_weights: tensor<8x16xf32>, %causal: tensor<1x1x16x16xf32>)
    -> (tensor<?x?x16xf32>, tensor<?x2x?x4xf32>, tensor<?x2x?x4xf32>) {
  %c0 = arith.constant 0 : index
  %batch = tensor.dim %hidden, %c0 : tensor<?x?x8xf32>
  %c1 = arith.constant 1 : index
  %length = tensor.dim %hidden, %c1 : tensor<?x?x8xf32>
  %hidden_dim0 = tensor.dim %hidden, %c0 : tensor<?x?x8xf32>
  %hidden_dim1 = tensor.dim %hidden, %c1 : tensor<?x?x8xf32>
  %zero = arith.constant 0.0 : f32
  %normed_sum_init_empty = tensor.empty(%hidden_dim0, %hidden_dim1) : tensor<?x?x1xf32>
  %normed_sum_init = linalg.fill ins(%zero : f32)
      outs(%normed_sum_init_empty : tensor<?x?x1xf32>) -> tensor<?x?x1xf32>
  %normed_sum = linalg.generic {
      indexing_maps = [affine_map<(i, j, z) -> (i, j, z)>, affine_map<(i, j, z) -> (i, j, 0)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%hidden : tensor<?x?x8xf32>) outs(%normed_sum_init : tensor<?x?x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %sum = arith.addf %out, %in : f32
    linalg.yield %sum : f32
  } -> tensor<?x?x1xf32>
  %normed_centered_init = tensor.empty(%hidden_dim0, %hidden_dim1) : tensor<?x?x8xf32>
  %normed_centered = linalg.generic {
      indexing_maps = [affine_map<(i, j, z) -> (i, j, z)>,
                       affine_map<(i, j, z) -> (i, j, 0)>,
                       affine_map<(i, j, z) -> (i, j, z)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%hidden, %normed_sum : tensor<?x?x8xf32>, tensor<?x?x1xf32>)
      outs(%normed_centered_init : tensor<?x?x8xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<?x?x8xf32>
  %normed_init = tensor.empty(%hidden_dim0, %hidden_dim1) : tensor<?x?x8xf32>
  %normed = linalg.generic {
      indexing_maps = [affine_map<(i, j, z) -> (i, j, z)>,
                       affine_map<(i, j, z) -> (z)>,
                       affine_map<(i, j, z) -> (i, j, z)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%normed_centered, %gain : tensor<?x?x8xf32>, tensor<8xf32>) outs(%normed_init : tensor<?x?x8xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<?x?x8xf32>
  %tokens_count = arith.muli %batch, %length : index
  %tokens_count_i64 = arith.index_cast %tokens_count : index to i64
  %c8_i64 = arith.constant 8 : i64
  %tokens_shape = tensor.from_elements %tokens_count_i64, %c8_i64 : tensor<2xi64>
  %tokens = tensor.reshape %normed(%tokens_shape) : (tensor<?x?x8xf32>, tensor<2xi64>) -> tensor<?x8xf32>
  %tokens_dim0 = tensor.dim %tokens, %c0 : tensor<?x8xf32>
  %product_init_empty = tensor.empty(%tokens_dim0) : tensor<?x24xf32>
  %product_init = linalg.fill ins(%zero : f32) outs(%product_init_empty : tensor<?x24xf32>) -> tensor<?x24xf32>
  %product = linalg.matmul ins(%tokens, %qkv_weights : tensor<?x8xf32>, tensor<8x24xf32>)
      outs(%product_init : tensor<?x24xf32>) -> tensor<?x24xf32>
  %biased_init = tensor.empty(%tokens_dim0) : tensor<?x24xf32>
  %biased = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%product, %qkv_bias : tensor<?x24xf32>, tensor<24xf32>) outs(%biased_init : tensor<?x24xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<?x24xf32>
  %batch_i64 = arith.index_cast %batch : index to i64
  %length_i64 = arith.index_cast %length : index to i64
  %c24_i64 = arith.constant 24 : i64
  %qkv_shape = tensor.from_elements %batch_i64, %length_i64, %c24_i64 : tensor<3xi64>
  %qkv = tensor.reshape %biased(%qkv_shape) : (tensor<?x24xf32>, tensor<3xi64>) -> tensor<?x?x24xf32>
  %query_part = tensor.extract_slice %qkv[0, 0, 0] [%batch, %length, 8] [1, 1, 1]
      : tensor<?x?x24xf32> to tensor<?x?x8xf32>
  %c2_i64 = arith.constant 2 : i64
  %c4_i64 = arith.constant 4 : i64
  %query_split_shape = tensor.from_elements %batch_i64, %length_i64, %c2_i64, %c4_i64 : tensor<4xi64>
  %query_split = tensor.reshape %query_part(%query_split_shape)
      : (tensor<?x?x8xf32>, tensor<4xi64>) -> tensor<?x?x2x4xf32>
  %query_split_dim0 = tensor.dim %query_split, %c0 : tensor<?x?x2x4xf32>
  %query_split_dim1 = tensor.dim %query_split, %c1 : tensor<?x?x2x4xf32>
  %query_init = tensor.empty(%query_split_dim0, %query_split_dim1) : tensor<?x2x?x4xf32>
  %query = linalg.transpose ins(%query_split : tensor<?x?x2x4xf32>)
      outs(%query_init : tensor<?x2x?x4xf32>) permutation = [0, 2, 1, 3]
  %key_part = tensor.extract_slice %qkv[0, 0, 8] [%batch, %length, 8] [1, 1, 1]
      : tensor<?x?x24xf32> to tensor<?x?x8xf32>
  %key_split_shape = tensor.from_elements %batch_i64, %length_i64, %c2_i64, %c4_i64 : tensor<4xi64>
  %key_split = tensor.reshape %key_part(%key_split_shape)
      : (tensor<?x?x8xf32>, tensor<4xi64>) -> tensor<?x?x2x4xf32>
  %key_split_dim0 = tensor.dim %key_split, %c0 : tensor<?x?x2x4xf32>
  %key_split_dim1 = tensor.dim %key_split, %c1 : tensor<?x?x2x4xf32>
  %key_init = tensor.empty(%key_split_dim0, %key_split_dim1) : tensor<?x2x?x4xf32>
  %key = linalg.transpose ins(%key_split : tensor<?x?x2x4xf32>)
      outs(%key_init : tensor<?x2x?x4xf32>) permutation = [0, 2, 1, 3]
  %new_values_part = tensor.extract_slice %qkv[0, 0, 16] [%batch, %length, 8] [1, 1, 1]
      : tensor<?x?x24xf32> to tensor<?x?x8xf32>
  %new_values_split_shape = tensor.from_elements %batch_i64, %length_i64, %c2_i64, %c4_i64 : tensor<4xi64>
  %new_values_split = tensor.reshape %new_values_part(%new_values_split_shape)
      : (tensor<?x?x8xf32>, tensor<4xi64>) -> tensor<?x?x2x4xf32>
  %new_values_split_dim0 = tensor.dim %new_values_split, %c0 : tensor<?x?x2x4xf32>
  %new_values_split_dim1 = tensor.dim %new_values_split, %c1 : tensor<?x?x2x4xf32>
  %new_values_init = tensor.empty(%new_values_split_dim0, %new_values_split_dim1) : tensor<?x2x?x4xf32>
  %new_values = linalg.transpose ins(%new_values_split : tensor<?x?x2x4xf32>)
      outs(%new_values_init : tensor<?x2x?x4xf32>) permutation = [0, 2, 1, 3]
  %keys = tensor.concat dim(2) %past_keys, %key
      : (tensor<?x2x?x4xf32>, tensor<?x2x?x4xf32>) -> tensor<?x2x?x4xf32>
  %values = tensor.concat dim(2) %past_values, %new_values
      : (tensor<?x2x?x4xf32>, tensor<?x2x?x4xf32>) -> tensor<?x2x?x4xf32>
  %c2 = arith.constant 2 : index
  %total = tensor.dim %keys, %c2 : tensor<?x2x?x4xf32>
  %keys_dim0 = tensor.dim %keys, %c0 : tensor<?x2x?x4xf32>
  %keys_dim2 = tensor.dim %keys, %c2 : tensor<?x2x?x4xf32>
  %keys_t_init = tensor.empty(%keys_dim0, %keys_dim2) : tensor<?x2x4x?xf32>
  %keys_t = linalg.transpose ins(%keys : tensor<?x2x?x4xf32>)
      outs(%keys_t_init : tensor<?x2x4x?xf32>) permutation = [0, 1, 3, 2]
  %queries_3d = tensor.collapse_shape %query [[0, 1], [2], [3]] : tensor<?x2x?x4xf32> into tensor<?x?x4xf32>
  %keys_3d = tensor.collapse_shape %keys_t [[0, 1], [2], [3]] : tensor<?x2x4x?xf32> into tensor<?x4x?xf32>
  %queries_3d_dim0 = tensor.dim %queries_3d, %c0 : tensor<?x?x4xf32>
  %scores_3d_init_empty = tensor.empty(%queries_3d_dim0, %query_split_dim1, %keys_dim2) : tensor<?x?x?xf32>
  %scores_3d_init = linalg.fill ins(%zero : f32)
      outs(%scores_3d_init_empty : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %scores_3d = linalg.batch_matmul ins(%queries_3d, %keys_3d : tensor<?x?x4xf32>, tensor<?x4x?xf32>)
      outs(%scores_3d_init : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %scores = tensor.expand_shape %scores_3d [[0, 1], [2], [3]] output_shape [%batch, 2, %length, %total]
      : tensor<?x?x?xf32> into tensor<?x2x?x?xf32>
  %first_row = arith.subi %total, %length : index
  %mask = tensor.extract_slice %causal[0, 0, %first_row, 0] [1, 1, %length, %total] [1, 1, 1, 1]
      : tensor<1x1x16x16xf32> to tensor<1x1x?x?xf32>
  %masked_init = tensor.empty(%batch, %length, %total) : tensor<?x2x?x?xf32>
  %masked = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k, l)>,
                       affine_map<(i, j, k, l) -> (0, 0, k, l)>,
                       affine_map<(i, j, k, l) -> (i, j, k, l)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%scores, %mask : tensor<?x2x?x?xf32>, tensor<1x1x?x?xf32>) outs(%masked_init : tensor<?x2x?x?xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<?x2x?x?xf32>
  %exponentials_init = tensor.empty(%batch, %length, %total) : tensor<?x2x?x?xf32>
  %exponentials = linalg.exp ins(%masked : tensor<?x2x?x?xf32>)
      outs(%exponentials_init : tensor<?x2x?x?xf32>) -> tensor<?x2x?x?xf32>
  %sums_init_empty = tensor.empty(%batch, %length) : tensor<?x2x?x1xf32>
  %sums_init = linalg.fill ins(%zero : f32) outs(%sums_init_empty : tensor<?x2x?x1xf32>) -> tensor<?x2x?x1xf32>
  %sums = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k, l)>, affine_map<(i, j, k, l) -> (i, j, k, 0)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%exponentials : tensor<?x2x?x?xf32>) outs(%sums_init : tensor<?x2x?x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %sum = arith.addf %out, %in : f32
    linalg.yield %sum : f32
  } -> tensor<?x2x?x1xf32>
  %weights_init = tensor.empty(%batch, %length, %total) : tensor<?x2x?x?xf32>
  %weights = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k, l)>,
                       affine_map<(i, j, k, l) -> (i, j, k, 0)>,
                       affine_map<(i, j, k, l) -> (i, j, k, l)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%exponentials, %sums : tensor<?x2x?x?xf32>, tensor<?x2x?x1xf32>)
      outs(%weights_init : tensor<?x2x?x?xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<?x2x?x?xf32>
  %weights_3d = tensor.collapse_shape %weights [[0, 1], [2], [3]] : tensor<?x2x?x?xf32> into tensor<?x?x?xf32>
  %values_3d = tensor.collapse_shape %values [[0, 1], [2], [3]] : tensor<?x2x?x4xf32> into tensor<?x?x4xf32>
  %weights_3d_dim0 = tensor.dim %weights_3d, %c0 : tensor<?x?x?xf32>
  %context_3d_init_empty = tensor.empty(%weights_3d_dim0, %length) : tensor<?x?x4xf32>
  %context_3d_init = linalg.fill ins(%zero : f32)
      outs(%context_3d_init_empty : tensor<?x?x4xf32>) -> tensor<?x?x4xf32>
  %context_3d = linalg.batch_matmul ins(%weights_3d, %values_3d : tensor<?x?x?xf32>, tensor<?x?x4xf32>)
      outs(%context_3d_init : tensor<?x?x4xf32>) -> tensor<?x?x4xf32>
  %context = tensor.expand_shape %context_3d [[0, 1], [2], [3]] output_shape [%batch, 2, %length, 4]
      : tensor<?x?x4xf32> into tensor<?x2x?x4xf32>
  %heads_last_init = tensor.empty(%batch, %length) : tensor<?x?x2x4xf32>
  %heads_last = linalg.transpose ins(%context : tensor<?x2x?x4xf32>)
      outs(%heads_last_init : tensor<?x?x2x4xf32>) permutation = [0, 2, 1, 3]
  %merged_shape = tensor.from_elements %batch_i64, %length_i64, %c8_i64 : tensor<3xi64>
  %merged = tensor.reshape %heads_last(%merged_shape)
      : (tensor<?x?x2x4xf32>, tensor<3xi64>) -> tensor<?x?x8xf32>
  %merged_rows_count = arith.muli %batch, %length : index
  %merged_rows_count_i64 = arith.index_cast %merged_rows_count : index to i64
  %merged_rows_shape = tensor.from_elements %merged_rows_count_i64, %c8_i64 : tensor<2xi64>
  %merged_rows = tensor.reshape %merged(%merged_rows_shape)
      : (tensor<?x?x8xf32>, tensor<2xi64>) -> tensor<?x8xf32>
  %merged_rows_dim0 = tensor.dim %merged_rows, %c0 : tensor<?x8xf32>
  %projected_rows_init_empty = tensor.empty(%merged_rows_dim0) : tensor<?x8xf32>
  %projected_rows_init = linalg.fill ins(%zero : f32)
      outs(%projected_rows_init_empty : tensor<?x8xf32>) -> tensor<?x8xf32>
  %projected_rows = linalg.matmul ins(%merged_rows, %out_weights : tensor<?x8xf32>, tensor<8x8xf32>)
      outs(%projected_rows_init : tensor<?x8xf32>) -> tensor<?x8xf32>
  %projected_shape = tensor.from_elements %batch_i64, %length_i64, %c8_i64 : tensor<3xi64>
  %projected = tensor.reshape %projected_rows(%projected_shape)
      : (tensor<?x8xf32>, tensor<3xi64>) -> tensor<?x?x8xf32>
  %projected_dim0 = tensor.dim %projected, %c0 : tensor<?x?x8xf32>
  %projected_dim1 = tensor.dim %projected, %c1 : tensor<?x?x8xf32>
  %residual_init = tensor.empty(%projected_dim0, %projected_dim1) : tensor<?x?x8xf32>
  %residual = linalg.add ins(%projected, %hidden : tensor<?x?x8xf32>, tensor<?x?x8xf32>)
      outs(%residual_init : tensor<?x?x8xf32>) -> tensor<?x?x8xf32>
  %residual_rows_count = arith.muli %batch, %length : index
  %residual_rows_count_i64 = arith.index_cast %residual_rows_count : index to i64
  %residual_rows_shape = tensor.from_elements %residual_rows_count_i64, %c8_i64 : tensor<2xi64>
  %residual_rows = tensor.reshape %residual(%residual_rows_shape)
      : (tensor<?x?x8xf32>, tensor<2xi64>) -> tensor<?x8xf32>
  %residual_rows_dim0 = tensor.dim %residual_rows, %c0 : tensor<?x8xf32>
  %up_rows_init_empty = tensor.empty(%residual_rows_dim0) : tensor<?x16xf32>
  %up_rows_init = linalg.fill ins(%zero : f32) outs(%up_rows_init_empty : tensor<?x16xf32>) -> tensor<?x16xf32>
  %up_rows = linalg.matmul ins(%residual_rows, %up_weights : tensor<?x8xf32>, tensor<8x16xf32>)
      outs(%up_rows_init : tensor<?x16xf32>) -> tensor<?x16xf32>
  %c16_i64 = arith.constant 16 : i64
  %up_shape = tensor.from_elements %batch_i64, %length_i64, %c16_i64 : tensor<3xi64>
  %up = tensor.reshape %up_rows(%up_shape) : (tensor<?x16xf32>, tensor<3xi64>) -> tensor<?x?x16xf32>
  %up_dim0 = tensor.dim %up, %c0 : tensor<?x?x16xf32>
  %up_dim1 = tensor.dim %up, %c1 : tensor<?x?x16xf32>
  %activated_init = tensor.empty(%up_dim0, %up_dim1) : tensor<?x?x16xf32>
  %activated = linalg.tanh ins(%up : tensor<?x?x16xf32>)
      outs(%activated_init : tensor<?x?x16xf32>) -> tensor<?x?x16xf32>
  return %activated, %keys, %values : tensor<?x?x16xf32>, tensor<?x2x?x4xf32>, tensor<?x2x?x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %left = transform.reshape.propagate %root : (!transform.any_op) -> !transform.any_op
    transform.annotate %left "interior" : !transform.any_op
    transform.yield
  }
}
