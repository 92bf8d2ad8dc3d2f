// What the result handles of the ops on reshapes hold.

// RUN: %rewrite %s --transform-interpreter --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @fusion(
// CHECK: tensor.expand_shape %arg1{{.*}}{new}
// CHECK: linalg.sub {rewritten}
// CHECK: tensor.collapse_shape{{.*}}new}
func.func @fusion(%a: tensor<2x3xf32>, %b: tensor<6xf32>) -> tensor<6xf32> {
  %flat = tensor.collapse_shape %a [[0, 1]] {fused} : tensor<2x3xf32> into tensor<6xf32>
  %r_init = tensor.empty() : tensor<6xf32>
  %r = linalg.sub ins(%flat, %b : tensor<6xf32>, tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @bubble(
// CHECK: tensor.expand_shape{{.*}}is_an_expand
// CHECK: tensor.collapse_shape{{.*}}is_a_collapse
func.func @bubble(%a: tensor<2x12xf32>) -> tensor<6x4xf32> {
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<2x12xf32> into tensor<24xf32>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [6, 4] {bubbled} : tensor<24xf32> into tensor<6x4xf32>
  return %r : tensor<6x4xf32>
}

// CHECK-LABEL: func @compose(
// CHECK: tensor.expand_shape{{.*}}remains
func.func @compose(%a: tensor<24xf32>) -> tensor<2x3x4xf32> {
  %view = tensor.expand_shape %a [[0, 1]] output_shape [6, 4] : tensor<24xf32> into tensor<6x4xf32>
  %r = tensor.expand_shape %view [[0, 1], [2]] output_shape [2, 3, 4] {composed}
      : tensor<6x4xf32> into tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// CHECK-LABEL: func @fold_in_place(
// CHECK: tensor.collapse_shape{{.*}}{folded, followed, is_a_reshape}
// shapes: 2x6
func.func @fold_in_place(%a: tensor<?x6xf32>) -> tensor<?xf32> {
  %hidden = tensor.cast %a : tensor<?x6xf32> to tensor<?x?xf32>
  %r = tensor.collapse_shape %hidden [[0, 1]] {folded} : tensor<?x?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @fold_with_a_cast(
// CHECK: tensor.collapse_shape{{.*}}{folded, followed, is_a_reshape}
// CHECK: tensor.cast{{.*}}{is_a_cast}
func.func @fold_with_a_cast(%a: tensor<2x6xf32>) -> tensor<?xf32> {
  %hidden = tensor.cast %a : tensor<2x6xf32> to tensor<?x?xf32>
  %r = tensor.collapse_shape %hidden [[0, 1]] {folded} : tensor<?x?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @slices(
// CHECK-COUNT-2: tensor.extract_slice{{.*}}{is_a_slice}
// CHECK: tensor.insert_slice{{.*}}{is_a_slice}
func.func @slices(%a: tensor<1x4xf32>, %init: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %r = linalg.exp {sliced} ins(%a : tensor<1x4xf32>) outs(%init : tensor<1x4xf32>) -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %fused = transform.structured.match attributes {fused} in %root : (!transform.any_op) -> !transform.any_op
    %ops, %new = transform.reshape.fuse_by_expansion %fused
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.annotate %ops "rewritten" : !transform.any_op
    transform.annotate %new "new" : !transform.any_op
    %num_new = transform.num_associations %new : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{2 : i64}}
    transform.debug.emit_param_as_remark %num_new : !transform.param<i64>
    %bubbled = transform.structured.match attributes {bubbled} in %root
        : (!transform.any_op) -> !transform.any_op
    %expands, %collapses = transform.reshape.bubble_expand %bubbled
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.annotate %expands "is_an_expand" : !transform.any_op
    transform.annotate %collapses "is_a_collapse" : !transform.any_op
    %num_expands = transform.num_associations %expands : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{1 : i64}}
    transform.debug.emit_param_as_remark %num_expands : !transform.param<i64>
    %num_collapses = transform.num_associations %collapses : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{1 : i64}}
    transform.debug.emit_param_as_remark %num_collapses : !transform.param<i64>
    %composed = transform.structured.match attributes {composed} in %root
        : (!transform.any_op) -> !transform.any_op
    %left = transform.reshape.compose %composed : (!transform.any_op) -> !transform.any_op
    transform.annotate %left "remains" : !transform.any_op
    %folded = transform.structured.match attributes {folded} in %root
        : (!transform.any_op) -> !transform.any_op
    %reshapes, %casts = transform.reshape.fold_cast %folded
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.annotate %folded "followed" : !transform.any_op
    transform.annotate %reshapes "is_a_reshape" : !transform.any_op
    transform.annotate %casts "is_a_cast" : !transform.any_op
    %num_casts = transform.num_associations %casts : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{1 : i64}}
    transform.debug.emit_param_as_remark %num_casts : !transform.param<i64>
    %sliced = transform.structured.match attributes {sliced} in %root
        : (!transform.any_op) -> !transform.any_op
    %dropped, %slices = transform.reshape.drop_unit_dims %sliced {via_slices}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.annotate %slices "is_a_slice" : !transform.any_op
    transform.yield
  }
}
