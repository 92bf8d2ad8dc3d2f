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
}
