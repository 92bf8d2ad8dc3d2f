// Attention with dynamic shapes, as TOSA lowers it: only 3-d matmuls, and sizes recovered by division.

// RUN: %rewrite %s | FileCheck %s --implicit-check-not="{interior"
// RUN: %idempotent %s --reshape-propagate

// CHECK-LABEL: func @attention(
// CHECK-COUNT-2: linalg.{{(batch_)?matmul|contract}}
// shapes: 2x3x8, -, -
func.func @attention(
    %input: tensor<?x?x8xf32>, %weights: tensor<8x24xf32>, %bias: tensor<24xf32>) -> tensor<?x2x?x?xf32> {
  %c0 = arith.constant 0 : index
  %input_dim0 = tensor.dim %input, %c0 : tensor<?x?x8xf32>
  %c1 = arith.constant 1 : index
  %input_dim1 = tensor.dim %input, %c1 : tensor<?x?x8xf32>
  %x_init = tensor.empty(%input_dim0, %input_dim1) : tensor<?x?x8xf32>
  %x = linalg.tanh ins(%input : tensor<?x?x8xf32>) outs(%x_init : tensor<?x?x8xf32>) -> tensor<?x?x8xf32>
  %batch = tensor.dim %input, %c0 : tensor<?x?x8xf32>
  %length = tensor.dim %input, %c1 : tensor<?x?x8xf32>
  %flat = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x?x8xf32> into tensor<?x8xf32>
  %tokens = tensor.dim %flat, %c0 : tensor<?x8xf32>
  %rows = tensor.expand_shape %flat [[0, 1], [2]] output_shape [1, %tokens, 8]
      : tensor<?x8xf32> into tensor<1x?x8xf32>
  %weights_3d = tensor.expand_shape %weights [[0, 1], [2]] output_shape [1, 8, 24]
      : tensor<8x24xf32> into tensor<1x8x24xf32>
  %zero = arith.constant 0.0 : f32
  %product_init_empty = tensor.empty(%tokens) : tensor<1x?x24xf32>
  %product_init = linalg.fill ins(%zero : f32)
      outs(%product_init_empty : tensor<1x?x24xf32>) -> tensor<1x?x24xf32>
  %product = linalg.batch_matmul ins(%rows, %weights_3d : tensor<1x?x8xf32>, tensor<1x8x24xf32>)
      outs(%product_init : tensor<1x?x24xf32>) -> tensor<1x?x24xf32>
  %bias_3d = tensor.expand_shape %bias [[0, 1, 2]] output_shape [1, 1, 24]
      : tensor<24xf32> into tensor<1x1x24xf32>
  %biased_init = tensor.empty(%tokens) : tensor<1x?x24xf32>
  %biased = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>,
                       affine_map<(i, j, k) -> (0, 0, k)>,
                       affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%product, %bias_3d : tensor<1x?x24xf32>, tensor<1x1x24xf32>) outs(%biased_init : tensor<1x?x24xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<1x?x24xf32>
  %biased_rows = tensor.collapse_shape %biased [[0, 1], [2]] : tensor<1x?x24xf32> into tensor<?x24xf32>
  %qkv = tensor.expand_shape %biased_rows [[0, 1], [2]] output_shape [%batch, %length, 24]
      : tensor<?x24xf32> into tensor<?x?x24xf32>
  %query = tensor.extract_slice %qkv[0, 0, 0] [%batch, %length, 8] [1, 1, 1]
      : tensor<?x?x24xf32> to tensor<?x?x8xf32>
  %key = tensor.extract_slice %qkv[0, 0, 8] [%batch, %length, 8] [1, 1, 1]
      : tensor<?x?x24xf32> to tensor<?x?x8xf32>
  %query_split = tensor.expand_shape %query [[0], [1], [2, 3]] output_shape [%batch, %length, 2, 4]
      : tensor<?x?x8xf32> into tensor<?x?x2x4xf32>
  %key_split = tensor.expand_shape %key [[0], [1], [2, 3]] output_shape [%batch, %length, 2, 4]
      : tensor<?x?x8xf32> into tensor<?x?x2x4xf32>
  %query_heads_init = tensor.empty(%batch, %length) : tensor<?x2x?x4xf32>
  %query_heads = linalg.transpose ins(%query_split : tensor<?x?x2x4xf32>)
      outs(%query_heads_init : tensor<?x2x?x4xf32>) permutation = [0, 2, 1, 3]
  %key_heads_init = tensor.empty(%batch, %length) : tensor<?x2x4x?xf32>
  %key_heads = linalg.transpose ins(%key_split : tensor<?x?x2x4xf32>)
      outs(%key_heads_init : tensor<?x2x4x?xf32>) permutation = [0, 2, 3, 1]
  %queries = tensor.collapse_shape %query_heads [[0, 1], [2], [3]] : tensor<?x2x?x4xf32> into tensor<?x?x4xf32>
  %keys = tensor.collapse_shape %key_heads [[0, 1], [2], [3]] : tensor<?x2x4x?xf32> into tensor<?x4x?xf32>
  %queries_dim0 = tensor.dim %queries, %c0 : tensor<?x?x4xf32>
  %scores_3d_init_empty = tensor.empty(%queries_dim0, %length, %length) : tensor<?x?x?xf32>
  %scores_3d_init = linalg.fill ins(%zero : f32)
      outs(%scores_3d_init_empty : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %scores_3d = linalg.batch_matmul ins(%queries, %keys : tensor<?x?x4xf32>, tensor<?x4x?xf32>)
      outs(%scores_3d_init : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %heads = tensor.dim %scores_3d, %c0 : tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %quotient = arith.divsi %heads, %c2 : index
  %height = tensor.dim %scores_3d, %c1 : tensor<?x?x?xf32>
  %width = tensor.dim %scores_3d, %c2 : tensor<?x?x?xf32>
  %scores = tensor.expand_shape %scores_3d [[0, 1], [2], [3]] output_shape [%quotient, 2, %height, %width]
      : tensor<?x?x?xf32> into tensor<?x2x?x?xf32>
  %sums_init_empty = tensor.empty(%quotient, %height) : tensor<?x2x?xf32>
  %sums_init = linalg.fill ins(%zero : f32) outs(%sums_init_empty : tensor<?x2x?xf32>) -> tensor<?x2x?xf32>
  %sums = linalg.reduce { arith.addf } ins(%scores : tensor<?x2x?x?xf32>)
      outs(%sums_init : tensor<?x2x?xf32>) dimensions = [3]
  %kept = tensor.expand_shape %sums [[0], [1], [2, 3]] output_shape [%quotient, 2, %height, 1]
      : tensor<?x2x?xf32> into tensor<?x2x?x1xf32>
  %r_init = tensor.empty(%quotient, %height, %width) : tensor<?x2x?x?xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k, l)>,
                       affine_map<(i, j, k, l) -> (i, j, k, 0)>,
                       affine_map<(i, j, k, l) -> (i, j, k, l)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%scores, %kept : tensor<?x2x?x?xf32>, tensor<?x2x?x1xf32>) outs(%r_init : tensor<?x2x?x?xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<?x2x?x?xf32>
  return %r : tensor<?x2x?x?xf32>
}

// CHECK-LABEL: func @every_reshape_goes_through_one_dim(
// CHECK: linalg.contract
// shapes: 2x6x8, -
func.func @every_reshape_goes_through_one_dim(
    %input: tensor<?x6x8xf32>, %weights: tensor<1x8x8xf32>) -> tensor<?x2x6x4xf32> {
  %c0 = arith.constant 0 : index
  %input_dim0 = tensor.dim %input, %c0 : tensor<?x6x8xf32>
  %x_init = tensor.empty(%input_dim0) : tensor<?x6x8xf32>
  %x = linalg.tanh ins(%input : tensor<?x6x8xf32>) outs(%x_init : tensor<?x6x8xf32>) -> tensor<?x6x8xf32>
  %flat = tensor.collapse_shape %x [[0, 1, 2]] : tensor<?x6x8xf32> into tensor<?xf32>
  %count = tensor.dim %flat, %c0 : tensor<?xf32>
  %c8 = arith.constant 8 : index
  %tokens = arith.divsi %count, %c8 : index
  %rows = tensor.expand_shape %flat [[0, 1, 2]] output_shape [1, %tokens, 8]
      : tensor<?xf32> into tensor<1x?x8xf32>
  %zero = arith.constant 0.0 : f32
  %product_init_empty = tensor.empty(%tokens) : tensor<1x?x8xf32>
  %product_init = linalg.fill ins(%zero : f32)
      outs(%product_init_empty : tensor<1x?x8xf32>) -> tensor<1x?x8xf32>
  %product = linalg.batch_matmul ins(%rows, %weights : tensor<1x?x8xf32>, tensor<1x8x8xf32>)
      outs(%product_init : tensor<1x?x8xf32>) -> tensor<1x?x8xf32>
  %flat_product = tensor.collapse_shape %product [[0, 1, 2]] : tensor<1x?x8xf32> into tensor<?xf32>
  %total = tensor.dim %flat_product, %c0 : tensor<?xf32>
  %c48 = arith.constant 48 : index
  %batch = arith.divsi %total, %c48 : index
  %heads = tensor.expand_shape %flat_product [[0, 1, 2, 3]] output_shape [%batch, 6, 2, 4]
      : tensor<?xf32> into tensor<?x6x2x4xf32>
  %r_init = tensor.empty(%batch) : tensor<?x2x6x4xf32>
  %r = linalg.transpose ins(%heads : tensor<?x6x2x4xf32>)
      outs(%r_init : tensor<?x2x6x4xf32>) permutation = [0, 2, 1, 3]
  return %r : tensor<?x2x6x4xf32>
}

// CHECK-LABEL: func @cache_by_insert_slice(
// CHECK: linalg.{{batch_matmul|contract}}
// shapes: 2x3x8, 2x2x5x4, 2x2x3x4
func.func @cache_by_insert_slice(
    %key: tensor<?x?x8xf32>, %past: tensor<?x2x?x4xf32>, %query: tensor<?x2x?x4xf32>) -> tensor<?x2x?x?xf32> {
  %c0 = arith.constant 0 : index
  %key_dim0 = tensor.dim %key, %c0 : tensor<?x?x8xf32>
  %c1 = arith.constant 1 : index
  %key_dim1 = tensor.dim %key, %c1 : tensor<?x?x8xf32>
  %x_init = tensor.empty(%key_dim0, %key_dim1) : tensor<?x?x8xf32>
  %x = linalg.tanh ins(%key : tensor<?x?x8xf32>) outs(%x_init : tensor<?x?x8xf32>) -> tensor<?x?x8xf32>
  %batch = tensor.dim %x, %c0 : tensor<?x?x8xf32>
  %length = tensor.dim %x, %c1 : tensor<?x?x8xf32>
  %c2 = arith.constant 2 : index
  %seen = tensor.dim %past, %c2 : tensor<?x2x?x4xf32>
  %total = arith.addi %seen, %length : index
  %batch_i64 = arith.index_cast %batch : index to i64
  %length_i64 = arith.index_cast %length : index to i64
  %c2_i64 = arith.constant 2 : i64
  %c4_i64 = arith.constant 4 : i64
  %split_shape = tensor.from_elements %batch_i64, %length_i64, %c2_i64, %c4_i64 : tensor<4xi64>
  %split = tensor.reshape %x(%split_shape) : (tensor<?x?x8xf32>, tensor<4xi64>) -> tensor<?x?x2x4xf32>
  %split_dim0 = tensor.dim %split, %c0 : tensor<?x?x2x4xf32>
  %split_dim1 = tensor.dim %split, %c1 : tensor<?x?x2x4xf32>
  %heads_init = tensor.empty(%split_dim0, %split_dim1) : tensor<?x2x?x4xf32>
  %heads = linalg.transpose ins(%split : tensor<?x?x2x4xf32>)
      outs(%heads_init : tensor<?x2x?x4xf32>) permutation = [0, 2, 1, 3]
  %blank = tensor.empty(%batch, %total) : tensor<?x2x?x4xf32>
  %old = tensor.insert_slice %past into %blank[0, 0, 0, 0] [%batch, 2, %seen, 4] [1, 1, 1, 1]
      : tensor<?x2x?x4xf32> into tensor<?x2x?x4xf32>
  %cache = tensor.insert_slice %heads into %old[0, 0, %seen, 0] [%batch, 2, %length, 4] [1, 1, 1, 1]
      : tensor<?x2x?x4xf32> into tensor<?x2x?x4xf32>
  %cache_t_init = tensor.empty(%batch, %total) : tensor<?x2x4x?xf32>
  %cache_t = linalg.transpose ins(%cache : tensor<?x2x?x4xf32>)
      outs(%cache_t_init : tensor<?x2x4x?xf32>) permutation = [0, 1, 3, 2]
  %keys = tensor.collapse_shape %cache_t [[0, 1], [2], [3]] : tensor<?x2x4x?xf32> into tensor<?x4x?xf32>
  %query_dim0 = tensor.dim %query, %c0 : tensor<?x2x?x4xf32>
  %query_dim2 = tensor.dim %query, %c2 : tensor<?x2x?x4xf32>
  %y_init = tensor.empty(%query_dim0, %query_dim2) : tensor<?x2x?x4xf32>
  %y = linalg.tanh ins(%query : tensor<?x2x?x4xf32>) outs(%y_init : tensor<?x2x?x4xf32>) -> tensor<?x2x?x4xf32>
  %queries = tensor.collapse_shape %y [[0, 1], [2], [3]] : tensor<?x2x?x4xf32> into tensor<?x?x4xf32>
  %queries_dim0 = tensor.dim %queries, %c0 : tensor<?x?x4xf32>
  %zero = arith.constant 0.0 : f32
  %scores_3d_init_empty = tensor.empty(%queries_dim0, %query_dim2, %total) : tensor<?x?x?xf32>
  %scores_3d_init = linalg.fill ins(%zero : f32)
      outs(%scores_3d_init_empty : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %scores_3d = linalg.batch_matmul ins(%queries, %keys : tensor<?x?x4xf32>, tensor<?x4x?xf32>)
      outs(%scores_3d_init : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %scores = tensor.expand_shape %scores_3d [[0, 1], [2], [3]] output_shape [%batch, 2, %length, %total]
      : tensor<?x?x?xf32> into tensor<?x2x?x?xf32>
  %r_init = tensor.empty(%batch, %length, %total) : tensor<?x2x?x?xf32>
  %r = linalg.softmax dimension(3) ins(%scores : tensor<?x2x?x?xf32>)
      outs(%r_init : tensor<?x2x?x?xf32>) -> tensor<?x2x?x?xf32>
  return %r : tensor<?x2x?x?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %left = transform.reshape.propagate %root : (!transform.any_op) -> !transform.any_op
    transform.annotate %left "interior" : !transform.any_op
    transform.yield
  }
}
