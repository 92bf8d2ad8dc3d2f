// The parser and the verifiers of the ops.

// RUN: reshape-opt %s --split-input-file --verify-diagnostics

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{expects at least one size}}
    %0:2 = transform.reshape.expand_dim %root dim = 0 sizes = []
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{expects at most one size to be -1}}
    %0:2 = transform.reshape.expand_dim %root dim = 0 sizes = [-1, -1]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{expects each size to be positive or -1, but got 0}}
    %0:2 = transform.reshape.expand_dim %root dim = 0 sizes = [0, 4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{expects each size to be positive or -1, but got -2}}
    %0:2 = transform.reshape.expand_dim %root dim = 0 sizes = [-2, 4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{expected 'dim'}}
    %0:2 = transform.reshape.expand_dim %root sizes = [2, 4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{array of arrays of loop numbers}}
    %0:2 = transform.reshape.collapse_dims %root groups = [0, 1]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %groups = transform.param.constant [[0, 1]] -> !transform.any_param
    // expected-error @below {{takes its groups as an attribute or a param, not both}}
    %0:2 = transform.reshape.collapse_dims %root groups = %groups {groups = [[0, 1]]}
        : (!transform.any_op, !transform.any_param) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{operand #1 must be}}
    %0:2 = transform.reshape.collapse_dims %root groups = %root
        : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %scope = transform.param.constant 1 -> !transform.any_param
    // expected-error @below {{operand #0 must be}}
    %0 = transform.reshape.propagate %scope : (!transform.any_param) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{result #0 must be}}
    %groups = transform.reshape.collapsible_dims %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
