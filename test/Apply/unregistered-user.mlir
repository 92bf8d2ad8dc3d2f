// An unregistered user is refused.
// RUN: reshape-opt %s --allow-unregistered-dialect --transform-interpreter | FileCheck %s
// CHECK: "my.op"(%expanded) : (tensor<2x3xf32>)
func.func @f(%x: tensor<6xf32>) -> tensor<2x3xf32> {
  %e = tensor.expand_shape %x [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %r = "my.op"(%e) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %t = transform.structured.match ops{["tensor.expand_shape"]} in %root : (!op) -> !op
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%unused: !op):
      %0:2 = transform.reshape.fuse_by_collapsing %t : (!op) -> (!op, !op)
    }
    transform.yield
  }
}
