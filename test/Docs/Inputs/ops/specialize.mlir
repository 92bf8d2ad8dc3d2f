// %t = func.func
func.func @f(%v: tensor<4xf32>, %a: tensor<2x4xf32>, %c: tensor<2xf32>) -> tensor<2xf32> {
  %0 = linalg.contract indexing_maps = [affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (m)>]
      ins(%v, %a : tensor<4xf32>, tensor<2x4xf32>) outs(%c : tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
