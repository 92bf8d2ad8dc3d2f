// Parts of GPT-2 with dynamic shapes, as StableHLO lowers them: 32-bit sizes, explicit broadcasts, and
// a reshape after each slice.

// RUN: %rewrite %s | FileCheck %s --implicit-check-not="{interior"
// RUN: %idempotent %s --reshape-propagate

// CHECK-LABEL: func @attention(
// CHECK: linalg.{{matmul|contract}}
// CHECK: linalg.softmax
// CHECK: linalg.{{matmul|contract}}
// shapes: 2x3x8, -, -, 2x5x2x4, -
func.func @attention(
    %input: tensor<?x?x8xf32>, %qkv_weights: tensor<8x24xf32>, %bias: tensor<24xf32>,
    %past: tensor<?x?x2x4xf32>, %out_weights: tensor<8x8xf32>) -> tensor<?x?x8xf32> {
  %c0 = arith.constant 0 : index
  %input_dim0 = tensor.dim %input, %c0 : tensor<?x?x8xf32>
  %c1 = arith.constant 1 : index
  %input_dim1 = tensor.dim %input, %c1 : tensor<?x?x8xf32>
  %x_init = tensor.empty(%input_dim0, %input_dim1) : tensor<?x?x8xf32>
  %x = linalg.tanh ins(%input : tensor<?x?x8xf32>) outs(%x_init : tensor<?x?x8xf32>) -> tensor<?x?x8xf32>
  %first = tensor.dim %x, %c0 : tensor<?x?x8xf32>
  %second = tensor.dim %x, %c1 : tensor<?x?x8xf32>
  %batch_i32 = arith.index_cast %first : index to i32
  %length_i32 = arith.index_cast %second : index to i32
  %tokens_i32 = arith.muli %batch_i32, %length_i32 : i32
  %tokens = arith.index_cast %tokens_i32 : i32 to index
  %batch = arith.index_cast %batch_i32 : i32 to index
  %length = arith.index_cast %length_i32 : i32 to index
  %tokens_i64 = arith.index_cast %tokens : index to i64
  %c8_i64 = arith.constant 8 : i64
  %rows_shape = tensor.from_elements %tokens_i64, %c8_i64 : tensor<2xi64>
  %rows = tensor.reshape %x(%rows_shape) : (tensor<?x?x8xf32>, tensor<2xi64>) -> tensor<?x8xf32>
  %rows_dim0 = tensor.dim %rows, %c0 : tensor<?x8xf32>
  %zero = arith.constant 0.0 : f32
  %product_init_empty = tensor.empty(%rows_dim0) : tensor<?x24xf32>
  %product_init = linalg.fill ins(%zero : f32) outs(%product_init_empty : tensor<?x24xf32>) -> tensor<?x24xf32>
  %product = linalg.matmul ins(%rows, %qkv_weights : tensor<?x8xf32>, tensor<8x24xf32>)
      outs(%product_init : tensor<?x24xf32>) -> tensor<?x24xf32>
  %batch_i64 = arith.index_cast %batch : index to i64
  %length_i64 = arith.index_cast %length : index to i64
  %c24_i64 = arith.constant 24 : i64
  %qkv_shape = tensor.from_elements %batch_i64, %length_i64, %c24_i64 : tensor<3xi64>
  %qkv = tensor.reshape %product(%qkv_shape) : (tensor<?x24xf32>, tensor<3xi64>) -> tensor<?x?x24xf32>
  %spread_init = tensor.empty(%batch, %length) : tensor<?x?x24xf32>
  %spread = linalg.broadcast ins(%bias : tensor<24xf32>)
      outs(%spread_init : tensor<?x?x24xf32>) dimensions = [0, 1]
  %qkv_dim0 = tensor.dim %qkv, %c0 : tensor<?x?x24xf32>
  %qkv_dim1 = tensor.dim %qkv, %c1 : tensor<?x?x24xf32>
  %biased_init = tensor.empty(%qkv_dim0, %qkv_dim1) : tensor<?x?x24xf32>
  %biased = linalg.add ins(%qkv, %spread : tensor<?x?x24xf32>, tensor<?x?x24xf32>)
      outs(%biased_init : tensor<?x?x24xf32>) -> tensor<?x?x24xf32>
  %c3_i64 = arith.constant 3 : i64
  %c2_i64 = arith.constant 2 : i64
  %c4_i64 = arith.constant 4 : i64
  %by_role_shape = tensor.from_elements %batch_i64, %length_i64, %c3_i64, %c2_i64, %c4_i64 : tensor<5xi64>
  %by_role = tensor.reshape %biased(%by_role_shape)
      : (tensor<?x?x24xf32>, tensor<5xi64>) -> tensor<?x?x3x2x4xf32>
  %query_slice = tensor.extract_slice %by_role[0, 0, 0, 0, 0] [%batch, %length, 1, 2, 4] [1, 1, 1, 1, 1]
      : tensor<?x?x3x2x4xf32> to tensor<?x?x1x2x4xf32>
  %query_shape = tensor.from_elements %batch_i64, %length_i64, %c2_i64, %c4_i64 : tensor<4xi64>
  %query = tensor.reshape %query_slice(%query_shape)
      : (tensor<?x?x1x2x4xf32>, tensor<4xi64>) -> tensor<?x?x2x4xf32>
  %key_slice = tensor.extract_slice %by_role[0, 0, 1, 0, 0] [%batch, %length, 1, 2, 4] [1, 1, 1, 1, 1]
      : tensor<?x?x3x2x4xf32> to tensor<?x?x1x2x4xf32>
  %key_shape = tensor.from_elements %batch_i64, %length_i64, %c2_i64, %c4_i64 : tensor<4xi64>
  %key = tensor.reshape %key_slice(%key_shape) : (tensor<?x?x1x2x4xf32>, tensor<4xi64>) -> tensor<?x?x2x4xf32>
  %keys = tensor.concat dim(1) %past, %key : (tensor<?x?x2x4xf32>, tensor<?x?x2x4xf32>) -> tensor<?x?x2x4xf32>
  %query_dim0 = tensor.dim %query, %c0 : tensor<?x?x2x4xf32>
  %query_dim1 = tensor.dim %query, %c1 : tensor<?x?x2x4xf32>
  %keys_dim1 = tensor.dim %keys, %c1 : tensor<?x?x2x4xf32>
  %scores_init_empty = tensor.empty(%query_dim0, %query_dim1, %keys_dim1) : tensor<?x2x?x?xf32>
  %scores_init = linalg.fill ins(%zero : f32)
      outs(%scores_init_empty : tensor<?x2x?x?xf32>) -> tensor<?x2x?x?xf32>
  %scores = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l, m) -> (i, k, j, m)>,
                       affine_map<(i, j, k, l, m) -> (i, l, j, m)>,
                       affine_map<(i, j, k, l, m) -> (i, j, k, l)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction"]}
      ins(%query, %keys : tensor<?x?x2x4xf32>, tensor<?x?x2x4xf32>) outs(%scores_init : tensor<?x2x?x?xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.mulf %lhs, %rhs : f32
    %sum = arith.addf %out, %value : f32
    linalg.yield %sum : f32
  } -> tensor<?x2x?x?xf32>
  %weights_init = tensor.empty(%query_dim0, %query_dim1, %keys_dim1) : tensor<?x2x?x?xf32>
  %weights = linalg.softmax dimension(3) ins(%scores : tensor<?x2x?x?xf32>)
      outs(%weights_init : tensor<?x2x?x?xf32>) -> tensor<?x2x?x?xf32>
  %context_init_empty = tensor.empty(%query_dim0, %query_dim1) : tensor<?x?x2x4xf32>
  %context_init = linalg.fill ins(%zero : f32)
      outs(%context_init_empty : tensor<?x?x2x4xf32>) -> tensor<?x?x2x4xf32>
  %context = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l, m) -> (i, j, k, m)>,
                       affine_map<(i, j, k, l, m) -> (i, m, j, l)>,
                       affine_map<(i, j, k, l, m) -> (i, k, j, l)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction"]}
      ins(%weights, %keys : tensor<?x2x?x?xf32>, tensor<?x?x2x4xf32>)
      outs(%context_init : tensor<?x?x2x4xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.mulf %lhs, %rhs : f32
    %sum = arith.addf %out, %value : f32
    linalg.yield %sum : f32
  } -> tensor<?x?x2x4xf32>
  %context_rows_shape = tensor.from_elements %tokens_i64, %c8_i64 : tensor<2xi64>
  %context_rows = tensor.reshape %context(%context_rows_shape)
      : (tensor<?x?x2x4xf32>, tensor<2xi64>) -> tensor<?x8xf32>
  %context_rows_dim0 = tensor.dim %context_rows, %c0 : tensor<?x8xf32>
  %projected_init_empty = tensor.empty(%context_rows_dim0) : tensor<?x8xf32>
  %projected_init = linalg.fill ins(%zero : f32)
      outs(%projected_init_empty : tensor<?x8xf32>) -> tensor<?x8xf32>
  %projected = linalg.matmul ins(%context_rows, %out_weights : tensor<?x8xf32>, tensor<8x8xf32>)
      outs(%projected_init : tensor<?x8xf32>) -> tensor<?x8xf32>
  %view_shape = tensor.from_elements %batch_i64, %length_i64, %c8_i64 : tensor<3xi64>
  %view = tensor.reshape %projected(%view_shape) : (tensor<?x8xf32>, tensor<3xi64>) -> tensor<?x?x8xf32>
  %view_dim0 = tensor.dim %view, %c0 : tensor<?x?x8xf32>
  %view_dim1 = tensor.dim %view, %c1 : tensor<?x?x8xf32>
  %r_init = tensor.empty(%view_dim0, %view_dim1) : tensor<?x?x8xf32>
  %r = linalg.add ins(%view, %x : tensor<?x?x8xf32>, tensor<?x?x8xf32>)
      outs(%r_init : tensor<?x?x8xf32>) -> tensor<?x?x8xf32>
  return %r : tensor<?x?x8xf32>
}

// CHECK-LABEL: func @causal_mask(
// CHECK-COUNT-3: linalg.generic
// shapes: 2x2x3x3
func.func @causal_mask(%scores: tensor<?x2x?x?xf32>) -> tensor<?x2x?x?xf32> {
  %c2 = arith.constant 2 : index
  %length = tensor.dim %scores, %c2 : tensor<?x2x?x?xf32>
  %blank = tensor.empty(%length) : tensor<?xf32>
  %iota = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%blank : tensor<?xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %code = affine.apply affine_map<(i) -> (i)>(%i)
    %integer = arith.index_cast %code : index to i32
    %position = arith.sitofp %integer : i32 to f32
    linalg.yield %position : f32
  } -> tensor<?xf32>
  %column = tensor.expand_shape %iota [[0, 1]] output_shape [%length, 1] : tensor<?xf32> into tensor<?x1xf32>
  %row = tensor.expand_shape %iota [[0, 1]] output_shape [1, %length] : tensor<?xf32> into tensor<1x?xf32>
  %distance_init = tensor.empty(%length, %length) : tensor<?x?xf32>
  %distance = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, 0)>,
                       affine_map<(i, j) -> (0, j)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%column, %row : tensor<?x1xf32>, tensor<1x?xf32>) outs(%distance_init : tensor<?x?xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<?x?xf32>
  %mask = tensor.expand_shape %distance [[0, 1, 2], [3]] output_shape [1, 1, %length, %length]
      : tensor<?x?xf32> into tensor<1x1x?x?xf32>
  %c0 = arith.constant 0 : index
  %scores_dim0 = tensor.dim %scores, %c0 : tensor<?x2x?x?xf32>
  %scores_dim2 = tensor.dim %scores, %c2 : tensor<?x2x?x?xf32>
  %c3 = arith.constant 3 : index
  %scores_dim3 = tensor.dim %scores, %c3 : tensor<?x2x?x?xf32>
  %r_init = tensor.empty(%scores_dim0, %scores_dim2, %scores_dim3) : tensor<?x2x?x?xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k, l)>,
                       affine_map<(i, j, k, l) -> (0, 0, k, l)>,
                       affine_map<(i, j, k, l) -> (i, j, k, l)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%scores, %mask : tensor<?x2x?x?xf32>, tensor<1x1x?x?xf32>) outs(%r_init : tensor<?x2x?x?xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<?x2x?x?xf32>
  return %r : tensor<?x2x?x?xf32>
}

// CHECK-LABEL: func @last_token(
// CHECK: linalg.contract
// shapes: 2x3x8, -
func.func @last_token(%input: tensor<?x?x8xf32>, %weights: tensor<8x16xf32>) -> tensor<?x16xf32> {
  %c0 = arith.constant 0 : index
  %input_dim0 = tensor.dim %input, %c0 : tensor<?x?x8xf32>
  %c1 = arith.constant 1 : index
  %input_dim1 = tensor.dim %input, %c1 : tensor<?x?x8xf32>
  %x_init = tensor.empty(%input_dim0, %input_dim1) : tensor<?x?x8xf32>
  %x = linalg.tanh ins(%input : tensor<?x?x8xf32>) outs(%x_init : tensor<?x?x8xf32>) -> tensor<?x?x8xf32>
  %batch = tensor.dim %x, %c0 : tensor<?x?x8xf32>
  %length = tensor.dim %x, %c1 : tensor<?x?x8xf32>
  %tokens = arith.muli %batch, %length : index
  %tokens_i64 = arith.index_cast %tokens : index to i64
  %c8_i64 = arith.constant 8 : i64
  %rows_shape = tensor.from_elements %tokens_i64, %c8_i64 : tensor<2xi64>
  %rows = tensor.reshape %x(%rows_shape) : (tensor<?x?x8xf32>, tensor<2xi64>) -> tensor<?x8xf32>
  %rows_dim0 = tensor.dim %rows, %c0 : tensor<?x8xf32>
  %zero = arith.constant 0.0 : f32
  %product_init_empty = tensor.empty(%rows_dim0) : tensor<?x16xf32>
  %product_init = linalg.fill ins(%zero : f32) outs(%product_init_empty : tensor<?x16xf32>) -> tensor<?x16xf32>
  %product = linalg.matmul ins(%rows, %weights : tensor<?x8xf32>, tensor<8x16xf32>)
      outs(%product_init : tensor<?x16xf32>) -> tensor<?x16xf32>
  %batch_i64 = arith.index_cast %batch : index to i64
  %length_i64 = arith.index_cast %length : index to i64
  %c16_i64 = arith.constant 16 : i64
  %logits_shape = tensor.from_elements %batch_i64, %length_i64, %c16_i64 : tensor<3xi64>
  %logits = tensor.reshape %product(%logits_shape) : (tensor<?x16xf32>, tensor<3xi64>) -> tensor<?x?x16xf32>
  %last = arith.subi %length, %c1 : index
  %part = tensor.extract_slice %logits[0, %last, 0] [%batch, 1, 16] [1, 1, 1]
      : tensor<?x?x16xf32> to tensor<?x1x16xf32>
  %squeezed = tensor.collapse_shape %part [[0], [1, 2]] : tensor<?x1x16xf32> into tensor<?x16xf32>
  %r_init = tensor.empty(%batch) : tensor<?x16xf32>
  %r = linalg.softmax dimension(1) ins(%squeezed : tensor<?x16xf32>)
      outs(%r_init : tensor<?x16xf32>) -> tensor<?x16xf32>
  return %r : tensor<?x16xf32>
}

// CHECK-LABEL: func @sizes_from_the_mask(
// CHECK: linalg.contract
// shapes: 2x3x8, 2x3, -
func.func @sizes_from_the_mask(
    %input: tensor<?x?x8xf32>, %mask: tensor<?x?xf32>, %weights: tensor<8x8xf32>) -> tensor<?x2x?x4xf32> {
  %c0 = arith.constant 0 : index
  %input_dim0 = tensor.dim %input, %c0 : tensor<?x?x8xf32>
  %c1 = arith.constant 1 : index
  %input_dim1 = tensor.dim %input, %c1 : tensor<?x?x8xf32>
  %x_init = tensor.empty(%input_dim0, %input_dim1) : tensor<?x?x8xf32>
  %x = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>,
                       affine_map<(i, j, k) -> (i, j)>,
                       affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%input, %mask : tensor<?x?x8xf32>, tensor<?x?xf32>) outs(%x_init : tensor<?x?x8xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<?x?x8xf32>
  %batch = tensor.dim %mask, %c0 : tensor<?x?xf32>
  %length = tensor.dim %mask, %c1 : tensor<?x?xf32>
  %rows = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x?x8xf32> into tensor<?x8xf32>
  %rows_dim0 = tensor.dim %rows, %c0 : tensor<?x8xf32>
  %zero = arith.constant 0.0 : f32
  %product_init_empty = tensor.empty(%rows_dim0) : tensor<?x8xf32>
  %product_init = linalg.fill ins(%zero : f32) outs(%product_init_empty : tensor<?x8xf32>) -> tensor<?x8xf32>
  %product = linalg.matmul ins(%rows, %weights : tensor<?x8xf32>, tensor<8x8xf32>)
      outs(%product_init : tensor<?x8xf32>) -> tensor<?x8xf32>
  %batch_i64 = arith.index_cast %batch : index to i64
  %length_i64 = arith.index_cast %length : index to i64
  %c2_i64 = arith.constant 2 : i64
  %c4_i64 = arith.constant 4 : i64
  %heads_shape = tensor.from_elements %batch_i64, %length_i64, %c2_i64, %c4_i64 : tensor<4xi64>
  %heads = tensor.reshape %product(%heads_shape) : (tensor<?x8xf32>, tensor<4xi64>) -> tensor<?x?x2x4xf32>
  %heads_dim0 = tensor.dim %heads, %c0 : tensor<?x?x2x4xf32>
  %heads_dim1 = tensor.dim %heads, %c1 : tensor<?x?x2x4xf32>
  %r_init = tensor.empty(%heads_dim0, %heads_dim1) : tensor<?x2x?x4xf32>
  %r = linalg.transpose ins(%heads : tensor<?x?x2x4xf32>)
      outs(%r_init : tensor<?x2x?x4xf32>) permutation = [0, 2, 1, 3]
  return %r : tensor<?x2x?x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %left = transform.reshape.propagate %root : (!transform.any_op) -> !transform.any_op
    transform.annotate %left "interior" : !transform.any_op
    transform.yield
  }
}
