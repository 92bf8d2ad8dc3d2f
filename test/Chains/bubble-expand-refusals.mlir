// bubble_expand needs a collapse whose splits fit those of the expand.

// RUN: %unchanged %s

func.func @crossing_splits(%a: tensor<6x4xf32>) -> tensor<4x6xf32> {
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  // expected-note @below {{in this op}}
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [4, 6] {target} : tensor<24xf32> into tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}

func.func @two_dynamic_dims(%a: tensor<?x?xf32>, %rows: index, %columns: index) -> tensor<?x?xf32> {
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  // expected-note @below {{in this op}}
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [%rows, %columns] {target}
      : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @dynamic_dim_changes_sides(%a: tensor<?x4xf32>, %columns: index) -> tensor<4x?xf32> {
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  // expected-note @below {{in this op}}
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [4, %columns] {target}
      : tensor<?xf32> into tensor<4x?xf32>
  return %r : tensor<4x?xf32>
}

func.func @middle_of_rank_zero(%a: tensor<1x1xf32>) -> tensor<1xf32> {
  %scalar = tensor.collapse_shape %a [] : tensor<1x1xf32> into tensor<f32>
  // expected-note @below {{in this op}}
  %r = tensor.expand_shape %scalar [] output_shape [1] {target} : tensor<f32> into tensor<1xf32>
  return %r : tensor<1xf32>
}

func.func @source_is_no_collapse(%a: tensor<6xf32>) -> tensor<2x3xf32> {
  // expected-note @below {{in this op}}
  %r = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] {target} : tensor<6xf32> into tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

func.func @target_is_a_collapse(%a: tensor<2x3xf32>) -> tensor<6xf32> {
  // expected-note @below {{this is the target}}
  %r = tensor.collapse_shape %a [[0, 1]] {target} : tensor<2x3xf32> into tensor<6xf32>
  return %r : tensor<6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{collapsed from 6x4 and expanded to 4x6}}
    // expected-error @below {{collapsed from ?x? and expanded to ?x?}}
    // expected-error @below {{collapsed from ?x4 and expanded to 4x?}}
    // expected-error @below {{the middle tensor is 0-d}}
    // expected-error @below {{the source of the expand_shape is not a collapse_shape}}
    // expected-error @below {{expected an expand_shape, but got 'tensor.collapse_shape'}}
    %0:2 = transform.reshape.bubble_expand %target
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
