// Rewritten: the other operands are expanded with explicit sizes and the loop index is rebuilt from
// both new loops.

// RUN: %rewrite %s %apply=fuse_by_expansion | FileCheck %s

// CHECK: linalg.generic{{.*}}ins(%arg0 : tensor<?x?x2xf32>)
// CHECK: affine.linearize_index

// shapes: 3x5x2, 15x2
func.func @main(%a: tensor<?x?x2xf32>, %init: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %c = tensor.collapse_shape %a [[0, 1], [2]] {target}
      : tensor<?x?x2xf32> into tensor<?x2xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%c : tensor<?x2xf32>)
      outs(%init : tensor<?x2xf32>) {
  ^bb0(%x: f32, %o: f32):
    %p = linalg.index 0 : index
    %q = linalg.index 1 : index
    %hundred = arith.constant 100 : index
    %ps = arith.muli %p, %hundred : index
    %pq = arith.addi %ps, %q : index
    %w = arith.index_cast %pq : index to i32
    %f = arith.sitofp %w : i32 to f32
    %v = arith.addf %x, %f : f32
    linalg.yield %v : f32
  } -> tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}
