// The end of a script must not walk a root that the script has replaced.
// RUN: %memcheck reshape-opt %s --transform-interpreter=debug-payload-root-tag=p -o /dev/null
func.func @f(%x: tensor<1x24xf32>, %o: tensor<1x24xf32>) -> tensor<24xf32> attributes {transform.target_tag = "p"} {
  %0 = linalg.exp {t} ins(%x : tensor<1x24xf32>) outs(%o : tensor<1x24xf32>) -> tensor<1x24xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<1x24xf32> into tensor<24xf32>
  return %1 : tensor<24xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    transform.alternatives %root : !op {
    ^bb0(%trial: !op):
      %t = transform.structured.match attributes {t} in %trial : (!op) -> !op
      %all = transform.foreach %t : !op -> !op {
      ^bb0(%each: !op):
        %new:2 = transform.reshape.drop_unit_dims %each : (!op) -> (!op, !op)
        transform.yield %new#0 : !op
      }
    }
    transform.yield
  }
}
