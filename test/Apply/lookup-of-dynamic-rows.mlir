// A lookup whose cuts line up gains no division, also with a dynamic number of rows.

// RUN: %rewrite %s --reshape-fuse | FileCheck %s '--implicit-check-not={{delinearize|floordiv| mod |arith.(div|rem)[su]i}}'

// CHECK: linalg.generic
// CHECK: tensor.extract
// CHECK: -> tensor<4x?x16xf32>
// shapes: 5x64
func.func @heads(%table: tensor<?x64xf32>) -> tensor<4x?x16xf32> {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %table, %c0 : tensor<?x64xf32>
  %e0 = tensor.empty(%rows) : tensor<?x64xf32>
  %picked = linalg.generic {indexing_maps = [affine_map<(t, c) -> (t, c)>], iterator_types = ["parallel", "parallel"]}
      outs(%e0 : tensor<?x64xf32>) {
  ^bb0(%out: f32):
    %t = linalg.index 0 : index
    %c = linalg.index 1 : index
    %v = tensor.extract %table[%t, %c] : tensor<?x64xf32>
    linalg.yield %v : f32
  } -> tensor<?x64xf32>
  %heads = tensor.expand_shape %picked [[0], [1, 2]] output_shape [%rows, 4, 16] : tensor<?x64xf32> into tensor<?x4x16xf32>
  %e1 = tensor.empty(%rows) : tensor<4x?x16xf32>
  %r = linalg.transpose ins(%heads : tensor<?x4x16xf32>) outs(%e1 : tensor<4x?x16xf32>) permutation = [1, 0, 2]
  return %r : tensor<4x?x16xf32>
}
