// Rewritten: the new op is placed early enough for the element read that precedes the reshape.

// RUN: %rewrite %s %apply=fuse_by_collapsing | FileCheck %s

// CHECK: %[[RESULT:.+]] = linalg.generic{{.*}}outs({{.*}}: tensor<15xf32>)
// CHECK: tensor.extract
// CHECK: return %[[RESULT]],

func.func @main(%a: tensor<3x5xf32>, %init: tensor<3x5xf32>) -> (tensor<15xf32>, f32) {
  %g = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x5xf32>)
      outs(%init : tensor<3x5xf32>) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> tensor<3x5xf32>
  %two = arith.constant 2 : index
  %corner = tensor.extract %g[%two, %two] : tensor<3x5xf32>
  %c = tensor.collapse_shape %g [[0, 1]] {target}
      : tensor<3x5xf32> into tensor<15xf32>
  return %c, %corner : tensor<15xf32>, f32
}
