// Makes whole models faster on a CPU, with other bits. Needs library.mlir.
!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence private @reshape_cpu_fast(!op {transform.readonly})

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.include @reshape_cpu_fast failures(propagate) (%root) : (!op) -> ()
    transform.yield
  }
}
