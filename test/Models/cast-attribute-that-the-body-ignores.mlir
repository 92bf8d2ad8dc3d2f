// The body extends with sign whatever the attribute says, and linalg.contract would obey it.
// RUN: reshape-opt %s --transform-interpreter -o %t
// RUN: reshape-check %s %t
func.func @f(%x: tensor<2x6x4xi8>, %w: tensor<2x4x5xi8>, %c: tensor<6x5xi32>) -> tensor<6x5xi32> {
  %0 = linalg.batch_reduce_matmul {c, cast = #linalg.type_fn<cast_unsigned>} ins(%x, %w : tensor<2x6x4xi8>, tensor<2x4x5xi8>) outs(%c : tensor<6x5xi32>) -> tensor<6x5xi32>
  return %0 : tensor<6x5xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %t = transform.structured.match attributes {c} in %root : (!op) -> !op
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%unused: !op):
      %0:2 = transform.reshape.expand_dim %t dim = 1 sizes = [2, -1] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}
