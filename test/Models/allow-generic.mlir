// With allow_generic, an op with no named form for its new shape becomes a generic.

// RUN: %rewrite %s | FileCheck %s

// CHECK-LABEL: func @contraction_without_a_reduction(
// CHECK: linalg.generic{{.*}}["parallel", "parallel"]{{.*}}: tensor<3xf32>, tensor<5xf32>)
func.func @contraction_without_a_reduction(%a: tensor<3x1xf32>, %b: tensor<1x5xf32>) -> tensor<3x5xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<3x5xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<3x5xf32>) -> tensor<3x5xf32>
  %r = linalg.matmul {drop} ins(%a, %b : tensor<3x1xf32>, tensor<1x5xf32>)
      outs(%r_init : tensor<3x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK-LABEL: func @convolution_drops_its_batch(
// CHECK: linalg.generic{{.*}}* 2 +{{.*}}: tensor<7x7x2xf32>, tensor<3x3x2x4xf32>)
// CHECK-NOT: strides
// CHECK: return
func.func @convolution_drops_its_batch(
    %image: tensor<1x7x7x2xf32>, %filter: tensor<3x3x2x4xf32>) -> tensor<1x3x3x4xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<1x3x3x4xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<1x3x3x4xf32>) -> tensor<1x3x3x4xf32>
  %r = linalg.conv_2d_nhwc_hwcf {drop, strides = dense<2> : tensor<2xi64>}
      ins(%image, %filter : tensor<1x7x7x2xf32>, tensor<3x3x2x4xf32>)
      outs(%r_init : tensor<1x3x3x4xf32>) -> tensor<1x3x3x4xf32>
  return %r : tensor<1x3x3x4xf32>
}

// CHECK-LABEL: func @pointwise_convolution_loses_its_window(
// CHECK: linalg.{{generic|contract}}{{.*}}: tensor<2x3x3x2xf32>, tensor<2x4xf32>)
func.func @pointwise_convolution_loses_its_window(
    %image: tensor<2x3x3x2xf32>, %filter: tensor<1x1x2x4xf32>) -> tensor<2x3x3x4xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<2x3x3x4xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2x3x3x4xf32>) -> tensor<2x3x3x4xf32>
  %r = linalg.conv_2d_nhwc_hwcf {drop} ins(%image, %filter : tensor<2x3x3x2xf32>, tensor<1x1x2x4xf32>)
      outs(%r_init : tensor<2x3x3x4xf32>) -> tensor<2x3x3x4xf32>
  return %r : tensor<2x3x3x4xf32>
}

// CHECK-LABEL: func @dilated_depthwise_convolution_splits_its_batch(
// CHECK: linalg.generic{{.*}}: tensor<2x3x7x2xf32>, tensor<3x2xf32>)
func.func @dilated_depthwise_convolution_splits_its_batch(
    %image: tensor<6x7x2xf32>, %filter: tensor<3x2xf32>) -> tensor<6x3x2xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<6x3x2xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<6x3x2xf32>) -> tensor<6x3x2xf32>
  %r = linalg.depthwise_conv_1d_nwc_wc {expand, dilations = dense<2> : tensor<1xi64>}
      ins(%image, %filter : tensor<6x7x2xf32>, tensor<3x2xf32>)
      outs(%r_init : tensor<6x3x2xf32>) -> tensor<6x3x2xf32>
  return %r : tensor<6x3x2xf32>
}

// CHECK-LABEL: func @pooling_merges_batch_and_channels(
// CHECK: linalg.generic{{.*}}: tensor<6x5x5xf32>, tensor<2x2xf32>)
func.func @pooling_merges_batch_and_channels(
    %image: tensor<2x3x5x5xf32>, %window: tensor<2x2xf32>) -> tensor<2x3x4x4xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<2x3x4x4xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2x3x4x4xf32>) -> tensor<2x3x4x4xf32>
  %r = linalg.pooling_nchw_max {collapse} ins(%image, %window : tensor<2x3x5x5xf32>, tensor<2x2xf32>)
      outs(%r_init : tensor<2x3x4x4xf32>) -> tensor<2x3x4x4xf32>
  return %r : tensor<2x3x4x4xf32>
}

// CHECK-LABEL: func @quantized_matmul_splits(
// CHECK: linalg.generic{{.*}}: tensor<2x3x4xi8>,
func.func @quantized_matmul_splits(
    %a: tensor<6x4xi8>, %b: tensor<4x5xi8>, %a_zero: i32, %b_zero: i32) -> tensor<6x5xi32> {
  %zero = arith.constant 0 : i32
  %r_init_empty = tensor.empty() : tensor<6x5xi32>
  %r_init = linalg.fill ins(%zero : i32) outs(%r_init_empty : tensor<6x5xi32>) -> tensor<6x5xi32>
  %r = linalg.quantized_matmul {expand} ins(%a, %b, %a_zero, %b_zero : tensor<6x4xi8>, tensor<4x5xi8>, i32, i32)
      outs(%r_init : tensor<6x5xi32>) -> tensor<6x5xi32>
  return %r : tensor<6x5xi32>
}

// CHECK-LABEL: func @reshape_moves_through_a_convolution(
// CHECK: %[[RESULT:.+]] = linalg.generic{{.*}}: tensor<2x5x2xf32>, tensor<3x2x2x3xf32>)
// CHECK: return %[[RESULT]]
func.func @reshape_moves_through_a_convolution(
    %image: tensor<2x5x2xf32>, %filter: tensor<3x2x6xf32>) -> tensor<2x3x2x3xf32> {
  %zero = arith.constant 0.0 : f32
  %x_init_empty = tensor.empty() : tensor<2x3x6xf32>
  %x_init = linalg.fill ins(%zero : f32) outs(%x_init_empty : tensor<2x3x6xf32>) -> tensor<2x3x6xf32>
  %x = linalg.conv_1d_nwc_wcf ins(%image, %filter : tensor<2x5x2xf32>, tensor<3x2x6xf32>)
      outs(%x_init : tensor<2x3x6xf32>) -> tensor<2x3x6xf32>
  %r = tensor.expand_shape %x [[0], [1], [2, 3]] output_shape [2, 3, 2, 3] {moves_up}
      : tensor<2x3x6xf32> into tensor<2x3x2x3xf32>
  return %r : tensor<2x3x2x3xf32>
}

// CHECK-LABEL: func @named_form_is_still_preferred(
// CHECK: linalg.contract
func.func @named_form_is_still_preferred(%a: tensor<6x4xf32>, %b: tensor<4x5xf32>) -> tensor<6x5xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<6x5xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<6x5xf32>) -> tensor<6x5xf32>
  %r = linalg.matmul {expand} ins(%a, %b : tensor<6x4xf32>, tensor<4x5xf32>)
      outs(%r_init : tensor<6x5xf32>) -> tensor<6x5xf32>
  return %r : tensor<6x5xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %drop = transform.structured.match attributes {drop} in %root : (!transform.any_op) -> !transform.any_op
    %0:2 = transform.reshape.drop_unit_dims %drop {allow_generic}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %expand = transform.structured.match attributes {expand} in %root
        : (!transform.any_op) -> !transform.any_op
    %1:2 = transform.reshape.expand_dim %expand dim = 0 sizes = [2, 3] {allow_generic}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %collapse = transform.structured.match attributes {collapse} in %root
        : (!transform.any_op) -> !transform.any_op
    %2:2 = transform.reshape.collapse_dims %collapse {allow_generic}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %moves_up = transform.structured.match attributes {moves_up} in %root
        : (!transform.any_op) -> !transform.any_op
    %3:2 = transform.reshape.fuse_by_expansion %moves_up {allow_generic}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
