// A handle to an index of a pad survives the merging of other dims.
// RUN: reshape-opt %s --transform-interpreter 2>&1 | FileCheck %s
// CHECK: remark: the padding value
// CHECK: note: value handle points to a block argument #0
// CHECK: to tensor<6x6xindex>
func.func @f(%x: tensor<4x2x3xindex>) -> tensor<6x2x3xindex> {
  %p = tensor.pad %x low[1, 0, 0] high[1, 0, 0] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %i : index
  } : tensor<4x2x3xindex> to tensor<6x2x3xindex>
  return %p : tensor<6x2x3xindex>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
    %yield = transform.structured.match ops{["tensor.yield"]} in %root : (!transform.any_op) -> !transform.any_op
    %index = transform.get_operand %yield[0] : (!transform.any_op) -> !transform.any_value
    %0:2 = transform.reshape.collapse_dims %pad : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.debug.emit_remark_at %index, "the padding value" : !transform.any_value
    transform.yield
  }
}
