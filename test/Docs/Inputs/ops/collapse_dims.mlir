// %t = linalg.transpose
func.func @f(%x: tensor<4x5x2x3xf32>, %init: tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32> {
  %0 = linalg.transpose ins(%x : tensor<4x5x2x3xf32>) outs(%init : tensor<2x3x4x5xf32>) permutation = [2, 3, 0, 1]
  return %0 : tensor<2x3x4x5xf32>
}
