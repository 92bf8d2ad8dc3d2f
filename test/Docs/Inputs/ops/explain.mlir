// %t = func.func
func.func @f(%x: tensor<4x6xf32>, %a: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %0 = linalg.transpose ins(%x : tensor<4x6xf32>) outs(%a : tensor<6x4xf32>) permutation = [1, 0]
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %2 = tensor.expand_shape %1 [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  %3 = linalg.transpose ins(%2 : tensor<4x6xf32>) outs(%a : tensor<6x4xf32>) permutation = [1, 0]
  return %3 : tensor<6x4xf32>
}
