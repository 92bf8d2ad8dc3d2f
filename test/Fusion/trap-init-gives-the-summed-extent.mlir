// The producer reads its init, which becomes an input and still gives the
// extent of the sum.

// RUN: %rewrite %s %apply=fuse_elementwise | FileCheck %s

// CHECK-COUNT-1: linalg.generic
// CHECK-NOT: linalg.generic

#id = affine_map<(i, j) -> (i, j)>
#col = affine_map<(i, j) -> (j)>
// shapes: -, 6x3, -
func.func @main(%mean: tensor<3xf32>, %samples: tensor<?x3xf32>, %start: tensor<3xf32>) -> tensor<3xf32> {
  %centred = linalg.generic {indexing_maps = [#col, #id], iterator_types = ["parallel", "parallel"]}
      ins(%mean : tensor<3xf32>) outs(%samples : tensor<?x3xf32>) {
  ^bb0(%m: f32, %x: f32):
    %v = arith.subf %x, %m : f32
    linalg.yield %v : f32
  } -> tensor<?x3xf32>
  %r = linalg.generic {indexing_maps = [#id, #col], iterator_types = ["reduction", "parallel"]}
      ins(%centred : tensor<?x3xf32>) outs(%start : tensor<3xf32>) {
  ^bb0(%x: f32, %sum: f32):
    %sq = arith.mulf %x, %x : f32
    %v = arith.addf %sum, %sq : f32
    linalg.yield %v : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}
