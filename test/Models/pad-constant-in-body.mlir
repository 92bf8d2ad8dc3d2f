// Rewritten: the unit loop goes, and nothing outside the pad refers to the constant defined in its
// body.

// RUN: %rewrite %s %apply=drop_unit_dims | FileCheck %s

// CHECK: linalg.generic{{.*}}outs({{.*}}: tensor<8xf32>)

func.func @main(%a: tensor<1x5xf32>, %init: tensor<1x8xf32>) -> tensor<1x8xf32> {
  %p = tensor.pad %a low[0, 1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    %fill = arith.constant 7.5 : f32
    tensor.yield %fill : f32
  } : tensor<1x5xf32> to tensor<1x8xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%p : tensor<1x8xf32>)
      outs(%init : tensor<1x8xf32>) attrs = {target} {
  ^bb0(%x: f32, %o: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> tensor<1x8xf32>
  return %r : tensor<1x8xf32>
}
