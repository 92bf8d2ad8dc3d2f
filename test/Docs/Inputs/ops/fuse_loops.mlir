// %t = func.func
func.func @f(%x: tensor<6x16xf32>, %y: tensor<6x16xf32>) -> tensor<6x16xf32> {
  %0 = math.exp %x : tensor<6x16xf32>
  %1 = linalg.softmax dimension(1) ins(%0 : tensor<6x16xf32>) outs(%y : tensor<6x16xf32>) -> tensor<6x16xf32>
  return %1 : tensor<6x16xf32>
}
