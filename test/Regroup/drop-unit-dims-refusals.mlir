// drop_unit_dims refuses a listed loop that cannot go.

// RUN: %unchanged %s

func.func @longer_loop(%a: tensor<1x3xf32>) -> tensor<1x3xf32> {
  %r_init = tensor.empty() : tensor<1x3xf32>
  // expected-note @below {{in this op}}
  %r = linalg.exp {target} ins(%a : tensor<1x3xf32>) outs(%r_init : tensor<1x3xf32>) -> tensor<1x3xf32>
  return %r : tensor<1x3xf32>
}

func.func @dynamic_loop(%a: tensor<1x?xf32>) -> tensor<1x?xf32> {
  %c1 = arith.constant 1 : index
  %a_dim1 = tensor.dim %a, %c1 : tensor<1x?xf32>
  %r_init = tensor.empty(%a_dim1) : tensor<1x?xf32>
  // expected-note @below {{in this op}}
  %r = linalg.exp {target} ins(%a : tensor<1x?xf32>) outs(%r_init : tensor<1x?xf32>) -> tensor<1x?xf32>
  return %r : tensor<1x?xf32>
}

func.func @no_such_loop(%a: tensor<1xf32>) -> tensor<1xf32> {
  %r_init = tensor.empty() : tensor<1xf32>
  // expected-note @below {{in this op}}
  %r = linalg.exp {target} ins(%a : tensor<1xf32>) outs(%r_init : tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

func.func @only_reduction_of_a_contraction(%a: tensor<3x1xf32>, %x: tensor<1xf32>) -> tensor<3xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<3xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<3xf32>) -> tensor<3xf32>
  // expected-note @below {{in this op}}
  %r = linalg.matvec {target} ins(%a, %x : tensor<3x1xf32>, tensor<1xf32>)
      outs(%r_init : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{its extent is 3, not 1}}
    // expected-error @below {{its dynamic extent is not provably 1}}
    // expected-error @below {{loop 1 is out of range}}
    // expected-error @below {{cannot drop the last reduction loop of a contraction; set allow_generic}}
    %0:2 = transform.reshape.drop_unit_dims %target dims = [1]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @loop_named_twice(%a: tensor<1x3xf32>) -> tensor<1x3xf32> {
  %r_init = tensor.empty() : tensor<1x3xf32>
  // expected-note @below {{in this op}}
  %r = linalg.exp {target} ins(%a : tensor<1x3xf32>) outs(%r_init : tensor<1x3xf32>) -> tensor<1x3xf32>
  return %r : tensor<1x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{loop 0 is named twice}}
    %0:2 = transform.reshape.drop_unit_dims %target dims = [0, 0]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
