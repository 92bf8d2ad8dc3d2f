// A new tensor.empty must not go into an scf.forall.in_parallel.
// RUN: reshape-opt %s --transform-interpreter -o /dev/null
func.func @f(%o: tensor<8xf32>) -> (tensor<8xf32>, tensor<1xf32>) {
  %e = tensor.empty() : tensor<1xf32>
  %r = scf.forall (%i) in (8) shared_outs(%s = %o) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %e into %s[%i] [1] [1] {t} : tensor<1xf32> into tensor<8xf32>
    }
  }
  return %r, %e : tensor<8xf32>, tensor<1xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %t = transform.structured.match attributes {t} in %root : (!op) -> !op
    transform.sequence %t : !op failures(suppress) {
    ^bb0(%each: !op):
      transform.reshape.copy_operand %each[0] : (!op) -> !op
    }
    transform.yield
  }
}
