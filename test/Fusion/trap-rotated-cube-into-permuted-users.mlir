// A rotation is not its own inverse, and does not commute with the users' own
// maps; equal extents hide a wrong order from the verifier.

// RUN: %rewrite %s %apply=absorb | FileCheck %s

// CHECK-NOT: linalg.{{transpose|generic}}

!cube = tensor<3x3x3xf32>
#id = affine_map<(i, j, k) -> (i, j, k)>
func.func @main(%a: !cube, %b: !cube, %c: !cube) -> (!cube, !cube) {
  %e = tensor.empty() : !cube
  %t = linalg.transpose ins(%a : !cube) outs(%e : !cube) permutation = [1, 2, 0]
  %product = linalg.batch_matmul
      indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, n, k)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%b, %t : !cube, !cube) outs(%c : !cube) -> !cube
  %gap = linalg.elementwise kind=#linalg.elementwise_kind<sub> indexing_maps = [affine_map<(i, j, k) -> (j, i, k)>, #id, #id]
      ins(%t, %b : !cube, !cube) outs(%e : !cube) -> !cube
  return %product, %gap : !cube, !cube
}
