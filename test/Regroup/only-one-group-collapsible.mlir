// Rewritten: only the first group is fused, and a reshape for the second group remains.

// RUN: %rewrite %s %apply=fuse_by_collapsing | FileCheck %s

// CHECK: %[[RESULT:.+]] = linalg.generic{{.*}}outs({{.*}}: tensor<6x5x7xf32>)
// CHECK: tensor.collapse_shape %[[RESULT]] {{\[}}[0], [1, 2]]

func.func @main(%a: tensor<2x3x5x7xf32>, %b: tensor<5xf32>, %init: tensor<2x3x5x7xf32>) -> tensor<6x35xf32> {
  %g = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k, l)>, affine_map<(i, j, k, l) -> (k)>, affine_map<(i, j, k, l) -> (i, j, k, l)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%a, %b : tensor<2x3x5x7xf32>, tensor<5xf32>)
      outs(%init : tensor<2x3x5x7xf32>) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %v = arith.subf %x, %y : f32
    linalg.yield %v : f32
  } -> tensor<2x3x5x7xf32>
  %c = tensor.collapse_shape %g [[0, 1], [2, 3]] {target}
      : tensor<2x3x5x7xf32> into tensor<6x35xf32>
  return %c : tensor<6x35xf32>
}
