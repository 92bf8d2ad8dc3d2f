// %t = linalg.matvec
// %fill = linalg.fill
func.func @f(%a: tensor<6x4xf32>, %v: tensor<4xf32>, %bias: f32) -> tensor<6xf32> {
  %0 = tensor.empty() : tensor<6xf32>
  %1 = linalg.fill ins(%bias : f32) outs(%0 : tensor<6xf32>) -> tensor<6xf32>
  %2 = linalg.matvec ins(%a, %v : tensor<6x4xf32>, tensor<4xf32>) outs(%1 : tensor<6xf32>) -> tensor<6xf32>
  return %2 : tensor<6xf32>
}
