// matvec ignores a cast attribute, which linalg.contract would obey.
// RUN: %unchanged %s
func.func @f(%x: tensor<6x4xi8>, %v: tensor<4xi8>, %c: tensor<6xi32>) -> tensor<6xi32> {
  // expected-note @below {{in this op}}
  %0 = linalg.matvec {cast = #linalg.type_fn<cast_unsigned>}
      ins(%x, %v : tensor<6x4xi8>, tensor<4xi8>) outs(%c : tensor<6xi32>) -> tensor<6xi32>
  return %0 : tensor<6xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %t = transform.structured.match ops{["linalg.matvec"]} in %root : (!op) -> !op
    // expected-error @below {{its cast attribute disagrees with its body}}
    %0:2 = transform.reshape.expand_dim %t dim = 0 sizes = [2, -1] : (!op) -> (!op, !op)
    transform.yield
  }
}
