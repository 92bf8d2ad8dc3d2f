// A reshape is interior when a compute op lies both above and below it.

// RUN: %unchanged %s

func.func @between_compute_ops(%a: tensor<6xf32>) -> tensor<2x3xf32> {
  %x_init = tensor.empty() : tensor<6xf32>
  %x = linalg.exp ins(%a : tensor<6xf32>) outs(%x_init : tensor<6xf32>) -> tensor<6xf32>
  // expected-remark @below {{interior}}
  %view = tensor.expand_shape %x [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.negf ins(%view : tensor<2x3xf32>) outs(%r_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

func.func @on_an_argument(%a: tensor<6xf32>) -> tensor<2x3xf32> {
  %view = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.negf ins(%view : tensor<2x3xf32>) outs(%r_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

func.func @on_a_returned_value(%a: tensor<6xf32>) -> tensor<2x3xf32> {
  %x_init = tensor.empty() : tensor<6xf32>
  %x = linalg.exp ins(%a : tensor<6xf32>) outs(%x_init : tensor<6xf32>) -> tensor<6xf32>
  %r = tensor.expand_shape %x [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

func.func @on_a_constant_and_an_empty_tensor() -> tensor<2x1xf32> {
  %k = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %view = tensor.expand_shape %k [[0, 1]] output_shape [2, 1] : tensor<2xf32> into tensor<2x1xf32>
  %flat = tensor.empty() : tensor<2xf32>
  %init = tensor.expand_shape %flat [[0, 1]] output_shape [2, 1] : tensor<2xf32> into tensor<2x1xf32>
  %r = linalg.negf ins(%view : tensor<2x1xf32>) outs(%init : tensor<2x1xf32>) -> tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}

func.func @on_a_fill() -> tensor<2x3xf32> {
  %zero = arith.constant 0.0 : f32
  %zeros_empty = tensor.empty() : tensor<6xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%zeros_empty : tensor<6xf32>) -> tensor<6xf32>
  // expected-remark @below {{interior}}
  %view = tensor.expand_shape %zeros [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.negf ins(%view : tensor<2x3xf32>) outs(%r_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

func.func @through_reshapes_and_casts(%a: tensor<6x4xf32>) -> tensor<4x6xf32> {
  %x_init = tensor.empty() : tensor<6x4xf32>
  %x = linalg.exp ins(%a : tensor<6x4xf32>) outs(%x_init : tensor<6x4xf32>) -> tensor<6x4xf32>
  %hidden = tensor.cast %x : tensor<6x4xf32> to tensor<?x4xf32>
  // expected-remark @below {{interior}}
  %flat = tensor.collapse_shape %hidden [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %known = tensor.cast %flat : tensor<?xf32> to tensor<24xf32>
  %view_shape = arith.constant dense<[4, 6]> : tensor<2xi64>
  // expected-remark @below {{interior}}
  %view = tensor.reshape %known(%view_shape) : (tensor<24xf32>, tensor<2xi64>) -> tensor<4x6xf32>
  %r_init = tensor.empty() : tensor<4x6xf32>
  %r = linalg.negf ins(%view : tensor<4x6xf32>) outs(%r_init : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}

func.func @only_read_by_dim(%a: tensor<?x4xf32>) -> index {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x4xf32>
  %x_init = tensor.empty(%a_dim0) : tensor<?x4xf32>
  %x = linalg.exp ins(%a : tensor<?x4xf32>) outs(%x_init : tensor<?x4xf32>) -> tensor<?x4xf32>
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %r = tensor.dim %flat, %c0 : tensor<?xf32>
  return %r : index
}

func.func @one_of_several_users_computes(%a: tensor<6xf32>) -> (tensor<2x3xf32>, tensor<2x3x1xf32>) {
  %x_init = tensor.empty() : tensor<6xf32>
  %x = linalg.exp ins(%a : tensor<6xf32>) outs(%x_init : tensor<6xf32>) -> tensor<6xf32>
  // expected-remark @below {{interior}}
  %view = tensor.expand_shape %x [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %returned = tensor.expand_shape %view [[0], [1, 2]] output_shape [2, 3, 1]
      : tensor<2x3xf32> into tensor<2x3x1xf32>
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.negf ins(%view : tensor<2x3xf32>) outs(%r_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r, %returned : tensor<2x3xf32>, tensor<2x3x1xf32>
}

func.func @slices_and_extracts_compute(%a: tensor<8xf32>) -> f32 {
  %part = tensor.extract_slice %a[1] [6] [1] : tensor<8xf32> to tensor<6xf32>
  // expected-remark @below {{interior}}
  %view = tensor.expand_shape %part [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %c1 = arith.constant 1 : index
  %r = tensor.extract %view[%c1, %c1] : tensor<2x3xf32>
  return %r : f32
}

func.func @memref(%a: memref<6xf32>) {
  linalg.exp ins(%a : memref<6xf32>) outs(%a : memref<6xf32>)
  %view = memref.expand_shape %a [[0, 1]] output_shape [2, 3] : memref<6xf32> into memref<2x3xf32>
  linalg.negf ins(%view : memref<2x3xf32>) outs(%view : memref<2x3xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %interior = transform.reshape.match_interior %root : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %interior, "interior" : !transform.any_op
    %num_interior = transform.num_associations %interior : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{6 : i64}}
    transform.debug.emit_param_as_remark %num_interior : !transform.param<i64>
    %functions = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %nested = transform.merge_handles %root, %functions, %root : !transform.any_op
    %once = transform.reshape.match_interior %nested : (!transform.any_op) -> !transform.any_op
    %num_once = transform.num_associations %once : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{6 : i64}}
    transform.debug.emit_param_as_remark %num_once : !transform.param<i64>
    transform.yield
  }
}

// -----

func.func @scope_of_compute_ops(%a: tensor<6xf32>) -> tensor<6xf32> {
  %x_init = tensor.empty() : tensor<6xf32>
  %x = linalg.exp ins(%a : tensor<6xf32>) outs(%x_init : tensor<6xf32>) -> tensor<6xf32>
  // expected-remark @below {{next to the op}}
  %view = tensor.expand_shape %x [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %y_init = tensor.empty() : tensor<2x3xf32>
  %y = linalg.negf {scope} ins(%view : tensor<2x3xf32>) outs(%y_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %z_init = tensor.empty() : tensor<2x3xf32>
  %z = linalg.tanh ins(%y : tensor<2x3xf32>) outs(%z_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %flat = tensor.collapse_shape %z [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %r_init = tensor.empty() : tensor<6xf32>
  %r = linalg.abs ins(%flat : tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %scope = transform.structured.match attributes {scope} in %root : (!transform.any_op) -> !transform.any_op
    %interior = transform.reshape.match_interior %scope : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %interior, "next to the op" : !transform.any_op
    transform.yield
  }
}
