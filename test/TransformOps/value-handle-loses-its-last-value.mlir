// A value handle that loses its last value is empty, and can still be read.
// RUN: reshape-opt %s --transform-interpreter 2>&1 | FileCheck %s --implicit-check-not="remark: left"
// CHECK: remark: 0 : i64
func.func @f(%x: tensor<6xf32>) -> tensor<6xf32> {
  %e = tensor.expand_shape %x [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %a = arith.negf %e : tensor<2x3xf32>
  %k = tensor.collapse_shape %a [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %b = math.absf %k : tensor<6xf32>
  return %b : tensor<6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %k = transform.structured.match ops{["tensor.collapse_shape"]} in %root : (!transform.any_op) -> !transform.any_op
    %v = transform.get_result %k[0] : (!transform.any_op) -> !transform.any_value
    %left = transform.reshape.coalesce %root : (!transform.any_op) -> !transform.any_op
    %n = transform.num_associations %v : (!transform.any_value) -> !transform.param<i64>
    transform.debug.emit_param_as_remark %n : !transform.param<i64>
    transform.debug.emit_remark_at %v, "left" : !transform.any_value
    transform.yield
  }
}
