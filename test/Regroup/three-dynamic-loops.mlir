// Rewritten: the three loops merge and the result is expanded back with all three original extents.

// RUN: %rewrite %s %apply=collapse_dims | FileCheck %s

// CHECK: %[[RESULT:.+]] = linalg.generic{{.*}}iterator_types = ["parallel"]
// CHECK: tensor.expand_shape %[[RESULT]] {{\[}}[0, 1, 2]]

// shapes: 2x3x5, 2x3x5
func.func @main(%a: tensor<?x?x?xf32>, %init: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : tensor<?x?x?xf32>)
      outs(%init : tensor<?x?x?xf32>) attrs = {target} {
  ^bb0(%x: f32, %o: f32):
    %p = linalg.index 0 : index
    %q = linalg.index 2 : index
    %hundred = arith.constant 100 : index
    %ps = arith.muli %p, %hundred : index
    %pq = arith.addi %ps, %q : index
    %w = arith.index_cast %pq : index to i32
    %f = arith.sitofp %w : i32 to f32
    %v = arith.addf %x, %f : f32
    linalg.yield %v : f32
  } -> tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}
