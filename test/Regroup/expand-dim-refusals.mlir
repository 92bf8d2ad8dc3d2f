// expand_dim assumes no division.

// RUN: %unchanged %s

func.func @not_divisible(%a: tensor<3x12xf32>) -> tensor<3x12xf32> {
  %r_init = tensor.empty() : tensor<3x12xf32>
  // expected-note @below {{in this op}}
  %r = linalg.exp {target} ins(%a : tensor<3x12xf32>) outs(%r_init : tensor<3x12xf32>) -> tensor<3x12xf32>
  return %r : tensor<3x12xf32>
}

func.func @dynamic_extent(%a: tensor<3x?xf32>) -> tensor<3x?xf32> {
  %c1 = arith.constant 1 : index
  %a_dim1 = tensor.dim %a, %c1 : tensor<3x?xf32>
  %r_init = tensor.empty(%a_dim1) : tensor<3x?xf32>
  // expected-note @below {{in this op}}
  %r = linalg.exp {target} ins(%a : tensor<3x?xf32>) outs(%r_init : tensor<3x?xf32>) -> tensor<3x?xf32>
  return %r : tensor<3x?xf32>
}

func.func @multiple_of_too_little(%a: tensor<3x?x4xf32>) -> tensor<3x?xf32> {
  %flat = tensor.collapse_shape %a [[0], [1, 2]] : tensor<3x?x4xf32> into tensor<3x?xf32>
  %c1 = arith.constant 1 : index
  %flat_dim1 = tensor.dim %flat, %c1 : tensor<3x?xf32>
  %r_init = tensor.empty(%flat_dim1) : tensor<3x?xf32>
  // expected-note @below {{in this op}}
  %r = linalg.exp {target} ins(%flat : tensor<3x?xf32>) outs(%r_init : tensor<3x?xf32>) -> tensor<3x?xf32>
  return %r : tensor<3x?xf32>
}

func.func @no_such_loop(%a: tensor<16xf32>) -> tensor<16xf32> {
  %r_init = tensor.empty() : tensor<16xf32>
  // expected-note @below {{in this op}}
  %r = linalg.exp {target} ins(%a : tensor<16xf32>) outs(%r_init : tensor<16xf32>) -> tensor<16xf32>
  return %r : tensor<16xf32>
}

func.func @window(%a: tensor<2x18xf32>, %w: tensor<3xf32>, %init: tensor<2x16xf32>) -> tensor<2x16xf32> {
  // expected-note @below {{in this op}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j + k)>,
                       affine_map<(i, j, k) -> (k)>,
                       affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %w : tensor<2x18xf32>, tensor<3xf32>) outs(%init : tensor<2x16xf32>) attrs = {target} {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.mulf %lhs, %rhs : f32
    %sum = arith.addf %out, %value : f32
    linalg.yield %sum : f32
  } -> tensor<2x16xf32>
  return %r : tensor<2x16xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot split loop 1: its extent 12 is not divisible by 8}}
    // expected-error @below {{cannot split loop 1: its dynamic extent is not provably divisible by 8}}
    // expected-error @below {{loop 1 is out of range}}
    // expected-error @below {{it is part of a window}}
    %0:2 = transform.reshape.expand_dim %target dim = 1 sizes = [-1, 8]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @product_differs(%a: tensor<12xf32>) -> tensor<12xf32> {
  %r_init = tensor.empty() : tensor<12xf32>
  // expected-note @below {{in this op}}
  %r = linalg.exp {target} ins(%a : tensor<12xf32>) outs(%r_init : tensor<12xf32>) -> tensor<12xf32>
  return %r : tensor<12xf32>
}

func.func @product_of_dynamic_extent(%a: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?xf32>
  %r_init = tensor.empty(%a_dim0) : tensor<?xf32>
  // expected-note @below {{in this op}}
  %r = linalg.exp {target} ins(%a : tensor<?xf32>) outs(%r_init : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{its extent 12 is not the product of the sizes, 6}}
    // expected-error @below {{its dynamic extent is not provably the product of the sizes, 6}}
    %0:2 = transform.reshape.expand_dim %target dim = 0 sizes = [2, 3]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// The product of the sizes wraps around to 4.
func.func @sizes_overflow(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r_init = tensor.empty() : tensor<4xf32>
  // expected-note @below {{in this op}}
  %r = linalg.exp {target} ins(%a : tensor<4xf32>) outs(%r_init : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{the product of the sizes overflows 64 bits}}
    %0:2 = transform.reshape.expand_dim %target dim = 0 sizes = [4611686018427387905, 4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
