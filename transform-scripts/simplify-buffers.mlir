// Tidies bufferized code: fewer casts, fewer reshapes and fewer loops.
!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  // A reshape with nothing to fold or to compose is refused and stays as it is,
  // while the others are rewritten. So these failures are suppressed.
  transform.named_sequence @tidy_reshapes(%root: !op {transform.readonly}) {
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%scope: !op):
      %reshapes = transform.structured.match
          ops{["memref.collapse_shape", "memref.expand_shape"]} in %scope : (!op) -> !op
      transform.reshape.fold_cast %reshapes : (!op) -> (!op, !op)
      transform.reshape.compose %reshapes : (!op) -> !op
    }
    transform.yield
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // What a cast hides may be the proof that a buffer is contiguous.
    transform.include @tidy_reshapes failures(propagate) (%root) : (!op) -> ()

    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    transform.reshape.drop_unit_dims %ops : (!op) -> (!op, !op)
    transform.reshape.collapse_dims %ops : (!op) -> (!op, !op)

    transform.include @tidy_reshapes failures(propagate) (%root) : (!op) -> ()
    transform.yield
  }
}
