// collapse_dims names the cause of a refusal and leaves the payload as it was.

// RUN: %unchanged %s

func.func @mixed_iterators(%a: tensor<2x3xf32>) -> tensor<2xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<2xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2xf32>) -> tensor<2xf32>
  // expected-note @below {{in this op}}
  %r = linalg.reduce { arith.addf } ins(%a : tensor<2x3xf32>)
      outs(%r_init : tensor<2xf32>) dimensions = [1] {target}
  return %r : tensor<2xf32>
}

func.func @operand_holds_one_loop(%a: tensor<2x3x4xf32>, %bias: tensor<2xf32>) -> tensor<2x3x4xf32> {
  %r_init = tensor.empty() : tensor<2x3x4xf32>
  // expected-note @below {{in this op; the loops that can merge are [[1, 2]]}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>,
                       affine_map<(i, j, k) -> (i)>,
                       affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a, %bias : tensor<2x3x4xf32>, tensor<2xf32>) outs(%r_init : tensor<2x3x4xf32>) attrs = {target} {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

func.func @other_order_in_an_operand(%a: tensor<3x2xf32>) -> tensor<2x3xf32> {
  %r_init = tensor.empty() : tensor<2x3xf32>
  // expected-note @below {{in this op}}
  %r = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%r_init : tensor<2x3xf32>) permutation = [1, 0] {target}
  return %r : tensor<2x3xf32>
}

func.func @window(%a: tensor<2x8xf32>, %w: tensor<3xf32>, %init: tensor<2x6xf32>) -> tensor<2x6xf32> {
  // expected-note @below {{in this op}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j + k)>,
                       affine_map<(i, j, k) -> (k)>,
                       affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %w : tensor<2x8xf32>, tensor<3xf32>) outs(%init : tensor<2x6xf32>) attrs = {target} {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.mulf %lhs, %rhs : f32
    %sum = arith.addf %out, %value : f32
    linalg.yield %sum : f32
  } -> tensor<2x6xf32>
  return %r : tensor<2x6xf32>
}

func.func @too_few_loops(%a: tensor<6xf32>) -> tensor<6xf32> {
  %r_init = tensor.empty() : tensor<6xf32>
  // expected-note @below {{in this op}}
  %r = linalg.exp {target} ins(%a : tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

func.func @gaps_between_rows(%a: memref<2x3xf32, strided<[8, 1]>>, %b: memref<2x3xf32>) {
  // expected-note @below {{in this op}}
  linalg.exp {target} ins(%a : memref<2x3xf32, strided<[8, 1]>>) outs(%b : memref<2x3xf32>)
  return
}

func.func @unknown_row_stride(%a: memref<2x3xf32>, %b: memref<2x3xf32, strided<[?, 1]>>) {
  // expected-note @below {{in this op}}
  linalg.exp {target} ins(%a : memref<2x3xf32>) outs(%b : memref<2x3xf32, strided<[?, 1]>>)
  return
}

func.func @encoding(%a: tensor<2x3xf32, "pinned">) -> tensor<2x3xf32, "pinned"> {
  // expected-note @below {{in this op}}
  %r = linalg.exp {target} ins(%a : tensor<2x3xf32, "pinned">)
      outs(%a : tensor<2x3xf32, "pinned">) -> tensor<2x3xf32, "pinned">
  return %r : tensor<2x3xf32, "pinned">
}

func.func @zero_extent(%a: tensor<0x3xf32>) -> tensor<0x3xf32> {
  %r_init = tensor.empty() : tensor<0x3xf32>
  // expected-note @below {{in this op}}
  %r = linalg.exp {target} ins(%a : tensor<0x3xf32>) outs(%r_init : tensor<0x3xf32>) -> tensor<0x3xf32>
  return %r : tensor<0x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot merge loops 0 and 1: loop 1 is a reduction but loop 0 is parallel}}
    // expected-error @below {{cannot merge loops 0 and 1: operand #1 is indexed by loop 0 but not by loop 1}}
    // expected-error @below {{cannot merge loops 0 and 1: in operand #0, loop 1 does not directly follow loop 0}}
    // expected-error @below {{loop 1 cannot change because it is part of a window}}
    // expected-error @below {{loop 1 is out of range: the op has 1 loop}}
    // expected-error @below {{not provably contiguous in operand #0}}
    // expected-error @below {{not provably contiguous in operand #1}}
    // expected-error @below {{has a tensor with an encoding}}
    // expected-error @below {{has a dim of extent zero}}
    %0:2 = transform.reshape.collapse_dims %target groups = [[0, 1]]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// The only map holds both loops in the group's order, but the sum runs in the other order.
func.func @reduction_order_would_change(%a: tensor<3x2xf32>) -> tensor<f32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<f32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<f32>) -> tensor<f32>
  // expected-note @below {{in this op}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> ()>],
      iterator_types = ["reduction", "reduction"]}
      ins(%a : tensor<3x2xf32>) outs(%r_init : tensor<f32>) attrs = {target} {
  ^bb0(%in: f32, %out: f32):
    %sum = arith.addf %out, %in : f32
    linalg.yield %sum : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{the order of the reduction would change}}
    %0:2 = transform.reshape.collapse_dims %target groups = [[1, 0]]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @reduction_loop_in_between(%a: tensor<2x4x3xf32>) -> tensor<f32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<f32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<f32>) -> tensor<f32>
  // expected-note @below {{in this op}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, k, j)>, affine_map<(i, j, k) -> ()>],
      iterator_types = ["reduction", "reduction", "reduction"]}
      ins(%a : tensor<2x4x3xf32>) outs(%r_init : tensor<f32>) attrs = {target} {
  ^bb0(%in: f32, %out: f32):
    %sum = arith.addf %out, %in : f32
    linalg.yield %sum : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{the order of the reduction would change}}
    %0:2 = transform.reshape.collapse_dims %target groups = [[0, 2]]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @one_bad_group_refuses_all(%a: tensor<2x3x4x5xf32>) -> tensor<2x3x4xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<2x3x4xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  // expected-note @below {{in this op}}
  %r = linalg.reduce { arith.addf } ins(%a : tensor<2x3x4x5xf32>)
      outs(%r_init : tensor<2x3x4xf32>) dimensions = [3] {target}
  return %r : tensor<2x3x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot merge loops 2 and 3}}
    %0:2 = transform.reshape.collapse_dims %target groups = [[0, 1], [2, 3]]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @loop_in_two_groups(%a: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %r_init = tensor.empty() : tensor<2x3x4xf32>
  // expected-note @below {{in this op}}
  %r = linalg.exp {target} ins(%a : tensor<2x3x4xf32>) outs(%r_init : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{loop 1 is named twice}}
    %0:2 = transform.reshape.collapse_dims %target groups = [[0, 1], [1, 2]]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @negative_loop(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r_init = tensor.empty() : tensor<2x3xf32>
  // expected-note @below {{in this op}}
  %r = linalg.exp {target} ins(%a : tensor<2x3xf32>) outs(%r_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{loop -1 is out of range}}
    %0:2 = transform.reshape.collapse_dims %target groups = [[-1, 0]]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
