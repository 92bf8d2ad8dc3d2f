// Makes whole models fast on a CPU, with the same bits. Needs library.mlir.
!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence private @reshape_cpu(!op {transform.readonly})
  transform.named_sequence private @reshape_cpu_tiles(!op {transform.readonly})

  // The same without `@reshape_fuse`.
  transform.named_sequence @cpu_back_end(%scope: !op {transform.readonly}) {
    transform.include @reshape_cpu_tiles failures(propagate) (%scope) : (!op) -> ()
    %scalar = transform.reshape.vectorize_for_cpu %scope : (!op) -> !op
    transform.reshape.check_lowerable %scope : (!op) -> ()
    transform.yield
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.include @reshape_cpu failures(propagate) (%root) : (!op) -> ()
    transform.yield
  }
}
