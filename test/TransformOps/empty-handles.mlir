// Every op succeeds on an empty handle, and returns empty handles.

// RUN: %unchanged %s

func.func @untouched(%a: tensor<1x2x3xf32>) -> tensor<6xf32> {
  %x_init = tensor.empty() : tensor<1x2x3xf32>
  %x = linalg.exp ins(%a : tensor<1x2x3xf32>) outs(%x_init : tensor<1x2x3xf32>) -> tensor<1x2x3xf32>
  %flat = tensor.collapse_shape %x [[0, 1, 2]] : tensor<1x2x3xf32> into tensor<6xf32>
  %r_init = tensor.empty() : tensor<6xf32>
  %r = linalg.negf ins(%flat : tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %none = transform.structured.match attributes {absent} in %root : (!transform.any_op) -> !transform.any_op
    %groups = transform.reshape.collapsible_dims %none : (!transform.any_op) -> !transform.any_param
    %num_groups = transform.num_associations %groups : (!transform.any_param) -> !transform.param<i64>
    // expected-remark @below {{0 : i64}}
    transform.debug.emit_param_as_remark %num_groups : !transform.param<i64>
    %merged, %merged_views = transform.reshape.collapse_dims %none groups = %groups
        : (!transform.any_op, !transform.any_param) -> (!transform.any_op, !transform.any_op)
    %split, %split_views = transform.reshape.expand_dim %none dim = 0 sizes = [2, 3]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %dropped, %dropped_views = transform.reshape.drop_unit_dims %none
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %down, %down_views = transform.reshape.fuse_by_collapsing %none
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %up, %up_views = transform.reshape.fuse_by_expansion %none into %none
        : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    %expands, %collapses = transform.reshape.bubble_expand %none
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %composed = transform.reshape.compose %none : (!transform.any_op) -> !transform.any_op
    %folded, %casts = transform.reshape.fold_cast %none
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %propagated = transform.reshape.propagate %none barriers %none
        : (!transform.any_op, !transform.any_op) -> !transform.any_op
    %coalesced = transform.reshape.coalesce %none : (!transform.any_op) -> !transform.any_op
    %interior = transform.reshape.match_interior %none : (!transform.any_op) -> !transform.any_op
    transform.reshape.explain %none : (!transform.any_op) -> ()
    %ops = transform.merge_handles %merged, %split, %dropped, %down, %up, %folded, %casts : !transform.any_op
    %views = transform.merge_handles %merged_views, %split_views, %dropped_views, %down_views, %up_views
        : !transform.any_op
    %reshapes = transform.merge_handles %expands, %collapses, %composed, %propagated, %coalesced, %interior
        : !transform.any_op
    %num_ops = transform.num_associations %ops : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{0 : i64}}
    transform.debug.emit_param_as_remark %num_ops : !transform.param<i64>
    %num_views = transform.num_associations %views : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{0 : i64}}
    transform.debug.emit_param_as_remark %num_views : !transform.param<i64>
    %num_reshapes = transform.num_associations %reshapes : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{0 : i64}}
    transform.debug.emit_param_as_remark %num_reshapes : !transform.param<i64>
    transform.yield
  }
}
