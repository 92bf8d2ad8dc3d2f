// The first is a matmul with unsigned casts; the second cannot be a matvec,
// which always extends with sign.

// RUN: %rewrite %s %apply=specialize | FileCheck %s

// CHECK: linalg.matmul {{.*}}cast_unsigned
// CHECK-NOT: linalg.matvec

#lhs = affine_map<(m, n, k) -> (m, k)>
#rhs = affine_map<(m, n, k) -> (k, n)>
#acc = affine_map<(m, n, k) -> (m, n)>
func.func @main(%a: tensor<2x5xi8>, %b: tensor<5x3xi8>, %c: tensor<2x3xi32>, %v: tensor<5xi8>, %d: tensor<2xi32>)
    -> (tensor<2x3xi32>, tensor<2xi32>) {
  %r = linalg.generic {indexing_maps = [#lhs, #rhs, #acc], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x5xi8>, tensor<5x3xi8>) outs(%c : tensor<2x3xi32>) {
  ^bb0(%x: i8, %y: i8, %sum: i32):
    %wx = arith.extui %x : i8 to i32
    %wy = arith.extui %y : i8 to i32
    %p = arith.muli %wx, %wy : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<2x3xi32>
  %q = linalg.contract
      indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>]
      {cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %v : tensor<2x5xi8>, tensor<5xi8>) outs(%d : tensor<2xi32>) -> tensor<2xi32>
  return %r, %q : tensor<2x3xi32>, tensor<2xi32>
}
