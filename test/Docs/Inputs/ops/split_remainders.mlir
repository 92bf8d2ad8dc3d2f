// %t = linalg.matvec
func.func @f(%a: tensor<7x4xf32>, %v: tensor<4xf32>, %c: tensor<7xf32>) -> tensor<7xf32> {
  %0 = linalg.matvec ins(%a, %v : tensor<7x4xf32>, tensor<4xf32>) outs(%c : tensor<7xf32>) -> tensor<7xf32>
  return %0 : tensor<7xf32>
}
