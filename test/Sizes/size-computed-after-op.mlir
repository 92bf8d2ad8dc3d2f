// Rewritten: the size computation is moved above the op so that it dominates the new reshapes.

// RUN: %rewrite %s %apply=fuse_by_expansion | FileCheck %s

// CHECK: %[[RESULT:.+]] = linalg.generic{{.*}}outs({{.*}}: tensor<?x3xf32>)
// CHECK: return %[[RESULT]]

// shapes: 12, 12, 2
func.func @main(%a: tensor<?xf32>, %init: tensor<?xf32>, %h: index) -> tensor<?x3xf32> {
  %g = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<?xf32>)
      outs(%init : tensor<?xf32>) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> tensor<?xf32>
  %rows = arith.addi %h, %h : index
  %e = tensor.expand_shape %g [[0, 1]] output_shape [%rows, 3] {target}
      : tensor<?xf32> into tensor<?x3xf32>
  return %e : tensor<?x3xf32>
}
