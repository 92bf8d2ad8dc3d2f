// %t = func.func
func.func @f(%x: tensor<32xf32>) -> tensor<32xf32> {
  %0 = arith.negf %x : tensor<32xf32>
  return %0 : tensor<32xf32>
}
