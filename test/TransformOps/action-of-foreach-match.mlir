// An action may erase the op that the walk visits next.
// RUN: reshape-opt %s --transform-interpreter | FileCheck %s
// CHECK: linalg.exp ins(%{{.*}} : tensor<24xf32>)
func.func @f(%x: tensor<1x24xf32>, %o: tensor<1x24xf32>) -> tensor<24xf32> {
  %0 = linalg.exp ins(%x : tensor<1x24xf32>) outs(%o : tensor<1x24xf32>) -> tensor<1x24xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<1x24xf32> into tensor<24xf32>
  return %1 : tensor<24xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @match(%x: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %x ["linalg.exp"] : !transform.any_op
    transform.yield %x : !transform.any_op
  }
  transform.named_sequence @action(%x: !transform.any_op {transform.readonly}) {
    %a, %b = transform.reshape.drop_unit_dims %x : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    %r = transform.foreach_match in %root @match -> @action : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
