// Rewritten: the unit loop goes, with a cast or by keeping the dimension on the operand whose type
// says it is dynamic.

// RUN: %rewrite %s %apply=drop_unit_dims | FileCheck %s

// CHECK: linalg.generic{{.*}}iterator_types = ["parallel"]

// shapes: 1x5, 1x5
func.func @main(%a: tensor<1x5xf32>, %init: tensor<?x5xf32>) -> tensor<?x5xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<1x5xf32>)
      outs(%init : tensor<?x5xf32>) attrs = {target} {
  ^bb0(%x: f32, %o: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> tensor<?x5xf32>
  return %r : tensor<?x5xf32>
}
