// Rewritten: the unit loop goes and the accumulator stays the init operand instead of becoming an
// input with a fresh buffer.

// RUN: %rewrite %s %apply=drop_unit_dims | FileCheck %s

// CHECK: %[[INIT:.+]] = tensor.collapse_shape %arg1
// CHECK: linalg.generic{{.*}}outs(%[[INIT]] : tensor<5xf32>)

func.func @main(%a: tensor<1x5xf32>, %init: tensor<1x5xf32>) -> tensor<1x5xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<1x5xf32>)
      outs(%init : tensor<1x5xf32>) attrs = {target} {
  ^bb0(%x: f32, %o: f32):
    %v = arith.addf %o, %x : f32
    linalg.yield %v : f32
  } -> tensor<1x5xf32>
  return %r : tensor<1x5xf32>
}
