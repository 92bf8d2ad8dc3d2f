// %t = linalg.unpack
func.func @f(%a: tensor<2x3x4xf32>, %init: tensor<7x3xf32>) -> tensor<7x3xf32> {
  %0 = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %init : tensor<2x3x4xf32> -> tensor<7x3xf32>
  return %0 : tensor<7x3xf32>
}
