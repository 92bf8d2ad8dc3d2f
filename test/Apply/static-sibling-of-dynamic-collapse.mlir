// Rewritten: the static operand is cast before it is split by dynamic sizes.

// RUN: %rewrite %s %apply=fuse_by_expansion | FileCheck %s

// CHECK: %[[CAST:.+]] = tensor.cast %arg1
// CHECK: tensor.expand_shape %[[CAST]]
// CHECK: linalg.generic{{.*}}ins(%arg0, 

// shapes: 3x5, 15, 15
func.func @main(%a: tensor<?x?xf32>, %b: tensor<15xf32>, %init: tensor<?xf32>) -> tensor<?xf32> {
  %c = tensor.collapse_shape %a [[0, 1]] {target}
      : tensor<?x?xf32> into tensor<?xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%c, %b : tensor<?xf32>, tensor<15xf32>)
      outs(%init : tensor<?xf32>) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %v = arith.subf %x, %y : f32
    linalg.yield %v : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
