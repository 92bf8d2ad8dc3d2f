// Schedules to call with `transform.include`. Each takes a scope: modules,
// functions, scf ops or compute ops.
module attributes {transform.with_named_sequence} {
  // Leaves the fewest interior reshapes.
  transform.named_sequence @reshape_simplify(
      %scope: !transform.any_op {transform.readonly}) {
    %left = transform.reshape.propagate %scope
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }

  // Leaves the fewest loops that cost no interior reshape.
  transform.named_sequence @reshape_lowest_rank(
      %scope: !transform.any_op {transform.readonly}) {
    %left = transform.reshape.coalesce %scope
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }

  // Leaves the fewest bytes, and computes nothing twice. Merged ops are free of
  // the limits of named ones, so `coalesce` opens a second round.
  transform.named_sequence @reshape_fuse(
      %scope: !transform.any_op {transform.readonly}) {
    %0 = transform.reshape.propagate %scope
        : (!transform.any_op) -> !transform.any_op
    %1 = transform.reshape.absorb %scope
        : (!transform.any_op) -> !transform.any_op
    %2 = transform.reshape.fuse_elementwise %scope
        : (!transform.any_op) -> !transform.any_op
    %3 = transform.reshape.coalesce %scope
        : (!transform.any_op) -> !transform.any_op
    %4 = transform.reshape.absorb %scope
        : (!transform.any_op) -> !transform.any_op
    %5 = transform.reshape.fuse_elementwise %scope
        : (!transform.any_op) -> !transform.any_op
    %6 = transform.reshape.specialize %scope
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }

  // Then puts the ops that can share a tile into one loop.
  transform.named_sequence @reshape_fuse_loops(
      %scope: !transform.any_op {transform.readonly}) {
    transform.include @reshape_fuse failures(propagate) (%scope)
        : (!transform.any_op) -> ()
    %loops = transform.reshape.fuse_loops %scope
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }

  // Makes each contraction a matmul or a batch_matmul where its loops allow, at
  // the price of reshapes: for libraries, microkernels and packing.
  transform.named_sequence @reshape_to_matmuls(
      %scope: !transform.any_op {transform.readonly}) {
    %changed = transform.reshape.to_matmuls %scope
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
