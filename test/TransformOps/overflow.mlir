// Extents whose product does not fit in 64 bits are left alone.

// RUN: %unchanged %s

func.func @product_wraps_to_zero(%a: tensor<4294967296x4294967296xf32>) -> tensor<4294967296x4294967296xf32> {
  %r_init = tensor.empty() : tensor<4294967296x4294967296xf32>
  // expected-note @below {{in this op}}
  %r = linalg.exp {target} ins(%a : tensor<4294967296x4294967296xf32>)
      outs(%r_init : tensor<4294967296x4294967296xf32>) -> tensor<4294967296x4294967296xf32>
  return %r : tensor<4294967296x4294967296xf32>
}

func.func @product_wraps_to_a_negative_number(
    %a: tensor<4294967296x2147483648xf32>) -> tensor<4294967296x2147483648xf32> {
  %r_init = tensor.empty() : tensor<4294967296x2147483648xf32>
  // expected-note @below {{in this op}}
  %r = linalg.exp {target} ins(%a : tensor<4294967296x2147483648xf32>)
      outs(%r_init : tensor<4294967296x2147483648xf32>) -> tensor<4294967296x2147483648xf32>
  return %r : tensor<4294967296x2147483648xf32>
}

func.func @static_part_overflows(
    %a: tensor<4294967296x4294967297x?xf32>) -> tensor<4294967296x4294967297x?xf32> {
  // expected-note @below {{in this op}}
  %r = linalg.exp {target} ins(%a : tensor<4294967296x4294967297x?xf32>)
      outs(%a : tensor<4294967296x4294967297x?xf32>) -> tensor<4294967296x4294967297x?xf32>
  return %r : tensor<4294967296x4294967297x?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{overflows 64 bits}}
    %0:2 = transform.reshape.collapse_dims %target groups = [[0, 1]]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @chain(%a: tensor<?x4294967296x4294967296xf32>) -> tensor<?xf32> {
  %rows = tensor.collapse_shape %a [[0, 1], [2]]
      : tensor<?x4294967296x4294967296xf32> into tensor<?x4294967296xf32>
  // expected-note @below {{in this op}}
  %r = tensor.collapse_shape %rows [[0, 1]] {target} : tensor<?x4294967296xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{too large}}
    %0 = transform.reshape.compose %target : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @cast_hides_the_overflow(%a: tensor<4294967296x4294967296xf32>) -> tensor<?xf32> {
  // expected-note @below {{this is the cast}}
  %hidden = tensor.cast %a : tensor<4294967296x4294967296xf32> to tensor<?x?xf32>
  %r = tensor.collapse_shape %hidden [[0, 1]] {target} : tensor<?x?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{overflows 64 bits}}
    %0:2 = transform.reshape.fold_cast %target : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// The loops fit one by one, and each tensor fits.
func.func @only_the_iteration_space_overflows(
    %a: tensor<4294967296xf32>, %b: tensor<4294967296xf32>) -> tensor<f32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<f32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<f32>) -> tensor<f32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> ()>],
      iterator_types = ["reduction", "reduction"]}
      ins(%a, %b : tensor<4294967296xf32>, tensor<4294967296xf32>) outs(%r_init : tensor<f32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.mulf %lhs, %rhs : f32
    %sum = arith.addf %out, %value : f32
    linalg.yield %sum : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

func.func @graph(%a: tensor<4294967296x?x4294967296xf32>) -> tensor<?x4294967296xf32> {
  %x = linalg.exp ins(%a : tensor<4294967296x?x4294967296xf32>)
      outs(%a : tensor<4294967296x?x4294967296xf32>) -> tensor<4294967296x?x4294967296xf32>
  %flat = tensor.collapse_shape %x [[0, 1], [2]]
      : tensor<4294967296x?x4294967296xf32> into tensor<?x4294967296xf32>
  %r = linalg.negf ins(%flat : tensor<?x4294967296xf32>)
      outs(%flat : tensor<?x4294967296xf32>) -> tensor<?x4294967296xf32>
  return %r : tensor<?x4294967296xf32>
}

func.func @traced_size_overflows(%a: tensor<?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?xf32>
  %x_init = tensor.empty(%a_dim0) : tensor<?xf32>
  %x = linalg.exp ins(%a : tensor<?xf32>) outs(%x_init : tensor<?xf32>) -> tensor<?xf32>
  %length = tensor.dim %a, %c0 : tensor<?xf32>
  %c4611686018427387904 = arith.constant 4611686018427387904 : index
  %large = arith.muli %length, %c4611686018427387904 : index
  %c4 = arith.constant 4 : index
  %larger = arith.muli %large, %c4 : index
  %larger_i64 = arith.index_cast %larger : index to i64
  %length_i64 = arith.index_cast %length : index to i64
  %view_shape = tensor.from_elements %larger_i64, %length_i64 : tensor<2xi64>
  %view = tensor.reshape %x(%view_shape) : (tensor<?xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  %c1 = arith.constant 1 : index
  %view_dim1 = tensor.dim %view, %c1 : tensor<?x?xf32>
  %view_dim0 = tensor.dim %view, %c0 : tensor<?x?xf32>
  %r_init = tensor.empty(%view_dim1, %view_dim0) : tensor<?x?xf32>
  %r = linalg.transpose ins(%view : tensor<?x?xf32>) outs(%r_init : tensor<?x?xf32>) permutation = [1, 0]
  return %r : tensor<?x?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.reshape.propagate %root : (!transform.any_op) -> !transform.any_op
    %1 = transform.reshape.coalesce %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
