// Rewritten or refused: drop the loop with a view that keeps the layout, or refuse and leave the index
// ops exactly as they were.

// RUN: %rewrite %s %apply=drop_unit_dims | FileCheck %s

// CHECK: linalg.generic{{.*}}outs({{.*}}: memref<3x5xf32, strided<[8, 1]>>)

func.func @main(%a: memref<1x3x5xf32>, %init: memref<1x3x5xf32, strided<[64, 8, 1]>>) {
  linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : memref<1x3x5xf32>)
      outs(%init : memref<1x3x5xf32, strided<[64, 8, 1]>>) attrs = {target} {
  ^bb0(%x: f32, %o: f32):
    %p = linalg.index 1 : index
    %q = linalg.index 2 : index
    %hundred = arith.constant 100 : index
    %ps = arith.muli %p, %hundred : index
    %pq = arith.addi %ps, %q : index
    %w = arith.index_cast %pq : index to i32
    %f = arith.sitofp %w : i32 to f32
    %v = arith.addf %x, %f : f32
    linalg.yield %v : f32
  }
  return
}
