// Refused: the bias is indexed by loop 0 only, so loops 0 and 1 cannot merge.

// RUN: %unchanged %s %apply=collapse_dims

// shapes: 3x5, 3, 3x5
func.func @main(%a: tensor<?x?xf32>, %b: tensor<?xf32>, %init: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : tensor<?x?xf32>, tensor<?xf32>)
      outs(%init : tensor<?x?xf32>) attrs = {target} {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %v = arith.subf %x, %y : f32
    linalg.yield %v : f32
  } -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
