// A handle that holds the wrong kind of op is refused.

// RUN: %unchanged %s

func.func @reshape_for_a_compute_op(%a: tensor<6xf32>) -> tensor<2x3xf32> {
  // expected-note @below {{this is the target}}
  %r = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] {target} : tensor<6xf32> into tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

func.func @no_compute_ops() -> (tensor<2x3xf32>, tensor<2x3xf32>, f32) {
  // expected-note @below {{this is the target}}
  %empty = tensor.empty() {target} : tensor<2x3xf32>
  // expected-note @below {{this is the target}}
  %splat = arith.constant {target} dense<1.0> : tensor<2x3xf32>
  // expected-note @below {{this is the target}}
  %scalar = arith.constant {target} 1.0 : f32
  return %empty, %splat, %scalar : tensor<2x3xf32>, tensor<2x3xf32>, f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{expected a compute op, but got 'tensor.expand_shape'}}
    // expected-error @below {{expected a compute op, but got 'tensor.empty'}}
    // expected-error @below {{expected a compute op, but got 'arith.constant'}}
    %0:2 = transform.reshape.collapse_dims %target
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// expected-note @below {{this is the target}}
func.func private @function()

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{expected a compute op, but got 'func.func'}}
    %0:2 = transform.reshape.drop_unit_dims %function
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @cast_for_a_compute_op(%a: tensor<6xf32>) -> tensor<?xf32> {
  // expected-note @below {{this is the target}}
  %r = tensor.cast %a {target} : tensor<6xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{expected a compute op, but got 'tensor.cast'}}
    %0:2 = transform.reshape.expand_dim %target dim = 0 sizes = [2, 3]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @reshape_for_a_query(%a: tensor<6xf32>) -> tensor<2x3xf32> {
  // expected-note @below {{this is the target}}
  %r = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] {target} : tensor<6xf32> into tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{expected a compute op, but got 'tensor.expand_shape'}}
    %0 = transform.reshape.collapsible_dims %target : (!transform.any_op) -> !transform.any_param
    transform.yield
  }
}

// -----

func.func @compute_op_for_fuse_by_collapsing(%a: tensor<6xf32>) -> tensor<6xf32> {
  %r_init = tensor.empty() : tensor<6xf32>
  // expected-note @below {{this is the target}}
  %r = linalg.exp {target} ins(%a : tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{expected a reshape, but got 'linalg.exp'}}
    %0:2 = transform.reshape.fuse_by_collapsing %target
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// expected-note @below {{this is the target}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{expected a reshape, but got 'builtin.module'}}
    %0:2 = transform.reshape.fuse_by_expansion %root
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// expected-note @below {{this is the target}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{expected a reshape, but got 'builtin.module'}}
    %0 = transform.reshape.compose %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @below {{this is the target}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{expected an expand_shape, but got 'builtin.module'}}
    %0:2 = transform.reshape.bubble_expand %root
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @tensor_reshape_for_fold_cast(%a: tensor<6xf32>) -> tensor<2x3xf32> {
  %hidden = tensor.cast %a : tensor<6xf32> to tensor<?xf32>
  %r_shape = arith.constant dense<[2, 3]> : tensor<2xi64>
  // expected-note @below {{this is the target}}
  %r = tensor.reshape %hidden(%r_shape) {target} : (tensor<?xf32>, tensor<2xi64>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{expected an expand_shape or a collapse_shape, but got 'tensor.reshape'}}
    %0:2 = transform.reshape.fold_cast %target : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// A scope of ops that are neither containers nor compute ops allows no change.
func.func @scope_of_other_ops(%a: tensor<2x3xf32>) -> tensor<6xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.exp ins(%a : tensor<2x3xf32>) outs(%x_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %r_init = tensor.empty() : tensor<6xf32>
  %r = linalg.negf ins(%flat : tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %scope = transform.structured.match ops{["tensor.empty", "func.return"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %0 = transform.reshape.propagate %scope : (!transform.any_op) -> !transform.any_op
    %1 = transform.reshape.coalesce %scope barriers %scope
        : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield
  }
}
