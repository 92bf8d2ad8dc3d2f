// %t = func.func
func.func @f(%x: tensor<8xf32>, %sum: tensor<f32>) -> tensor<f32> {
  %0 = math.exp %x : tensor<8xf32>
  %1 = linalg.reduce { arith.addf } ins(%0 : tensor<8xf32>) outs(%sum : tensor<f32>) dimensions = [0]
  return %1 : tensor<f32>
}
