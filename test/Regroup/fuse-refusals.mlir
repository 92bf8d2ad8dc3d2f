// A fusion is refused only if no op takes the reshape in.

// RUN: %unchanged %s

func.func @no_consumer(%a: tensor<6xf32>) -> tensor<2x3xf32> {
  // expected-note @below {{this is the target}}
  %r = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] {target} : tensor<6xf32> into tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

func.func @no_producer(%a: tensor<2x3xf32>) -> tensor<6xf32> {
  // expected-note @below {{this is the target}}
  %r = tensor.collapse_shape %a [[0, 1]] {target} : tensor<2x3xf32> into tensor<6xf32>
  return %r : tensor<6xf32>
}

func.func @no_legal_group(%a: tensor<6xf32>) -> tensor<2xf32> {
  %view = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] {target} : tensor<6xf32> into tensor<2x3xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<2xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2xf32>) -> tensor<2xf32>
  // expected-note @below {{in this consumer}}
  %r = linalg.reduce { arith.addf } ins(%view : tensor<2x3xf32>) outs(%r_init : tensor<2xf32>) dimensions = [1]
  return %r : tensor<2xf32>
}

func.func @producer_permutes_the_group(%a: tensor<3x2xf32>) -> tensor<6xf32> {
  %t_init = tensor.empty() : tensor<2x3xf32>
  // expected-note @below {{in this producer}}
  %t = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%t_init : tensor<2x3xf32>) permutation = [1, 0]
  %r = tensor.collapse_shape %t [[0, 1]] {target} : tensor<2x3xf32> into tensor<6xf32>
  return %r : tensor<6xf32>
}

func.func @memref(%a: memref<6xf32>, %b: memref<2x3xf32>) {
  // expected-note @below {{in this op}}
  %view = memref.expand_shape %a [[0, 1]] output_shape [2, 3] {target} : memref<6xf32> into memref<2x3xf32>
  linalg.exp ins(%view : memref<2x3xf32>) outs(%b : memref<2x3xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{the reshape has no consumer that is a compute op}}
    // expected-error @below {{the reshape has no producer that is a compute op}}
    // expected-error @below {{cannot merge loops 0 and 1: loop 1 is a reduction but loop 0 is parallel}}
    // expected-error @below {{loop 1 does not directly follow loop 0}}
    // expected-error @below {{cannot fuse a reshape of a memref}}
    %0:2 = transform.reshape.fuse_by_collapsing %target
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @window(%a: tensor<2x4xf32>, %w: tensor<3xf32>, %init: tensor<6xf32>) -> tensor<6xf32> {
  %flat = tensor.collapse_shape %a [[0, 1]] {target} : tensor<2x4xf32> into tensor<8xf32>
  // expected-note @below {{in this consumer}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%flat, %w : tensor<8xf32>, tensor<3xf32>) outs(%init : tensor<6xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.mulf %lhs, %rhs : f32
    %sum = arith.addf %out, %value : f32
    linalg.yield %sum : f32
  } -> tensor<6xf32>
  return %r : tensor<6xf32>
}

func.func @size_is_loaded_later(%a: tensor<?xf32>, %sizes: memref<1xindex>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?xf32>
  %x_init = tensor.empty(%a_dim0) : tensor<?xf32>
  // expected-note @below {{in this producer}}
  %x = linalg.exp ins(%a : tensor<?xf32>) outs(%x_init : tensor<?xf32>) -> tensor<?xf32>
  %first = arith.constant 0 : index
  %rows = memref.load %sizes[%first] : memref<1xindex>
  %r = tensor.expand_shape %x [[0, 1]] output_shape [%rows, %rows] {target} : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @size_comes_from_the_result(%a: tensor<?xi32>) -> tensor<?x?xi32> {
  // expected-note @below {{in this producer}}
  %x = arith.addi %a, %a : tensor<?xi32>
  %c0 = arith.constant 0 : index
  %head = tensor.extract %x[%c0] : tensor<?xi32>
  %rows = arith.index_cast %head : i32 to index
  %r = tensor.expand_shape %x [[0, 1]] output_shape [%rows, %rows] {target} : tensor<?xi32> into tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

func.func @split_in_a_loop_that_may_not_run(
    %a: tensor<?xf32>, %rows: index, %trips: index, %init: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?xf32>
  %x_init = tensor.empty(%a_dim0) : tensor<?xf32>
  // expected-note @below {{in this producer}}
  %x = linalg.exp ins(%a : tensor<?xf32>) outs(%x_init : tensor<?xf32>) -> tensor<?xf32>
  %start = arith.constant 0 : index
  %step = arith.constant 1 : index
  %r = scf.for %i = %start to %trips step %step iter_args(%last = %init) -> tensor<?x3xf32> {
    %view = tensor.expand_shape %x [[0, 1]] output_shape [%rows, 3] {target}
        : tensor<?xf32> into tensor<?x3xf32>
    scf.yield %view : tensor<?x3xf32>
  }
  return %r : tensor<?x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{dim 0 of operand #0}}
    // expected-error @below {{the new sizes cannot be computed before the op}}
    // expected-error @below {{the op is outside that region}}
    %0:2 = transform.reshape.fuse_by_expansion %target
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @into_lists_no_neighbor(%a: tensor<2x3xf32>) -> tensor<6xf32> {
  // expected-note @below {{this is the target}}
  %flat = tensor.collapse_shape %a [[0, 1]] {target} : tensor<2x3xf32> into tensor<6xf32>
  %x_init = tensor.empty() : tensor<6xf32>
  %x = linalg.exp ins(%flat : tensor<6xf32>) outs(%x_init : tensor<6xf32>) -> tensor<6xf32>
  %r_init = tensor.empty() : tensor<6xf32>
  %r = linalg.negf {chosen} ins(%x : tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    %chosen = transform.structured.match attributes {chosen} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{no consumer of the reshape is among the 'into' ops}}
    %0:2 = transform.reshape.fuse_by_expansion %target into %chosen
        : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @empty_into(%a: tensor<6xf32>) -> tensor<2x3xf32> {
  // expected-note @below {{this is the target}}
  %view = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] {target} : tensor<6xf32> into tensor<2x3xf32>
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.exp ins(%view : tensor<2x3xf32>) outs(%r_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    %absent = transform.structured.match attributes {absent} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{no consumer of the reshape is among the 'into' ops}}
    %0:2 = transform.reshape.fuse_by_collapsing %target into %absent
        : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
