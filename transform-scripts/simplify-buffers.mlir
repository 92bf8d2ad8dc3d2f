// Tidies bufferized code: fewer casts, fewer reshapes, and fewer loops where that
// costs no reshape.
!op = !transform.any_op
!count = !transform.param<i64>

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

  transform.named_sequence @count_reshapes(%root: !op {transform.readonly}) -> !count {
    %reshapes = transform.structured.match
        ops{["memref.collapse_shape", "memref.expand_shape"]} in %root : (!op) -> !op
    %count = transform.num_associations %reshapes : (!op) -> !count
    transform.yield %count : !count
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %funcs = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.foreach %funcs : !op {
    ^bb0(%func: !op):
      // An alternative that fails is undone.
      transform.alternatives %func : !op {
      ^bb0(%trial: !op):
        %before = transform.include @count_reshapes failures(propagate) (%trial) : (!op) -> !count
        // What a cast hides may be the proof that a buffer is contiguous.
        transform.include @tidy_reshapes failures(propagate) (%trial) : (!op) -> ()
        %ops = transform.structured.match interface{LinalgOp} in %trial : (!op) -> !op
        transform.reshape.drop_unit_dims %ops : (!op) -> (!op, !op)
        transform.reshape.collapse_dims %ops : (!op) -> (!op, !op)
        transform.include @tidy_reshapes failures(propagate) (%trial) : (!op) -> ()
        %after = transform.include @count_reshapes failures(propagate) (%trial) : (!op) -> !count
        transform.match.param.cmpi le %after, %before : !count
      }, {
      ^bb0(%trial: !op):
        transform.include @tidy_reshapes failures(propagate) (%trial) : (!op) -> ()
      }
    }
    transform.yield
  }
}
