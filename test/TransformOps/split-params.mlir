// RUN: %rewrite %s | FileCheck %s

!op = !transform.any_op
!param = !transform.param<i64>

// CHECK: math.exp {{.*}} : tensor<2x3x4xf32>
// CHECK: math.exp {{.*}} : tensor<2x2x6xf32>
func.func @f(%x: tensor<2x12xf32>) -> (tensor<2x12xf32>, tensor<2x12xf32>) {
  %a = math.exp %x : tensor<2x12xf32>
  %b = math.exp %x : tensor<2x12xf32>
  return %a, %b : tensor<2x12xf32>, tensor<2x12xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["math.exp"]} in %root : (!op) -> !op
    %for_all = transform.param.constant 1 : i64 -> !param
    %four = transform.param.constant 4 : i64 -> !param
    %six = transform.param.constant 6 : i64 -> !param
    %for_each = transform.merge_handles %four, %six : !param
    %0:2 = transform.reshape.expand_dim %ops dim = %for_all sizes = [-1, %for_each]
        : (!op, !param, !param) -> (!op, !op)
    transform.yield
  }
}
