// A consumed value handle must not be looked into. MLIR leaves it in its reverse map.
// RUN: %memcheck reshape-opt %s --transform-interpreter -o /dev/null
func.func @f(%x: tensor<4x6xf32>, %o: tensor<24xf32>) -> tensor<4x6xf32> {
  %c = tensor.collapse_shape %x [[0, 1]] {t} : tensor<4x6xf32> into tensor<24xf32>
  %e = tensor.expand_shape %c [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  return %e : tensor<4x6xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @take(%v: !transform.any_value {transform.consumed}) {
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %t = transform.structured.match attributes {t} in %root : (!op) -> !op
    %v = transform.get_result %t[0] : (!op) -> !transform.any_value
    transform.include @take failures(propagate) (%v) : (!transform.any_value) -> ()
    %e = transform.structured.match ops{["tensor.expand_shape"]} in %root : (!op) -> !op
    transform.reshape.compose %e : (!op) -> !op
    transform.yield
  }
}
