// The stem, attention and head of a vision transformer: a patch convolution, a class token and a fused
// QKV projection.

// RUN: %rewrite %s | FileCheck %s --implicit-check-not="{interior"
// RUN: %idempotent %s --reshape-propagate

// One reshape must stay: the class token and the grid of patches make no rectangle.
// CHECK-LABEL: func @torch_stem(
// CHECK: linalg.conv_2d_nchw_fchw
// CHECK: tensor.collapse_shape{{.*}}{interior}
// CHECK: tensor.concat
func.func @torch_stem(
    %image: tensor<2x3x8x8xf32>, %filter: tensor<8x3x4x4xf32>, %class_token: tensor<1x1x8xf32>,
    %positions: tensor<1x5x8xf32>, %weights: tensor<8x8xf32>) -> tensor<2x5x8xf32> {
  %zero = arith.constant 0.0 : f32
  %patches_init_empty = tensor.empty() : tensor<2x8x2x2xf32>
  %patches_init = linalg.fill ins(%zero : f32)
      outs(%patches_init_empty : tensor<2x8x2x2xf32>) -> tensor<2x8x2x2xf32>
  %patches = linalg.conv_2d_nchw_fchw {strides = dense<4> : tensor<2xi64>}
      ins(%image, %filter : tensor<2x3x8x8xf32>, tensor<8x3x4x4xf32>)
      outs(%patches_init : tensor<2x8x2x2xf32>) -> tensor<2x8x2x2xf32>
  %flat = tensor.collapse_shape %patches [[0], [1], [2, 3]] : tensor<2x8x2x2xf32> into tensor<2x8x4xf32>
  %tokens_init = tensor.empty() : tensor<2x4x8xf32>
  %tokens = linalg.transpose ins(%flat : tensor<2x8x4xf32>)
      outs(%tokens_init : tensor<2x4x8xf32>) permutation = [0, 2, 1]
  %token = tensor.collapse_shape %class_token [[0, 1], [2]] : tensor<1x1x8xf32> into tensor<1x8xf32>
  %class_tokens_init = tensor.empty() : tensor<2x1x8xf32>
  %class_tokens = linalg.broadcast ins(%token : tensor<1x8xf32>)
      outs(%class_tokens_init : tensor<2x1x8xf32>) dimensions = [0]
  %sequence = tensor.concat dim(1) %class_tokens, %tokens
      : (tensor<2x1x8xf32>, tensor<2x4x8xf32>) -> tensor<2x5x8xf32>
  %embedded_init = tensor.empty() : tensor<2x5x8xf32>
  %embedded = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>,
                       affine_map<(i, j, k) -> (0, j, k)>,
                       affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%sequence, %positions : tensor<2x5x8xf32>, tensor<1x5x8xf32>)
      outs(%embedded_init : tensor<2x5x8xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<2x5x8xf32>
  %rows = tensor.collapse_shape %embedded [[0, 1], [2]] : tensor<2x5x8xf32> into tensor<10x8xf32>
  %product_init_empty = tensor.empty() : tensor<10x8xf32>
  %product_init = linalg.fill ins(%zero : f32) outs(%product_init_empty : tensor<10x8xf32>) -> tensor<10x8xf32>
  %product = linalg.matmul ins(%rows, %weights : tensor<10x8xf32>, tensor<8x8xf32>)
      outs(%product_init : tensor<10x8xf32>) -> tensor<10x8xf32>
  %view = tensor.expand_shape %product [[0, 1], [2]] output_shape [2, 5, 8]
      : tensor<10x8xf32> into tensor<2x5x8xf32>
  %r_init = tensor.empty() : tensor<2x5x8xf32>
  %r = linalg.add ins(%view, %embedded : tensor<2x5x8xf32>, tensor<2x5x8xf32>)
      outs(%r_init : tensor<2x5x8xf32>) -> tensor<2x5x8xf32>
  return %r : tensor<2x5x8xf32>
}

// The reshape that stays does not part the convolution from its bias.
// CHECK-LABEL: func @nhwc_stem(
// CHECK: %[[PATCHES:.+]] = linalg.conv_2d_nhwc_fhwc
// CHECK: linalg.generic{{.*}}ins(%[[PATCHES]],
// CHECK: tensor.collapse_shape{{.*}}{interior}
func.func @nhwc_stem(
    %image: tensor<2x8x8x3xf32>, %filter: tensor<8x4x4x3xf32>, %bias: tensor<8xf32>,
    %class_token: tensor<2x1x8xf32>, %positions: tensor<1x5x8xf32>) -> tensor<2x5x8xf32> {
  %zero = arith.constant 0.0 : f32
  %patches_init_empty = tensor.empty() : tensor<2x2x2x8xf32>
  %patches_init = linalg.fill ins(%zero : f32)
      outs(%patches_init_empty : tensor<2x2x2x8xf32>) -> tensor<2x2x2x8xf32>
  %patches = linalg.conv_2d_nhwc_fhwc {strides = dense<4> : tensor<2xi64>}
      ins(%image, %filter : tensor<2x8x8x3xf32>, tensor<8x4x4x3xf32>)
      outs(%patches_init : tensor<2x2x2x8xf32>) -> tensor<2x2x2x8xf32>
  %biased_init = tensor.empty() : tensor<2x2x2x8xf32>
  %biased = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k, l)>,
                       affine_map<(i, j, k, l) -> (l)>,
                       affine_map<(i, j, k, l) -> (i, j, k, l)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%patches, %bias : tensor<2x2x2x8xf32>, tensor<8xf32>) outs(%biased_init : tensor<2x2x2x8xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<2x2x2x8xf32>
  %tokens = tensor.collapse_shape %biased [[0], [1, 2], [3]] : tensor<2x2x2x8xf32> into tensor<2x4x8xf32>
  %sequence = tensor.concat dim(1) %class_token, %tokens
      : (tensor<2x1x8xf32>, tensor<2x4x8xf32>) -> tensor<2x5x8xf32>
  %r_init = tensor.empty() : tensor<2x5x8xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>,
                       affine_map<(i, j, k) -> (0, j, k)>,
                       affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%sequence, %positions : tensor<2x5x8xf32>, tensor<1x5x8xf32>) outs(%r_init : tensor<2x5x8xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<2x5x8xf32>
  return %r : tensor<2x5x8xf32>
}

// CHECK-LABEL: func @patches_by_rearranging(
// CHECK: tensor.collapse_shape{{.*}}{interior}
func.func @patches_by_rearranging(
    %image: tensor<2x3x8x8xf32>, %weights: tensor<48x8xf32>, %class_token: tensor<2x1x8xf32>)
    -> tensor<2x5x8xf32> {
  %x_init = tensor.empty() : tensor<2x3x8x8xf32>
  %x = linalg.tanh ins(%image : tensor<2x3x8x8xf32>) outs(%x_init : tensor<2x3x8x8xf32>) -> tensor<2x3x8x8xf32>
  %grid = tensor.expand_shape %x [[0], [1], [2, 3], [4, 5]] output_shape [2, 3, 2, 4, 2, 4]
      : tensor<2x3x8x8xf32> into tensor<2x3x2x4x2x4xf32>
  %moved_init = tensor.empty() : tensor<2x2x2x4x4x3xf32>
  %moved = linalg.transpose ins(%grid : tensor<2x3x2x4x2x4xf32>)
      outs(%moved_init : tensor<2x2x2x4x4x3xf32>) permutation = [0, 2, 4, 3, 5, 1]
  %rows = tensor.collapse_shape %moved [[0, 1, 2], [3, 4, 5]] : tensor<2x2x2x4x4x3xf32> into tensor<8x48xf32>
  %zero = arith.constant 0.0 : f32
  %product_init_empty = tensor.empty() : tensor<8x8xf32>
  %product_init = linalg.fill ins(%zero : f32) outs(%product_init_empty : tensor<8x8xf32>) -> tensor<8x8xf32>
  %product = linalg.matmul ins(%rows, %weights : tensor<8x48xf32>, tensor<48x8xf32>)
      outs(%product_init : tensor<8x8xf32>) -> tensor<8x8xf32>
  %tokens = tensor.expand_shape %product [[0, 1], [2]] output_shape [2, 4, 8]
      : tensor<8x8xf32> into tensor<2x4x8xf32>
  %r = tensor.concat dim(1) %class_token, %tokens : (tensor<2x1x8xf32>, tensor<2x4x8xf32>) -> tensor<2x5x8xf32>
  return %r : tensor<2x5x8xf32>
}

// CHECK-LABEL: func @attention(
// CHECK-COUNT-4: linalg.{{(batch_)?matmul|contract}}
// shapes: 2x5x8, -, -
func.func @attention(
    %input: tensor<?x5x8xf32>, %qkv_weights: tensor<8x24xf32>, %out_weights: tensor<8x8xf32>)
    -> tensor<?x5x8xf32> {
  %c0 = arith.constant 0 : index
  %input_dim0 = tensor.dim %input, %c0 : tensor<?x5x8xf32>
  %x_init = tensor.empty(%input_dim0) : tensor<?x5x8xf32>
  %x = linalg.tanh ins(%input : tensor<?x5x8xf32>) outs(%x_init : tensor<?x5x8xf32>) -> tensor<?x5x8xf32>
  %batch = tensor.dim %x, %c0 : tensor<?x5x8xf32>
  %rows = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x5x8xf32> into tensor<?x8xf32>
  %rows_dim0 = tensor.dim %rows, %c0 : tensor<?x8xf32>
  %zero = arith.constant 0.0 : f32
  %product_init_empty = tensor.empty(%rows_dim0) : tensor<?x24xf32>
  %product_init = linalg.fill ins(%zero : f32) outs(%product_init_empty : tensor<?x24xf32>) -> tensor<?x24xf32>
  %product = linalg.matmul ins(%rows, %qkv_weights : tensor<?x8xf32>, tensor<8x24xf32>)
      outs(%product_init : tensor<?x24xf32>) -> tensor<?x24xf32>
  %qkv = tensor.expand_shape %product [[0, 1], [2, 3, 4]] output_shape [%batch, 5, 3, 2, 4]
      : tensor<?x24xf32> into tensor<?x5x3x2x4xf32>
  %by_role_init = tensor.empty(%batch) : tensor<3x?x2x5x4xf32>
  %by_role = linalg.transpose ins(%qkv : tensor<?x5x3x2x4xf32>)
      outs(%by_role_init : tensor<3x?x2x5x4xf32>) permutation = [2, 0, 3, 1, 4]
  %query_slice = tensor.extract_slice %by_role[0, 0, 0, 0, 0] [1, %batch, 2, 5, 4] [1, 1, 1, 1, 1]
      : tensor<3x?x2x5x4xf32> to tensor<1x?x2x5x4xf32>
  %query = tensor.collapse_shape %query_slice [[0, 1, 2], [3], [4]]
      : tensor<1x?x2x5x4xf32> into tensor<?x5x4xf32>
  %key_slice = tensor.extract_slice %by_role[1, 0, 0, 0, 0] [1, %batch, 2, 5, 4] [1, 1, 1, 1, 1]
      : tensor<3x?x2x5x4xf32> to tensor<1x?x2x5x4xf32>
  %key = tensor.collapse_shape %key_slice [[0, 1], [2], [3], [4]]
      : tensor<1x?x2x5x4xf32> into tensor<?x2x5x4xf32>
  %key_dim0 = tensor.dim %key, %c0 : tensor<?x2x5x4xf32>
  %key_t_init = tensor.empty(%key_dim0) : tensor<?x2x4x5xf32>
  %key_t = linalg.transpose ins(%key : tensor<?x2x5x4xf32>)
      outs(%key_t_init : tensor<?x2x4x5xf32>) permutation = [0, 1, 3, 2]
  %keys = tensor.collapse_shape %key_t [[0, 1], [2], [3]] : tensor<?x2x4x5xf32> into tensor<?x4x5xf32>
  %value_slice = tensor.extract_slice %by_role[2, 0, 0, 0, 0] [1, %batch, 2, 5, 4] [1, 1, 1, 1, 1]
      : tensor<3x?x2x5x4xf32> to tensor<1x?x2x5x4xf32>
  %values = tensor.collapse_shape %value_slice [[0, 1, 2], [3], [4]]
      : tensor<1x?x2x5x4xf32> into tensor<?x5x4xf32>
  %query_dim0 = tensor.dim %query, %c0 : tensor<?x5x4xf32>
  %scores_3d_init_empty = tensor.empty(%query_dim0) : tensor<?x5x5xf32>
  %scores_3d_init = linalg.fill ins(%zero : f32)
      outs(%scores_3d_init_empty : tensor<?x5x5xf32>) -> tensor<?x5x5xf32>
  %scores_3d = linalg.batch_matmul ins(%query, %keys : tensor<?x5x4xf32>, tensor<?x4x5xf32>)
      outs(%scores_3d_init : tensor<?x5x5xf32>) -> tensor<?x5x5xf32>
  %scores = tensor.expand_shape %scores_3d [[0, 1], [2], [3]] output_shape [%batch, 2, 5, 5]
      : tensor<?x5x5xf32> into tensor<?x2x5x5xf32>
  %weights_init = tensor.empty(%batch) : tensor<?x2x5x5xf32>
  %weights = linalg.softmax dimension(3) ins(%scores : tensor<?x2x5x5xf32>)
      outs(%weights_init : tensor<?x2x5x5xf32>) -> tensor<?x2x5x5xf32>
  %weights_3d = tensor.collapse_shape %weights [[0, 1], [2], [3]] : tensor<?x2x5x5xf32> into tensor<?x5x5xf32>
  %weights_3d_dim0 = tensor.dim %weights_3d, %c0 : tensor<?x5x5xf32>
  %context_3d_init_empty = tensor.empty(%weights_3d_dim0) : tensor<?x5x4xf32>
  %context_3d_init = linalg.fill ins(%zero : f32)
      outs(%context_3d_init_empty : tensor<?x5x4xf32>) -> tensor<?x5x4xf32>
  %context_3d = linalg.batch_matmul ins(%weights_3d, %values : tensor<?x5x5xf32>, tensor<?x5x4xf32>)
      outs(%context_3d_init : tensor<?x5x4xf32>) -> tensor<?x5x4xf32>
  %context = tensor.expand_shape %context_3d [[0, 1], [2], [3]] output_shape [%batch, 2, 5, 4]
      : tensor<?x5x4xf32> into tensor<?x2x5x4xf32>
  %heads_last_init = tensor.empty(%batch) : tensor<?x5x2x4xf32>
  %heads_last = linalg.transpose ins(%context : tensor<?x2x5x4xf32>)
      outs(%heads_last_init : tensor<?x5x2x4xf32>) permutation = [0, 2, 1, 3]
  %merged = tensor.collapse_shape %heads_last [[0, 1], [2, 3]] : tensor<?x5x2x4xf32> into tensor<?x8xf32>
  %merged_dim0 = tensor.dim %merged, %c0 : tensor<?x8xf32>
  %projected_init_empty = tensor.empty(%merged_dim0) : tensor<?x8xf32>
  %projected_init = linalg.fill ins(%zero : f32)
      outs(%projected_init_empty : tensor<?x8xf32>) -> tensor<?x8xf32>
  %projected = linalg.matmul ins(%merged, %out_weights : tensor<?x8xf32>, tensor<8x8xf32>)
      outs(%projected_init : tensor<?x8xf32>) -> tensor<?x8xf32>
  %view = tensor.expand_shape %projected [[0, 1], [2]] output_shape [%batch, 5, 8]
      : tensor<?x8xf32> into tensor<?x5x8xf32>
  %r_init = tensor.empty(%batch) : tensor<?x5x8xf32>
  %r = linalg.add ins(%view, %x : tensor<?x5x8xf32>, tensor<?x5x8xf32>)
      outs(%r_init : tensor<?x5x8xf32>) -> tensor<?x5x8xf32>
  return %r : tensor<?x5x8xf32>
}

// CHECK-LABEL: func @head(
// CHECK-COUNT-2: linalg.{{matmul|contract}}
func.func @head(
    %input: tensor<2x5x8xf32>, %mlp_weights: tensor<8x8xf32>, %class_weights: tensor<8x3xf32>)
    -> tensor<2x3xf32> {
  %x_init = tensor.empty() : tensor<2x5x8xf32>
  %x = linalg.tanh ins(%input : tensor<2x5x8xf32>) outs(%x_init : tensor<2x5x8xf32>) -> tensor<2x5x8xf32>
  %rows = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x5x8xf32> into tensor<10x8xf32>
  %zero = arith.constant 0.0 : f32
  %product_init_empty = tensor.empty() : tensor<10x8xf32>
  %product_init = linalg.fill ins(%zero : f32) outs(%product_init_empty : tensor<10x8xf32>) -> tensor<10x8xf32>
  %product = linalg.matmul ins(%rows, %mlp_weights : tensor<10x8xf32>, tensor<8x8xf32>)
      outs(%product_init : tensor<10x8xf32>) -> tensor<10x8xf32>
  %view = tensor.expand_shape %product [[0, 1], [2]] output_shape [2, 5, 8]
      : tensor<10x8xf32> into tensor<2x5x8xf32>
  %first = tensor.extract_slice %view[0, 0, 0] [2, 1, 8] [1, 1, 1] : tensor<2x5x8xf32> to tensor<2x1x8xf32>
  %pooled = tensor.collapse_shape %first [[0], [1, 2]] : tensor<2x1x8xf32> into tensor<2x8xf32>
  %r_init_empty = tensor.empty() : tensor<2x3xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = linalg.matmul ins(%pooled, %class_weights : tensor<2x8xf32>, tensor<8x3xf32>)
      outs(%r_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %left = transform.reshape.propagate %root : (!transform.any_op) -> !transform.any_op
    transform.annotate %left "interior" : !transform.any_op
    transform.yield
  }
}
