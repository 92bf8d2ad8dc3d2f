// A sum of products of vector elements has no named form, and must stay a generic.
// RUN: reshape-opt %s --reshape-fuse | FileCheck %s
// CHECK: linalg.generic
!v = vector<4xf32>
func.func @f(%a: tensor<2x3x!v>, %b: tensor<3x5x!v>, %c: tensor<2x5x!v>) -> tensor<2x5x!v> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
                       iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x3x!v>, tensor<3x5x!v>) outs(%c : tensor<2x5x!v>) {
  ^bb0(%x: !v, %y: !v, %o: !v):
    %p = arith.mulf %x, %y : !v
    %s = arith.addf %o, %p : !v
    linalg.yield %s : !v
  } -> tensor<2x5x!v>
  return %r : tensor<2x5x!v>
}
