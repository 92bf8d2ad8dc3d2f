// No op consumes a handle, and handles follow their payload.

// RUN: %rewrite %s --transform-interpreter --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @matmul_to_contract(
// CHECK: linalg.contract{{.*}}{followed, producer_of_the_value, rewritten, split}
// CHECK: tensor.collapse_shape{{.*}}{new}
func.func @matmul_to_contract(%a: tensor<6x4xf32>, %b: tensor<4x5xf32>) -> tensor<6x5xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<6x5xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<6x5xf32>) -> tensor<6x5xf32>
  // expected-remark @below {{the op's handle}}
  // expected-remark @below {{the value's handle}}
  // expected-note @below {{value handle points to an op result #0}}
  %r = linalg.matmul {split} ins(%a, %b : tensor<6x4xf32>, tensor<4x5xf32>)
      outs(%r_init : tensor<6x5xf32>) -> tensor<6x5xf32>
  return %r : tensor<6x5xf32>
}

// CHECK-LABEL: func @second_result(
// CHECK: %[[RESULTS:.+]] = linalg.generic
// CHECK: tensor.expand_shape{{.*}}{reads_the_value} : tensor<4x6xf32>
func.func @second_result(%a: tensor<2x3x4xf32>) -> (tensor<2x3x4xf32>, tensor<4x2x3xf32>) {
  %r_init = tensor.empty() : tensor<2x3x4xf32>
  %t_init = tensor.empty() : tensor<4x2x3xf32>
  %r, %t = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>,
                       affine_map<(i, j, k) -> (i, j, k)>,
                       affine_map<(i, j, k) -> (k, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : tensor<2x3x4xf32>)
      outs(%r_init, %t_init : tensor<2x3x4xf32>, tensor<4x2x3xf32>) attrs = {merged} {
  ^bb0(%in: f32, %out: f32, %out2: f32):
    %value = arith.negf %in : f32
    %second = arith.maximumf %out2, %in : f32
    linalg.yield %value, %second : f32, f32
  } -> (tensor<2x3x4xf32>, tensor<4x2x3xf32>)
  return %r, %t : tensor<2x3x4xf32>, tensor<4x2x3xf32>
}

// CHECK-LABEL: func @erased_reshape_drops_out(
// CHECK-NOT: erased
// CHECK: return
func.func @erased_reshape_drops_out(%a: tensor<6xf32>) -> tensor<2x3xf32> {
  %view = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] {erased} : tensor<6xf32> into tensor<2x3xf32>
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.exp ins(%view : tensor<2x3xf32>) outs(%r_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @nothing_to_do(
// CHECK: linalg.exp {flat, rewritten}
func.func @nothing_to_do(%a: tensor<6xf32>) -> tensor<6xf32> {
  %r_init = tensor.empty() : tensor<6xf32>
  %r = linalg.exp {flat} ins(%a : tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %split = transform.structured.match attributes {split} in %root : (!transform.any_op) -> !transform.any_op
    %product = transform.get_result %split[0] : (!transform.any_op) -> !transform.any_value
    %contract, %views = transform.reshape.expand_dim %split dim = 0 sizes = [2, 3]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.annotate %split "followed" : !transform.any_op
    transform.annotate %contract "rewritten" : !transform.any_op
    transform.annotate %views "new" : !transform.any_op
    %num_views = transform.num_associations %views : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{2 : i64}}
    transform.debug.emit_param_as_remark %num_views : !transform.param<i64>
    %producer = transform.get_defining_op %product : (!transform.any_value) -> !transform.any_op
    transform.annotate %producer "producer_of_the_value" : !transform.any_op
    transform.debug.emit_remark_at %split, "the op's handle" : !transform.any_op
    transform.debug.emit_remark_at %product, "the value's handle" : !transform.any_value
    %merged = transform.structured.match attributes {merged} in %root
        : (!transform.any_op) -> !transform.any_op
    %second = transform.get_result %merged[1] : (!transform.any_op) -> !transform.any_value
    %0:2 = transform.reshape.collapse_dims %merged
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %readers = transform.get_consumers_of_result %merged[1] : (!transform.any_op) -> !transform.any_op
    transform.annotate %readers "reads_the_value" : !transform.any_op
    %num_second = transform.num_associations %second : (!transform.any_value) -> !transform.param<i64>
    // expected-remark @below {{1 : i64}}
    transform.debug.emit_param_as_remark %num_second : !transform.param<i64>
    %erased = transform.structured.match attributes {erased} in %root
        : (!transform.any_op) -> !transform.any_op
    %view = transform.get_result %erased[0] : (!transform.any_op) -> !transform.any_value
    %1:2 = transform.reshape.fuse_by_collapsing %erased
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %num_erased = transform.num_associations %erased : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{0 : i64}}
    transform.debug.emit_param_as_remark %num_erased : !transform.param<i64>
    %num_view = transform.num_associations %view : (!transform.any_value) -> !transform.param<i64>
    // expected-remark @below {{0 : i64}}
    transform.debug.emit_param_as_remark %num_view : !transform.param<i64>
    %flat = transform.structured.match attributes {flat} in %root : (!transform.any_op) -> !transform.any_op
    %same, %none = transform.reshape.collapse_dims %flat
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.annotate %same "rewritten" : !transform.any_op
    %num_none = transform.num_associations %none : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{0 : i64}}
    transform.debug.emit_param_as_remark %num_none : !transform.param<i64>
    transform.yield
  }
}
