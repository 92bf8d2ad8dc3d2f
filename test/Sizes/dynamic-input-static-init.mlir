// Rewritten: the loops merge even though the input is dynamic where the init is static.

// RUN: %rewrite %s %apply=collapse_dims | FileCheck %s

// CHECK: linalg.generic{{.*}}iterator_types = ["parallel"]

// shapes: 3x5, 3x5
func.func @main(%a: tensor<?x5xf32>, %init: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<?x5xf32>)
      outs(%init : tensor<3x5xf32>) attrs = {target} {
  ^bb0(%x: f32, %o: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}
