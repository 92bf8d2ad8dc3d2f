// One entry point for each op, which applies it with no clauses to the payload
// op marked `target`.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @collapse_dims(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    %results:2 = transform.reshape.collapse_dims %target
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }

  transform.named_sequence @drop_unit_dims(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    %results:2 = transform.reshape.drop_unit_dims %target
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }

  transform.named_sequence @fuse_by_collapsing(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    %results:2 = transform.reshape.fuse_by_collapsing %target
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }

  transform.named_sequence @fuse_by_expansion(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    %results:2 = transform.reshape.fuse_by_expansion %target
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }

  transform.named_sequence @bubble_expand(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    %results:2 = transform.reshape.bubble_expand %target
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }

  transform.named_sequence @compose(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    %result = transform.reshape.compose %target
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }

  transform.named_sequence @fold_cast(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root : (!transform.any_op) -> !transform.any_op
    %results:2 = transform.reshape.fold_cast %target
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }

  // Applies to the module, and marks the interior reshapes that are left.
  transform.named_sequence @propagate(%root: !transform.any_op {transform.readonly}) {
    %left = transform.reshape.propagate %root : (!transform.any_op) -> !transform.any_op
    transform.annotate %left "interior" : !transform.any_op
    transform.yield
  }
}
