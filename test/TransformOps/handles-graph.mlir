// Handles taken before a graph op still hold their ops after it.

// RUN: %rewrite %s --transform-interpreter --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @layer(
// CHECK: linalg.fill {init, was_a_fill}{{.*}}-> tensor<2x3x5xf32>
// CHECK: linalg.contract{{.*}}{produces_the_value, was_a_matmul}
// CHECK: linalg.generic
// CHECK: arith.negf{{.*}}{was_in_a_body}
// CHECK: linalg.reduce
func.func @layer(%a: tensor<3x2x4xf32>, %weights: tensor<4x5xf32>) -> tensor<2x5xf32> {
  %x_init = tensor.empty() : tensor<2x3x4xf32>
  %x = linalg.transpose ins(%a : tensor<3x2x4xf32>) outs(%x_init : tensor<2x3x4xf32>) permutation = [1, 0, 2]
  %rows = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %zero = arith.constant 0.0 : f32
  %zeros_empty = tensor.empty() : tensor<6x5xf32>
  %zeros = linalg.fill {init} ins(%zero : f32) outs(%zeros_empty : tensor<6x5xf32>) -> tensor<6x5xf32>
  %product = linalg.matmul ins(%rows, %weights : tensor<6x4xf32>, tensor<4x5xf32>)
      outs(%zeros : tensor<6x5xf32>) -> tensor<6x5xf32>
  %view = tensor.expand_shape %product [[0, 1], [2]] output_shape [2, 3, 5]
      : tensor<6x5xf32> into tensor<2x3x5xf32>
  %y_init = tensor.empty() : tensor<2x3x5xf32>
  %y = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%view : tensor<2x3x5xf32>) outs(%y_init : tensor<2x3x5xf32>) {
  ^bb0(%in: f32, %out: f32):
    %value = arith.negf %in : f32
    linalg.yield %value : f32
  } -> tensor<2x3x5xf32>
  %r_init_empty = tensor.empty() : tensor<2x5xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2x5xf32>) -> tensor<2x5xf32>
  %r = linalg.reduce { arith.addf } ins(%y : tensor<2x3x5xf32>) outs(%r_init : tensor<2x5xf32>) dimensions = [1]
  return %r : tensor<2x5xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %product = transform.get_result %matmul[0] : (!transform.any_op) -> !transform.any_value
    %body = transform.structured.match ops{["arith.negf"]} in %root : (!transform.any_op) -> !transform.any_op
    %fill = transform.structured.match attributes {init} in %root : (!transform.any_op) -> !transform.any_op
    %reshapes = transform.reshape.match_interior %function : (!transform.any_op) -> !transform.any_op
    %num_reshapes = transform.num_associations %reshapes : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{2 : i64}}
    transform.debug.emit_param_as_remark %num_reshapes : !transform.param<i64>
    %left = transform.reshape.propagate %function : (!transform.any_op) -> !transform.any_op
    %num_left = transform.num_associations %left : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{0 : i64}}
    transform.debug.emit_param_as_remark %num_left : !transform.param<i64>
    %num_reshapes2 = transform.num_associations %reshapes : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{0 : i64}}
    transform.debug.emit_param_as_remark %num_reshapes2 : !transform.param<i64>
    %0 = transform.reshape.coalesce %function : (!transform.any_op) -> !transform.any_op
    %num_function = transform.num_associations %function : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{1 : i64}}
    transform.debug.emit_param_as_remark %num_function : !transform.param<i64>
    transform.annotate %matmul "was_a_matmul" : !transform.any_op
    transform.annotate %body "was_in_a_body" : !transform.any_op
    transform.annotate %fill "was_a_fill" : !transform.any_op
    %producer = transform.get_defining_op %product : (!transform.any_value) -> !transform.any_op
    transform.annotate %producer "produces_the_value" : !transform.any_op
    transform.yield
  }
}
