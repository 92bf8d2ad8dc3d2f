// One collapse above the fan-out does for all four.

// RUN: reshape-opt %s --reshape-propagate > %t
// RUN: %idempotent %s --reshape-propagate
// RUN: %interior 1 %t

func.func private @source(tensor<f32>) -> tensor<6x4xf32>
func.func private @sink(tensor<24xf32>) -> tensor<f32>
func.func @main(%seed: tensor<f32>) {
  %x = call @source(%seed) : (tensor<f32>) -> tensor<6x4xf32>
  %y0 = math.exp %x : tensor<6x4xf32>
  %c0 = tensor.collapse_shape %y0 [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %r0 = call @sink(%c0) : (tensor<24xf32>) -> tensor<f32>
  %y1 = math.sin %x : tensor<6x4xf32>
  %c1 = tensor.collapse_shape %y1 [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %r1 = call @sink(%c1) : (tensor<24xf32>) -> tensor<f32>
  %y2 = math.cos %x : tensor<6x4xf32>
  %c2 = tensor.collapse_shape %y2 [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %r2 = call @sink(%c2) : (tensor<24xf32>) -> tensor<f32>
  %y3 = math.tanh %x : tensor<6x4xf32>
  %c3 = tensor.collapse_shape %y3 [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %r3 = call @sink(%c3) : (tensor<24xf32>) -> tensor<f32>
  return
}
