// A depthwise convolution with one filter for each channel has a named form without
// that dim, so the reshape must go.
// RUN: reshape-opt %s --reshape-propagate -o %t
// RUN: reshape-check %s %t
// RUN: FileCheck %s < %t
// CHECK: linalg.depthwise_conv_2d_nhwc_hwc {
// CHECK-NOT: tensor.collapse_shape
// CHECK: linalg.conv_2d_nhwc_hwcf
func.func @main(%x: tensor<1x6x6x16xf32>, %w: tensor<3x3x16x1xf32>, %u: tensor<1x1x16x16xf32>) -> tensor<1x4x4x16xf32> {
  %z_e = tensor.empty() : tensor<1x4x4x16x1xf32>
  %z_v = arith.constant 0.0 : f32
  %z = linalg.fill ins(%z_v : f32) outs(%z_e : tensor<1x4x4x16x1xf32>) -> tensor<1x4x4x16x1xf32>
  %c = linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>} ins(%x, %w : tensor<1x6x6x16xf32>, tensor<3x3x16x1xf32>) outs(%z : tensor<1x4x4x16x1xf32>) -> tensor<1x4x4x16x1xf32>
  %r = tensor.collapse_shape %c [[0], [1], [2], [3, 4]] : tensor<1x4x4x16x1xf32> into tensor<1x4x4x16xf32>
  %z2_e = tensor.empty() : tensor<1x4x4x16xf32>
  %z2_v = arith.constant 0.0 : f32
  %z2 = linalg.fill ins(%z2_v : f32) outs(%z2_e : tensor<1x4x4x16xf32>) -> tensor<1x4x4x16xf32>
  %y = linalg.conv_2d_nhwc_hwcf {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>} ins(%r, %u : tensor<1x4x4x16xf32>, tensor<1x1x16x16xf32>) outs(%z2 : tensor<1x4x4x16xf32>) -> tensor<1x4x4x16xf32>
  return %y : tensor<1x4x4x16xf32>
}
