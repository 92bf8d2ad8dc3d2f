// The first trip erases the op of the second, which a stock op then reads.
// RUN: %rewrite %s | FileCheck %s --implicit-check-not=retired
// CHECK: arith.subf {{.*}} : tensor<6xf32>
func.func @f(%a: tensor<6xf32>, %b: tensor<6xf32>) -> tensor<2x3xf32> {
  %na = arith.negf %a : tensor<6xf32>
  %nb = arith.negf %b : tensor<6xf32>
  %first = tensor.expand_shape %na [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %second = tensor.expand_shape %nb [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %x = arith.subf %first, %second : tensor<2x3xf32>
  return %x : tensor<2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %all = transform.structured.match ops{["tensor.expand_shape"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.foreach %all : !transform.any_op {
    ^bb0(%reshape: !transform.any_op):
      %producer = transform.get_producer_of_operand %reshape[0] : (!transform.any_op) -> !transform.any_op
      transform.annotate %producer "fed_a_reshape" : !transform.any_op
      %0:2 = transform.reshape.fuse_by_collapsing %reshape : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    transform.yield
  }
}
