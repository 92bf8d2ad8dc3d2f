// %t = linalg.matvec
func.func @f(%a: tensor<2x4xf32>, %v: tensor<4xf32>, %c: tensor<2xf32>) -> tensor<2xf32> {
  %0 = linalg.matvec ins(%a, %v : tensor<2x4xf32>, tensor<4xf32>) outs(%c : tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
