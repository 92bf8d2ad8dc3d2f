// Splitting the loops of a lookup must add no division for each element when the cuts
// line up: row t, column 16 * h + d.
// RUN: reshape-opt %s --reshape-fuse -o %t
// RUN: reshape-check %s %t
// RUN: not grep -E 'delinearize|floordiv| mod |arith.(div|rem)[su]i' %t
#id2 = affine_map<(t, c) -> (t, c)>
// shapes: -, 1
func.func @pick(%table: tensor<3x256x64xf32>, %which: index) -> tensor<4x256x16xf32> {
  %e0 = tensor.empty() : tensor<256x64xf32>
  %picked = linalg.generic {indexing_maps = [#id2], iterator_types = ["parallel", "parallel"]} outs(%e0 : tensor<256x64xf32>) {
  ^bb0(%o: f32):
    %t = linalg.index 0 : index
    %c = linalg.index 1 : index
    %v = tensor.extract %table[%which, %t, %c] : tensor<3x256x64xf32>
    linalg.yield %v : f32
  } -> tensor<256x64xf32>
  %heads = tensor.expand_shape %picked [[0], [1, 2]] output_shape [256, 4, 16] : tensor<256x64xf32> into tensor<256x4x16xf32>
  %e1 = tensor.empty() : tensor<4x256x16xf32>
  %r = linalg.transpose ins(%heads : tensor<256x4x16xf32>) outs(%e1 : tensor<4x256x16xf32>) permutation = [1, 0, 2]
  return %r : tensor<4x256x16xf32>
}
