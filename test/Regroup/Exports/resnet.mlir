// Blocks and heads of convolutional networks, in the styles of three exporters.

// RUN: %rewrite %s | FileCheck %s --implicit-check-not="{interior"
// RUN: %idempotent %s --reshape-propagate

// CHECK-LABEL: func @torch(
// CHECK: linalg.conv_2d_nchw_fchw
// CHECK: linalg.pooling_nchw_sum
// CHECK: linalg.{{matmul|contract}}
// shapes: 2x2x4x4, -, -, -, -
func.func @torch(
    %image: tensor<?x2x4x4xf32>, %filter: tensor<2x2x3x3xf32>, %variance: tensor<2xf32>,
    %window: tensor<4x4xf32>, %weights: tensor<3x2xf32>) -> tensor<?x3xf32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %image low[0, 0, 1, 1] high[0, 0, 1, 1] {
  ^bb0(%i0: index, %i1: index, %i2: index, %i3: index):
    tensor.yield %zero : f32
  } : tensor<?x2x4x4xf32> to tensor<?x2x6x6xf32>
  %c0 = arith.constant 0 : index
  %batch = tensor.dim %image, %c0 : tensor<?x2x4x4xf32>
  %features_init_empty = tensor.empty(%batch) : tensor<?x2x4x4xf32>
  %features_init = linalg.fill ins(%zero : f32)
      outs(%features_init_empty : tensor<?x2x4x4xf32>) -> tensor<?x2x4x4xf32>
  %features = linalg.conv_2d_nchw_fchw ins(%padded, %filter : tensor<?x2x6x6xf32>, tensor<2x2x3x3xf32>)
      outs(%features_init : tensor<?x2x4x4xf32>) -> tensor<?x2x4x4xf32>
  %scale_init = tensor.empty() : tensor<2xf32>
  %scale = linalg.abs ins(%variance : tensor<2xf32>) outs(%scale_init : tensor<2xf32>) -> tensor<2xf32>
  %channels = tensor.expand_shape %scale [[0, 1, 2]] output_shape [2, 1, 1]
      : tensor<2xf32> into tensor<2x1x1xf32>
  %normed_init = tensor.empty(%batch) : tensor<?x2x4x4xf32>
  %normed = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k, l)>,
                       affine_map<(i, j, k, l) -> (j, 0, 0)>,
                       affine_map<(i, j, k, l) -> (i, j, k, l)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%features, %channels : tensor<?x2x4x4xf32>, tensor<2x1x1xf32>)
      outs(%normed_init : tensor<?x2x4x4xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<?x2x4x4xf32>
  %residual_init = tensor.empty(%batch) : tensor<?x2x4x4xf32>
  %residual = linalg.add ins(%normed, %image : tensor<?x2x4x4xf32>, tensor<?x2x4x4xf32>)
      outs(%residual_init : tensor<?x2x4x4xf32>) -> tensor<?x2x4x4xf32>
  %sums_init_empty = tensor.empty(%batch) : tensor<?x2x1x1xf32>
  %sums_init = linalg.fill ins(%zero : f32) outs(%sums_init_empty : tensor<?x2x1x1xf32>) -> tensor<?x2x1x1xf32>
  %sums = linalg.pooling_nchw_sum ins(%residual, %window : tensor<?x2x4x4xf32>, tensor<4x4xf32>)
      outs(%sums_init : tensor<?x2x1x1xf32>) -> tensor<?x2x1x1xf32>
  %means_init = tensor.empty(%batch) : tensor<?x2x1x1xf32>
  %means = linalg.tanh ins(%sums : tensor<?x2x1x1xf32>)
      outs(%means_init : tensor<?x2x1x1xf32>) -> tensor<?x2x1x1xf32>
  %flat = tensor.collapse_shape %means [[0], [1, 2, 3]] : tensor<?x2x1x1xf32> into tensor<?x2xf32>
  %weights_t_init = tensor.empty() : tensor<2x3xf32>
  %weights_t = linalg.transpose ins(%weights : tensor<3x2xf32>)
      outs(%weights_t_init : tensor<2x3xf32>) permutation = [1, 0]
  %r_init_empty = tensor.empty(%batch) : tensor<?x3xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<?x3xf32>) -> tensor<?x3xf32>
  %r = linalg.matmul ins(%flat, %weights_t : tensor<?x2xf32>, tensor<2x3xf32>)
      outs(%r_init : tensor<?x3xf32>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

// CHECK-LABEL: func @tosa(
// CHECK: linalg.conv_2d_nhwc_fhwc
// CHECK: linalg.{{(batch_)?matmul|contract}}
func.func @tosa(
    %image: tensor<1x4x4x2xf32>, %filter: tensor<2x3x3x2xf32>, %variance: tensor<2xf32>,
    %weights: tensor<3x2xf32>, %bias: tensor<3xf32>) -> tensor<1x3xf32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %image low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index, %i3: index):
    tensor.yield %zero : f32
  } : tensor<1x4x4x2xf32> to tensor<1x6x6x2xf32>
  %features_init_empty = tensor.empty() : tensor<1x4x4x2xf32>
  %features_init = linalg.fill ins(%zero : f32)
      outs(%features_init_empty : tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
  %features = linalg.conv_2d_nhwc_fhwc ins(%padded, %filter : tensor<1x6x6x2xf32>, tensor<2x3x3x2xf32>)
      outs(%features_init : tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
  %scale_init = tensor.empty() : tensor<2xf32>
  %scale = linalg.abs ins(%variance : tensor<2xf32>) outs(%scale_init : tensor<2xf32>) -> tensor<2xf32>
  %channels = tensor.expand_shape %scale [[0, 1, 2, 3]] output_shape [1, 1, 1, 2]
      : tensor<2xf32> into tensor<1x1x1x2xf32>
  %normed_init = tensor.empty() : tensor<1x4x4x2xf32>
  %normed = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k, l)>,
                       affine_map<(i, j, k, l) -> (0, 0, 0, l)>,
                       affine_map<(i, j, k, l) -> (i, j, k, l)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%features, %channels : tensor<1x4x4x2xf32>, tensor<1x1x1x2xf32>)
      outs(%normed_init : tensor<1x4x4x2xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<1x4x4x2xf32>
  %columns_init_empty = tensor.empty() : tensor<1x4x2xf32>
  %columns_init = linalg.fill ins(%zero : f32)
      outs(%columns_init_empty : tensor<1x4x2xf32>) -> tensor<1x4x2xf32>
  %columns = linalg.reduce { arith.addf } ins(%normed : tensor<1x4x4x2xf32>)
      outs(%columns_init : tensor<1x4x2xf32>) dimensions = [1]
  %columns_kept = tensor.expand_shape %columns [[0], [1, 2], [3]] output_shape [1, 1, 4, 2]
      : tensor<1x4x2xf32> into tensor<1x1x4x2xf32>
  %sums_init_empty = tensor.empty() : tensor<1x1x2xf32>
  %sums_init = linalg.fill ins(%zero : f32) outs(%sums_init_empty : tensor<1x1x2xf32>) -> tensor<1x1x2xf32>
  %sums = linalg.reduce { arith.addf } ins(%columns_kept : tensor<1x1x4x2xf32>)
      outs(%sums_init : tensor<1x1x2xf32>) dimensions = [2]
  %sums_kept = tensor.expand_shape %sums [[0], [1], [2, 3]] output_shape [1, 1, 1, 2]
      : tensor<1x1x2xf32> into tensor<1x1x1x2xf32>
  %means_init = tensor.empty() : tensor<1x1x1x2xf32>
  %means = linalg.tanh ins(%sums_kept : tensor<1x1x1x2xf32>)
      outs(%means_init : tensor<1x1x1x2xf32>) -> tensor<1x1x1x2xf32>
  %row = tensor.collapse_shape %means [[0, 1], [2], [3]] : tensor<1x1x1x2xf32> into tensor<1x1x2xf32>
  %weights_t_init = tensor.empty() : tensor<2x3xf32>
  %weights_t = linalg.transpose ins(%weights : tensor<3x2xf32>)
      outs(%weights_t_init : tensor<2x3xf32>) permutation = [1, 0]
  %weights_3d = tensor.expand_shape %weights_t [[0, 1], [2]] output_shape [1, 2, 3]
      : tensor<2x3xf32> into tensor<1x2x3xf32>
  %product_init_empty = tensor.empty() : tensor<1x1x3xf32>
  %product_init = linalg.fill ins(%zero : f32)
      outs(%product_init_empty : tensor<1x1x3xf32>) -> tensor<1x1x3xf32>
  %product = linalg.batch_matmul ins(%row, %weights_3d : tensor<1x1x2xf32>, tensor<1x2x3xf32>)
      outs(%product_init : tensor<1x1x3xf32>) -> tensor<1x1x3xf32>
  %logits = tensor.collapse_shape %product [[0, 1], [2]] : tensor<1x1x3xf32> into tensor<1x3xf32>
  %bias_row = tensor.expand_shape %bias [[0, 1]] output_shape [1, 3] : tensor<3xf32> into tensor<1x3xf32>
  %r_init = tensor.empty() : tensor<1x3xf32>
  %r = linalg.add ins(%logits, %bias_row : tensor<1x3xf32>, tensor<1x3xf32>)
      outs(%r_init : tensor<1x3xf32>) -> tensor<1x3xf32>
  return %r : tensor<1x3xf32>
}

// The groups split the channels, which a named convolution cannot.
// CHECK-LABEL: func @group_norm_between_convolutions(
// CHECK-COUNT-2: {interior}
func.func @group_norm_between_convolutions(
    %image: tensor<2x4x3x3xf32>, %filter: tensor<4x4x1x1xf32>) -> tensor<2x4x3x3xf32> {
  %zero = arith.constant 0.0 : f32
  %features_init_empty = tensor.empty() : tensor<2x4x3x3xf32>
  %features_init = linalg.fill ins(%zero : f32)
      outs(%features_init_empty : tensor<2x4x3x3xf32>) -> tensor<2x4x3x3xf32>
  %features = linalg.conv_2d_nchw_fchw ins(%image, %filter : tensor<2x4x3x3xf32>, tensor<4x4x1x1xf32>)
      outs(%features_init : tensor<2x4x3x3xf32>) -> tensor<2x4x3x3xf32>
  %groups_shape = arith.constant dense<[2, 2, 18]> : tensor<3xi64>
  %groups = tensor.reshape %features(%groups_shape) : (tensor<2x4x3x3xf32>, tensor<3xi64>) -> tensor<2x2x18xf32>
  %sums_init_empty = tensor.empty() : tensor<2x2x1xf32>
  %sums_init = linalg.fill ins(%zero : f32) outs(%sums_init_empty : tensor<2x2x1xf32>) -> tensor<2x2x1xf32>
  %sums = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, 0)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%groups : tensor<2x2x18xf32>) outs(%sums_init : tensor<2x2x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %sum = arith.addf %out, %in : f32
    linalg.yield %sum : f32
  } -> tensor<2x2x1xf32>
  %centered_init = tensor.empty() : tensor<2x2x18xf32>
  %centered = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>,
                       affine_map<(i, j, k) -> (i, j, 0)>,
                       affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%groups, %sums : tensor<2x2x18xf32>, tensor<2x2x1xf32>) outs(%centered_init : tensor<2x2x18xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<2x2x18xf32>
  %normed_shape = arith.constant dense<[2, 4, 3, 3]> : tensor<4xi64>
  %normed = tensor.reshape %centered(%normed_shape) : (tensor<2x2x18xf32>, tensor<4xi64>) -> tensor<2x4x3x3xf32>
  %r_init_empty = tensor.empty() : tensor<2x4x3x3xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2x4x3x3xf32>) -> tensor<2x4x3x3xf32>
  %r = linalg.conv_2d_nchw_fchw ins(%normed, %filter : tensor<2x4x3x3xf32>, tensor<4x4x1x1xf32>)
      outs(%r_init : tensor<2x4x3x3xf32>) -> tensor<2x4x3x3xf32>
  return %r : tensor<2x4x3x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %left = transform.reshape.propagate %root : (!transform.any_op) -> !transform.any_op
    transform.annotate %left "interior" : !transform.any_op
    transform.yield
  }
}
