// Refused: the weights are indexed by only one of the two reduction loops, so the loops cannot merge.

// RUN: %unchanged %s %apply=collapse_dims

func.func @main(%a: tensor<3x7xf32>, %b: tensor<3xf32>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> ()>],
      iterator_types = ["reduction", "reduction"]}
      ins(%a, %b : tensor<3x7xf32>, tensor<3xf32>)
      outs(%init : tensor<f32>) attrs = {target} {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %p = arith.mulf %x, %y : f32
    %v = arith.addf %o, %p : f32
    linalg.yield %v : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
