// Refused: the input encoding describes two dimensions and cannot be put on a one-dimensional tensor.

// RUN: %unchanged %s %apply=collapse_dims

#rows = #sparse_tensor.encoding<{map = (r, c) -> (r : dense, c : compressed)}>
func.func @main(%a: tensor<3x5xf32, #rows>, %init: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x5xf32, #rows>)
      outs(%init : tensor<3x5xf32>) attrs = {target} {
  ^bb0(%x: f32, %o: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}
