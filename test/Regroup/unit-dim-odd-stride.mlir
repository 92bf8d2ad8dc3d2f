// Rewritten: the stride of a size-one dimension is irrelevant, so the buffer is contiguous and all
// loops merge.

// RUN: %rewrite %s %apply=collapse_dims | FileCheck %s

// CHECK: linalg.generic{{.*}}iterator_types = ["parallel"]

func.func @main(%a: memref<3x1x5xf32, strided<[5, 40, 1], offset: 2>>, %init: memref<3x1x5xf32>) {
  linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : memref<3x1x5xf32, strided<[5, 40, 1], offset: 2>>)
      outs(%init : memref<3x1x5xf32>) attrs = {target} {
  ^bb0(%x: f32, %o: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  }
  return
}
