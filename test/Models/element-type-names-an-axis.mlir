// The scales belong to axis 2, so the tensors keep their rank.
// RUN: reshape-opt %s --reshape-coalesce | not grep -E 'tensor<[0-9]+x!quant.uniform<i8:f32:2'
!q = !quant.uniform<i8:f32:2, {1.0, 2.0, 3.0, 4.0}>
func.func @f(%a: tensor<2x3x4x!q>, %b: tensor<2x3x4x!q>) -> tensor<4x3x4x!q> {
  %r = tensor.concat dim(0) %a, %b : (tensor<2x3x4x!q>, tensor<2x3x4x!q>) -> tensor<4x3x4x!q>
  return %r : tensor<4x3x4x!q>
}
