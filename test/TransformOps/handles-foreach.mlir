// transform.foreach keeps raw pointers to the ops of its later iterations. Those may be erased or
// replaced by then.

// RUN: %rewrite %s --transform-interpreter --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @later_reshape_is_erased(
// CHECK: %[[RESULT:.+]] = linalg.sub ins(%arg0, %arg1 :
// CHECK-NEXT: return %[[RESULT]]
func.func @later_reshape_is_erased(%a: tensor<6xf32>, %b: tensor<6xf32>) -> tensor<6xf32> {
  %first = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] {merges} : tensor<6xf32> into tensor<2x3xf32>
  %second = tensor.expand_shape %b [[0, 1]] output_shape [2, 3] {merges} : tensor<6xf32> into tensor<2x3xf32>
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.sub ins(%first, %second : tensor<2x3xf32>, tensor<2x3xf32>)
      outs(%x_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = tensor.collapse_shape %x [[0, 1]] {merges} : tensor<2x3xf32> into tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @later_op_is_replaced(
// CHECK-COUNT-2: linalg.contract{{.*}}{forwarded, visited}{{.*}}-> tensor<2x3x4xf32>
func.func @later_op_is_replaced(%a: tensor<3x2x4xf32>, %b: tensor<4x4xf32>) -> tensor<3x2x4xf32> {
  %x_init = tensor.empty() : tensor<2x3x4xf32>
  %x = linalg.transpose ins(%a : tensor<3x2x4xf32>) outs(%x_init : tensor<2x3x4xf32>) permutation = [1, 0, 2]
  %rows = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %zero = arith.constant 0.0 : f32
  %first_init_empty = tensor.empty() : tensor<6x4xf32>
  %first_init = linalg.fill ins(%zero : f32) outs(%first_init_empty : tensor<6x4xf32>) -> tensor<6x4xf32>
  %first = linalg.matmul {visited} ins(%rows, %b : tensor<6x4xf32>, tensor<4x4xf32>)
      outs(%first_init : tensor<6x4xf32>) -> tensor<6x4xf32>
  %second_init_empty = tensor.empty() : tensor<6x4xf32>
  %second_init = linalg.fill ins(%zero : f32) outs(%second_init_empty : tensor<6x4xf32>) -> tensor<6x4xf32>
  %second = linalg.matmul {visited} ins(%first, %b : tensor<6x4xf32>, tensor<4x4xf32>)
      outs(%second_init : tensor<6x4xf32>) -> tensor<6x4xf32>
  %view = tensor.expand_shape %second [[0, 1], [2]] output_shape [2, 3, 4]
      : tensor<6x4xf32> into tensor<2x3x4xf32>
  %r_init = tensor.empty() : tensor<3x2x4xf32>
  %r = linalg.transpose ins(%view : tensor<2x3x4xf32>) outs(%r_init : tensor<3x2x4xf32>) permutation = [1, 0, 2]
  return %r : tensor<3x2x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %merges = transform.structured.match attributes {merges} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.foreach %merges : !transform.any_op {
    ^bb0(%reshape: !transform.any_op):
      %0:2 = transform.reshape.fuse_by_collapsing %reshape
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    %num_merges = transform.num_associations %merges : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{0 : i64}}
    transform.debug.emit_param_as_remark %num_merges : !transform.param<i64>
    %visited = transform.structured.match attributes {visited} in %root
        : (!transform.any_op) -> !transform.any_op
    %function = transform.get_parent_op %visited {deduplicate} : (!transform.any_op) -> !transform.any_op
    %reshapes = transform.reshape.match_interior %function : (!transform.any_op) -> !transform.any_op
    %all = transform.foreach %visited : !transform.any_op -> !transform.any_op {
    ^bb0(%matmul: !transform.any_op):
      %1:2 = transform.reshape.fuse_by_expansion %reshapes
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %ops, %new = transform.reshape.drop_unit_dims %matmul
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.yield %ops : !transform.any_op
    }
    %num_all = transform.num_associations %all : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{2 : i64}}
    transform.debug.emit_param_as_remark %num_all : !transform.param<i64>
    transform.annotate %all "forwarded" : !transform.any_op
    transform.yield
  }
}
