// RUN: reshape-opt %s --transform-interpreter --verify-diagnostics -o /dev/null

func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  // expected-note @below {{it gives 'tensor<?x?xf32>'}}
  %r = math.exp %x : tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["math.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-warning @below {{two dynamic dims in one group, which stock MLIR cannot lower}}
    %0:2 = transform.reshape.collapse_dims %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
