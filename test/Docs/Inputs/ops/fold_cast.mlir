// %t = tensor.collapse_shape
func.func @f(%x: tensor<4x6xf32>) -> tensor<?xf32> {
  %0 = tensor.cast %x : tensor<4x6xf32> to tensor<?x?xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  return %1 : tensor<?xf32>
}
