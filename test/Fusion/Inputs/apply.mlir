// One entry point for each op, which applies it to the whole module. Ops marked
// `barrier` are barriers.
!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @absorb(%root: !op {transform.readonly}) {
    %barriers = transform.structured.match attributes {barrier} in %root : (!op) -> !op
    %changed = transform.reshape.absorb %root barriers %barriers : (!op, !op) -> !op
    // A second run finds nothing.
    %again = transform.reshape.absorb %root barriers %barriers : (!op, !op) -> !op
    transform.include @is_empty failures(propagate) (%again) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence @absorb_generic(%root: !op {transform.readonly}) {
    %barriers = transform.structured.match attributes {barrier} in %root : (!op) -> !op
    %changed = transform.reshape.absorb %root barriers %barriers {allow_generic} : (!op, !op) -> !op
    // A second run finds nothing.
    %again = transform.reshape.absorb %root barriers %barriers {allow_generic} : (!op, !op) -> !op
    transform.include @is_empty failures(propagate) (%again) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence @fuse_elementwise(%root: !op {transform.readonly}) {
    %barriers = transform.structured.match attributes {barrier} in %root : (!op) -> !op
    %changed = transform.reshape.fuse_elementwise %root barriers %barriers : (!op, !op) -> !op
    // A second run finds nothing.
    %again = transform.reshape.fuse_elementwise %root barriers %barriers : (!op, !op) -> !op
    transform.include @is_empty failures(propagate) (%again) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence @fuse_generic(%root: !op {transform.readonly}) {
    %barriers = transform.structured.match attributes {barrier} in %root : (!op) -> !op
    %changed = transform.reshape.fuse_elementwise %root barriers %barriers {allow_generic} : (!op, !op) -> !op
    // A second run finds nothing.
    %again = transform.reshape.fuse_elementwise %root barriers %barriers {allow_generic} : (!op, !op) -> !op
    transform.include @is_empty failures(propagate) (%again) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence @specialize(%root: !op {transform.readonly}) {
    %barriers = transform.structured.match attributes {barrier} in %root : (!op) -> !op
    %changed = transform.reshape.specialize %root barriers %barriers : (!op, !op) -> !op
    // A second run finds nothing.
    %again = transform.reshape.specialize %root barriers %barriers : (!op, !op) -> !op
    transform.include @is_empty failures(propagate) (%again) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence @to_matmuls(%root: !op {transform.readonly}) {
    %barriers = transform.structured.match attributes {barrier} in %root : (!op) -> !op
    %changed = transform.reshape.to_matmuls %root barriers %barriers : (!op, !op) -> !op
    // A second run finds nothing.
    %again = transform.reshape.to_matmuls %root barriers %barriers : (!op, !op) -> !op
    transform.include @is_empty failures(propagate) (%again) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence @is_empty(%ops: !op {transform.readonly}) {
    transform.match.operation_empty %ops : !op
    transform.yield
  }
}
