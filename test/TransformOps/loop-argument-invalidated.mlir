// An op in a foreach must not read a loop argument that an earlier step has
// invalidated.
// RUN: %memcheck reshape-opt %s --transform-interpreter -o /dev/null
func.func @f(%a: tensor<4x4xf32>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %m = linalg.matmul {t} ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %m : tensor<4x4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %t = transform.structured.match attributes {t} in %root : (!op) -> !op
    transform.foreach %t : !op {
    ^bb0(%each: !op):
      %func = transform.get_parent_op %each {isolated_from_above} : (!op) -> !op
      %new = transform.apply_registered_pass "linalg-generalize-named-ops" to %func : (!op) -> !op
      transform.reshape.coalesce %new : (!op) -> !op
    }
    transform.yield
  }
}
