// Rewritten: batch loops 0 and 1 merge, and the window expression stays.

// RUN: %rewrite %s %apply=collapse_dims | FileCheck %s

// CHECK: linalg.generic{{.*}}(d0, d1 + d2){{.*}}outs({{.*}}: tensor<6x5xf32>)

func.func @main(%a: tensor<2x3x7xf32>, %b: tensor<3xf32>, %init: tensor<2x3x5xf32>) -> tensor<2x3x5xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k + l)>, affine_map<(i, j, k, l) -> (l)>, affine_map<(i, j, k, l) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x3x7xf32>, tensor<3xf32>)
      outs(%init : tensor<2x3x5xf32>) attrs = {target} {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %p = arith.mulf %x, %y : f32
    %v = arith.addf %o, %p : f32
    linalg.yield %v : f32
  } -> tensor<2x3x5xf32>
  return %r : tensor<2x3x5xf32>
}
