// collapsible_dims gives a param that collapse_dims takes.

// RUN: %rewrite %s --transform-interpreter --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @elementwise(
// CHECK: linalg.exp{{.*}}-> tensor<24xf32>
func.func @elementwise(%a: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %r_init = tensor.empty() : tensor<2x3x4xf32>
  // expected-remark @below {{[[0, 1, 2]]}}
  %r = linalg.exp {target} ins(%a : tensor<2x3x4xf32>) outs(%r_init : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// CHECK-LABEL: func @lone_loop_is_not_listed(
// CHECK: linalg.reduce{{.*}}: tensor<2x12xf32>)
func.func @lone_loop_is_not_listed(%a: tensor<2x3x4xf32>) -> tensor<2xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<2xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2xf32>) -> tensor<2xf32>
  // expected-remark @below {{[[1, 2]]}}
  %r = linalg.reduce { arith.addf } ins(%a : tensor<2x3x4xf32>)
      outs(%r_init : tensor<2xf32>) dimensions = [1, 2] {target}
  return %r : tensor<2xf32>
}

// CHECK-LABEL: func @nothing_can_merge(
// CHECK: linalg.transpose ins(%arg0 :
func.func @nothing_can_merge(%a: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %r_init = tensor.empty() : tensor<3x2xf32>
  // expected-remark @below {{[]}}
  %r = linalg.transpose ins(%a : tensor<2x3xf32>) outs(%r_init : tensor<3x2xf32>) permutation = [1, 0] {target}
  return %r : tensor<3x2xf32>
}

// CHECK-LABEL: func @loops_without_consecutive_numbers(
// CHECK: linalg.generic{{.*}}: tensor<8x15xf32>)
func.func @loops_without_consecutive_numbers(%a: tensor<2x4x5x3xf32>) -> tensor<5x3x2x4xf32> {
  %r_init = tensor.empty() : tensor<5x3x2x4xf32>
  // expected-remark @below {{[[0, 2], [3, 1]]}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, k, l, j)>, affine_map<(i, j, k, l) -> (l, j, i, k)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%a : tensor<2x4x5x3xf32>) outs(%r_init : tensor<5x3x2x4xf32>) attrs = {target} {
  ^bb0(%in: f32, %out: f32):
    %value = arith.negf %in : f32
    linalg.yield %value : f32
  } -> tensor<5x3x2x4xf32>
  return %r : tensor<5x3x2x4xf32>
}

// CHECK-LABEL: func @gaps_in_a_memref(
// CHECK: linalg.fill{{.*}}memref<2x12xf32,
func.func @gaps_in_a_memref(%a: memref<2x3x4xf32, strided<[20, 4, 1]>>) {
  %zero = arith.constant 0.0 : f32
  // expected-remark @below {{[[1, 2]]}}
  linalg.fill {target} ins(%zero : f32) outs(%a : memref<2x3x4xf32, strided<[20, 4, 1]>>)
  return
}

// CHECK-LABEL: func @no_named_form(
// CHECK: linalg.pooling_nchw_max
func.func @no_named_form(%image: tensor<2x3x5x5xf32>, %window: tensor<2x2xf32>) -> tensor<2x3x4x4xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<2x3x4x4xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2x3x4x4xf32>) -> tensor<2x3x4x4xf32>
  // expected-remark @below {{[]}}
  %r = linalg.pooling_nchw_max {target} ins(%image, %window : tensor<2x3x5x5xf32>, tensor<2x2xf32>)
      outs(%r_init : tensor<2x3x4x4xf32>) -> tensor<2x3x4x4xf32>
  return %r : tensor<2x3x4x4xf32>
}

// CHECK-LABEL: func @one_value_for_all(
// CHECK: linalg.exp{{.*}}-> tensor<6x4xf32>
// CHECK: linalg.negf{{.*}}-> tensor<6x4xf32>
func.func @one_value_for_all(%a: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %x_init = tensor.empty() : tensor<2x3x4xf32>
  %x = linalg.exp {shared} ins(%a : tensor<2x3x4xf32>) outs(%x_init : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %r_init = tensor.empty() : tensor<2x3x4xf32>
  %r = linalg.negf {shared} ins(%x : tensor<2x3x4xf32>) outs(%r_init : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    %groups = transform.reshape.collapsible_dims %target : (!transform.any_op) -> !transform.any_param
    transform.debug.emit_param_as_remark %groups at %target : !transform.any_param, !transform.any_op
    %0:2 = transform.reshape.collapse_dims %target groups = %groups
        : (!transform.any_op, !transform.any_param) -> (!transform.any_op, !transform.any_op)
    %leading = transform.param.constant [[0, 1]] -> !transform.any_param
    %shared = transform.structured.match attributes {shared} in %root
        : (!transform.any_op) -> !transform.any_op
    %1:2 = transform.reshape.collapse_dims %shared groups = %leading
        : (!transform.any_op, !transform.any_param) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
