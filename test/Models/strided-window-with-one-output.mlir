// Rewritten or refused: the window reads five of the six input elements, so the input cannot simply
// take the window loop as its subscript.

// RUN: %rewrite %s %apply=drop_unit_dims | FileCheck %s

// CHECK-NOT: -> (d0)>, affine_map<(d0) -> (d0)>
// CHECK: ins(%arg0, %arg1 : tensor<6xf32>, tensor<5xf32>)

func.func @main(%x: tensor<6xf32>, %w: tensor<5xf32>, %o: tensor<1xf32>) -> tensor<1xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i * 2 + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%x, %w : tensor<6xf32>, tensor<5xf32>) outs(%o : tensor<1xf32>) attrs = {target} {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %m = arith.mulf %a, %b : f32
    %s = arith.addf %c, %m : f32
    linalg.yield %s : f32
  } -> tensor<1xf32>
  return %r : tensor<1xf32>
}
