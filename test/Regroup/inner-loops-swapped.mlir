// Refused: the input reads loops 1 and 2 in the opposite order to the output, so no two loops can
// merge.

// RUN: %unchanged %s %apply=collapse_dims

func.func @main(%a: tensor<2x5x3xf32>, %init: tensor<2x3x5xf32>) -> tensor<2x3x5xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, k, j)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : tensor<2x5x3xf32>)
      outs(%init : tensor<2x3x5xf32>) attrs = {target} {
  ^bb0(%x: f32, %o: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> tensor<2x3x5xf32>
  return %r : tensor<2x3x5xf32>
}
