// %t = linalg.broadcast
func.func @f(%x: tensor<32xf32>, %init: tensor<5x32xf32>) -> tensor<5x32xf32> {
  %0 = linalg.broadcast ins(%x : tensor<32xf32>) outs(%init : tensor<5x32xf32>) dimensions = [0]
  return %0 : tensor<5x32xf32>
}
