// The first is a transpose whose permutation comes from both maps; the second
// also swaps the dims that it broadcasts, so it is no plain broadcast.

// RUN: %rewrite %s %apply=specialize | FileCheck %s

// CHECK: linalg.transpose {{.*}} permutation = [2, 0, 1]

!cube = tensor<3x3x3xf32>
func.func @main(%a: !cube, %b: tensor<3x3xf32>) -> (!cube, !cube) {
  %e = tensor.empty() : !cube
  %turned = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (j, i, k)>, affine_map<(i, j, k) -> (k, j, i)>],
                            iterator_types = ["parallel", "parallel", "parallel"]} ins(%a : !cube) outs(%e : !cube) {
  ^bb0(%x: f32, %o: f32):
    linalg.yield %x : f32
  } -> !cube
  %spread = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (i, j, k)>],
                            iterator_types = ["parallel", "parallel", "parallel"]} ins(%b : tensor<3x3xf32>) outs(%e : !cube) {
  ^bb0(%x: f32, %o: f32):
    linalg.yield %x : f32
  } -> !cube
  return %turned, %spread : !cube, !cube
}
