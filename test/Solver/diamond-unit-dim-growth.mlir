// Rewritten: no reshape stays between the two ops and ranks stay bounded, although one op reads the
// same value with and without a unit dimension.

// RUN: %rewrite %s %apply=propagate | FileCheck %s --implicit-check-not="{interior"

// CHECK: %[[FIRST:.+]] = linalg.generic
// CHECK: linalg.generic{{.*}}ins(%[[FIRST]], %[[FIRST]] : tensor<5xf32>, tensor<5xf32>)

func.func @main(%a: tensor<5xf32>, %i0: tensor<5xf32>, %i1: tensor<5x1xf32>) -> tensor<5x1xf32> {
  %g = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<5xf32>)
      outs(%i0 : tensor<5xf32>) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> tensor<5xf32>
  %e = tensor.expand_shape %g [[0, 1]] output_shape [5, 1] {target}
      : tensor<5xf32> into tensor<5x1xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%e, %g : tensor<5x1xf32>, tensor<5xf32>)
      outs(%i1 : tensor<5x1xf32>) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %p = arith.mulf %x, %y : f32
    %v = arith.addf %o, %p : f32
    linalg.yield %v : f32
  } -> tensor<5x1xf32>
  return %r : tensor<5x1xf32>
}
