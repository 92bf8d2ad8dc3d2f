// A depthwise convolution drops a multiplier of 1, and stays named.

// RUN: %rewrite %s --reshape-propagate | FileCheck %s

// CHECK-LABEL: @one_dim
// CHECK:         linalg.depthwise_conv_1d_nwc_wc {{.*}}strides = dense<2>
// CHECK-NOT:     tensor.collapse_shape
// CHECK:         linalg.conv_1d_nwc_wcf
// shapes: 2x9x4, -, 2x4x4x1, -, 2x4x3
func.func @one_dim(%x: tensor<?x9x4xf32>, %w: tensor<3x4x1xf32>, %init: tensor<?x4x4x1xf32>,
                   %u: tensor<1x4x3xf32>, %out: tensor<?x4x3xf32>) -> tensor<?x4x3xf32> {
  %0 = linalg.depthwise_conv_1d_nwc_wcm {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>}
      ins(%x, %w : tensor<?x9x4xf32>, tensor<3x4x1xf32>) outs(%init : tensor<?x4x4x1xf32>) -> tensor<?x4x4x1xf32>
  %1 = tensor.collapse_shape %0 [[0], [1], [2, 3]] : tensor<?x4x4x1xf32> into tensor<?x4x4xf32>
  %2 = linalg.conv_1d_nwc_wcf ins(%1, %u : tensor<?x4x4xf32>, tensor<1x4x3xf32>) outs(%out : tensor<?x4x3xf32>) -> tensor<?x4x3xf32>
  return %2 : tensor<?x4x3xf32>
}

// CHECK-LABEL: @quantized
// CHECK:         linalg.depthwise_conv_2d_nhwc_hwc_q {{.*}}ins
// CHECK-NOT:     tensor.collapse_shape
// CHECK:         linalg.conv_2d_nhwc_hwcf
func.func @quantized(%x: tensor<1x4x4x2xi8>, %w: tensor<2x2x2x1xi8>, %zero: i32, %init: tensor<1x3x3x2x1xi32>,
                     %u: tensor<1x1x2x3xi32>, %out: tensor<1x3x3x3xi32>) -> tensor<1x3x3x3xi32> {
  %0 = linalg.depthwise_conv_2d_nhwc_hwcm_q ins(%x, %w, %zero, %zero : tensor<1x4x4x2xi8>, tensor<2x2x2x1xi8>, i32, i32)
      outs(%init : tensor<1x3x3x2x1xi32>) -> tensor<1x3x3x2x1xi32>
  %1 = tensor.collapse_shape %0 [[0], [1], [2], [3, 4]] : tensor<1x3x3x2x1xi32> into tensor<1x3x3x2xi32>
  %2 = linalg.conv_2d_nhwc_hwcf ins(%1, %u : tensor<1x3x3x2xi32>, tensor<1x1x2x3xi32>) outs(%out : tensor<1x3x3x3xi32>) -> tensor<1x3x3x3xi32>
  return %2 : tensor<1x3x3x3xi32>
}

// CHECK-LABEL: @two_filters_each
// CHECK:         linalg.depthwise_conv_1d_nwc_wcm
// CHECK:         tensor.collapse_shape
func.func @two_filters_each(%x: tensor<1x6x2xf32>, %w: tensor<3x2x2xf32>, %init: tensor<1x4x2x2xf32>,
                            %u: tensor<1x4x3xf32>, %out: tensor<1x4x3xf32>) -> tensor<1x4x3xf32> {
  %0 = linalg.depthwise_conv_1d_nwc_wcm ins(%x, %w : tensor<1x6x2xf32>, tensor<3x2x2xf32>)
      outs(%init : tensor<1x4x2x2xf32>) -> tensor<1x4x2x2xf32>
  %1 = tensor.collapse_shape %0 [[0], [1], [2, 3]] : tensor<1x4x2x2xf32> into tensor<1x4x4xf32>
  %2 = linalg.conv_1d_nwc_wcf ins(%1, %u : tensor<1x4x4xf32>, tensor<1x4x3xf32>) outs(%out : tensor<1x4x3xf32>) -> tensor<1x4x3xf32>
  return %2 : tensor<1x4x3xf32>
}
