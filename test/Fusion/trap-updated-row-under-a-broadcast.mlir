// Each element of the row is read four times, so fusion would compute it four
// times; and as the producer reads its init, keeping that as an output would
// add it up four times.

// RUN: %unchanged %s %apply=fuse_elementwise

#id = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (j)>
#vec = affine_map<(j) -> (j)>
func.func @main(%step: tensor<3xf32>, %bias: tensor<3xf32>, %a: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %updated = linalg.generic {indexing_maps = [#vec, #vec], iterator_types = ["parallel"]}
      ins(%step : tensor<3xf32>) outs(%bias : tensor<3xf32>) {
  ^bb0(%x: f32, %old: f32):
    %g = math.exp %x : f32
    %v = arith.addf %old, %g : f32
    linalg.yield %v : f32
  } -> tensor<3xf32>
  %e = tensor.empty() : tensor<4x3xf32>
  %r = linalg.generic {indexing_maps = [#id, #row, #id], iterator_types = ["parallel", "parallel"]}
      ins(%a, %updated : tensor<4x3xf32>, tensor<3xf32>) outs(%e : tensor<4x3xf32>) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %v = arith.mulf %x, %y : f32
    linalg.yield %v : f32
  } -> tensor<4x3xf32>
  return %r : tensor<4x3xf32>
}
