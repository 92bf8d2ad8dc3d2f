// One entry point for each op. A targeted op takes the payload op marked `target`,
// with no clauses. A graph op takes the module, and the ops marked `barrier`.
!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @collapse_dims(%root: !op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root : (!op) -> !op
    %results:2 = transform.reshape.collapse_dims %target : (!op) -> (!op, !op)
    transform.yield
  }

  transform.named_sequence @drop_unit_dims(%root: !op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root : (!op) -> !op
    %results:2 = transform.reshape.drop_unit_dims %target : (!op) -> (!op, !op)
    transform.yield
  }

  transform.named_sequence @fuse_by_collapsing(%root: !op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root : (!op) -> !op
    %results:2 = transform.reshape.fuse_by_collapsing %target : (!op) -> (!op, !op)
    transform.yield
  }

  transform.named_sequence @fuse_by_expansion(%root: !op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root : (!op) -> !op
    %results:2 = transform.reshape.fuse_by_expansion %target : (!op) -> (!op, !op)
    transform.yield
  }

  transform.named_sequence @bubble_expand(%root: !op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root : (!op) -> !op
    %results:2 = transform.reshape.bubble_expand %target : (!op) -> (!op, !op)
    transform.yield
  }

  transform.named_sequence @fuse_loops(%root: !op {transform.readonly}) {
    %barriers = transform.structured.match attributes {barrier} in %root : (!op) -> !op
    %loops = transform.reshape.fuse_loops %root barriers %barriers {tile_bytes = 256} : (!op, !op) -> !op
    transform.yield
  }

  transform.named_sequence @vectorize_for_avx2(%root: !op {transform.readonly}) {
    %scalar = transform.reshape.vectorize_for_cpu %root {cpu = "znver3"} : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @vectorize_for_avx512(%root: !op {transform.readonly}) {
    %scalar = transform.reshape.vectorize_for_cpu %root {cpu = "znver4"} : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @vectorize_fast(%root: !op {transform.readonly}) {
    %scalar = transform.reshape.vectorize_for_cpu %root {fast, cpu = "znver3"} : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @compose(%root: !op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root : (!op) -> !op
    %result = transform.reshape.compose %target : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @fold_cast(%root: !op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root : (!op) -> !op
    %results:2 = transform.reshape.fold_cast %target : (!op) -> (!op, !op)
    transform.yield
  }

  // Applies to the module, and marks the interior reshapes that are left.
  transform.named_sequence @propagate(%root: !op {transform.readonly}) {
    %left = transform.reshape.propagate %root : (!op) -> !op
    transform.annotate %left "interior" : !op
    transform.yield
  }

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

  // Marks the linalg ops that may be vectorized.
  transform.named_sequence @match_vectorizable(%root: !op {transform.readonly}) {
    %ops = transform.collect_matching @is_vectorizable in %root : (!op) -> !op
    transform.annotate %ops "vectorizable" : !op
    transform.yield
  }

  transform.named_sequence @is_vectorizable(%op: !op {transform.readonly}) -> !op {
    %same = transform.reshape.match_vectorizable %op : (!op) -> !op
    transform.yield %same : !op
  }

  transform.named_sequence @hoist_invariants(%root: !op {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.reshape.hoist_invariants %loops : (!op) -> ()
    transform.yield
  }

  transform.named_sequence @make_lowerable(%root: !op {transform.readonly}) {
    transform.reshape.make_lowerable %root : (!op) -> ()
    transform.yield
  }
}
