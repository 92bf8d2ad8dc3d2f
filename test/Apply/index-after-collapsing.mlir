// Rewritten: both loop indices are recovered from the merged loop, so every element keeps its value.

// RUN: %rewrite %s %apply=fuse_by_collapsing | FileCheck %s

// CHECK: linalg.generic{{.*}}ins(%arg0 : tensor<?x2xf32>)
// CHECK: affine.delinearize_index

// shapes: 15x2, 3, 5, 3x5x2
func.func @main(%a: tensor<?x2xf32>, %m: index, %n: index, %init: tensor<?x?x2xf32>) -> tensor<?x?x2xf32> {
  %e = tensor.expand_shape %a [[0, 1], [2]] output_shape [%m, %n, 2] {target}
      : tensor<?x2xf32> into tensor<?x?x2xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%e : tensor<?x?x2xf32>)
      outs(%init : tensor<?x?x2xf32>) {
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
  } -> tensor<?x?x2xf32>
  return %r : tensor<?x?x2xf32>
}
