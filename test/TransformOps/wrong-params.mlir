// A groups param of the wrong type or count is refused before any target changes.

// RUN: %unchanged %s

func.func @too_many_values(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.exp {target} ins(%a : tensor<2x3xf32>) outs(%r_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %groups = transform.param.constant [[0, 1]] -> !transform.any_param
    %two = transform.merge_handles %groups, %groups : !transform.any_param
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{but it holds 2}}
    %0:2 = transform.reshape.collapse_dims %target groups = %two
        : (!transform.any_op, !transform.any_param) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @no_value(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.exp {target} ins(%a : tensor<2x3xf32>) outs(%r_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %absent = transform.structured.match attributes {absent} in %root
        : (!transform.any_op) -> !transform.any_op
    %none = transform.reshape.collapsible_dims %absent : (!transform.any_op) -> !transform.any_param
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{but it holds 0}}
    %0:2 = transform.reshape.collapse_dims %target groups = %none
        : (!transform.any_op, !transform.any_param) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @flat_array(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.exp {target} ins(%a : tensor<2x3xf32>) outs(%r_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %groups = transform.param.constant [0, 1] -> !transform.any_param
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{expected groups to be an array of arrays of i64, but got [0, 1]}}
    %0:2 = transform.reshape.collapse_dims %target groups = %groups
        : (!transform.any_op, !transform.any_param) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @narrow_integers(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.exp {target} ins(%a : tensor<2x3xf32>) outs(%r_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %groups = transform.param.constant [[0 : i32, 1 : i32]] -> !transform.any_param
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{expected groups to be an array of arrays of i64}}
    %0:2 = transform.reshape.collapse_dims %target groups = %groups
        : (!transform.any_op, !transform.any_param) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @second_value_is_a_string(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.exp {target} ins(%a : tensor<2x3xf32>) outs(%x_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.negf {target} ins(%x : tensor<2x3xf32>) outs(%r_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %good = transform.param.constant [[0, 1]] -> !transform.any_param
    %bad = transform.param.constant "all" -> !transform.any_param
    %groups = transform.merge_handles %good, %bad : !transform.any_param
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{expected groups to be an array of arrays of i64, but got "all"}}
    %0:2 = transform.reshape.collapse_dims %target groups = %groups
        : (!transform.any_op, !transform.any_param) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// No group and a group of one loop ask for nothing.
func.func @nothing_to_merge(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.exp {target} ins(%a : tensor<2x3xf32>) outs(%r_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    %0:2 = transform.reshape.collapse_dims %target groups = []
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %1:2 = transform.reshape.collapse_dims %target groups = [[1], []]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
