// tile_and_fuse must take a size from a param, as stock fuse does.
// RUN: reshape-opt %s --transform-interpreter -o %t
// RUN: reshape-check %s %t
// RUN: FileCheck %s < %t
// CHECK: linalg.matmul {{.*}} -> tensor<6x8xf32>
func.func @main(%a: tensor<6x8xf32>, %w: tensor<8x32xf32>, %o: tensor<6x32xf32>) -> tensor<6x32xf32> {
  %y = linalg.matmul ins(%a, %w : tensor<6x8xf32>, tensor<8x32xf32>) outs(%o : tensor<6x32xf32>) -> tensor<6x32xf32>
  return %y : tensor<6x32xf32>
}

!op = !transform.any_op
!param = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %size = transform.param.constant 8 : i64 -> !param
    %op = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %loop = transform.reshape.tile_and_fuse %op n = %size : (!op, !param) -> !op
    transform.yield
  }
}
