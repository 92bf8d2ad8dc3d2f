// compose refuses a chain that it cannot shorten.

// RUN: %unchanged %s

func.func @single_reshape(%a: tensor<6xf32>) -> tensor<2x3xf32> {
  // expected-note @below {{it ends here}}
  %r = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] {target} : tensor<6xf32> into tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

func.func @crossing_splits(%a: tensor<6x4xf32>) -> tensor<4x6xf32> {
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  // expected-note @below {{it ends here}}
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [4, 6] {target} : tensor<24xf32> into tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}

func.func @unit_dim_changes_sides(%a: tensor<1x6xf32>) -> tensor<6x1xf32> {
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<1x6xf32> into tensor<6xf32>
  // expected-note @below {{it ends here}}
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [6, 1] {target} : tensor<6xf32> into tensor<6x1xf32>
  return %r : tensor<6x1xf32>
}

func.func @unknown_shape(%a: tensor<?x?xf32>, %shape: tensor<2xi64>) -> tensor<?x?xf32> {
  // expected-note @below {{in this op}}
  %r = tensor.reshape %a(%shape) {target} : (tensor<?x?xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @unranked(%a: tensor<*xf32>, %shape: tensor<2xi64>) -> tensor<2x3xf32> {
  // expected-note @below {{in this op}}
  %r = tensor.reshape %a(%shape) {target} : (tensor<*xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{the chain of reshapes is already the shortest}}
    // expected-error @below {{its shape operand cannot be traced}}
    // expected-error @below {{unranked}}
    %0 = transform.reshape.compose %target : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
