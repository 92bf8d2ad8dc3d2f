// Reports the number of interior reshapes.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__reshape_count_interior(
      %root: !transform.any_op {transform.readonly}) {
    %reshapes = transform.reshape.match_interior %root
        : (!transform.any_op) -> !transform.any_op
    %count = transform.num_associations %reshapes
        : (!transform.any_op) -> !transform.param<i64>
    // Without a location, the remark quotes no source line.
    transform.debug.emit_param_as_remark %count, "__reshape_count"
        : !transform.param<i64> loc(unknown)
    transform.yield
  }
}
