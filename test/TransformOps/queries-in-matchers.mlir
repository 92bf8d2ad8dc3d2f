// RUN: reshape-opt %s --transform-interpreter | FileCheck %s

!op = !transform.any_op
!number = !transform.param<i64>

// CHECK: linalg.exp {groups = {{\[\[}}0, 1]], sizes = 2 : i64}
// CHECK: linalg.abs ins
func.func @f(%x: tensor<6xf32>, %a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = arith.negf %x : tensor<6xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %2 = linalg.exp ins(%1 : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  %3 = linalg.abs ins(%2 : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %3 : tensor<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @beside_a_reshape(%op: !op {transform.readonly}) -> (!op, !transform.any_param, !number) {
    %sizes = transform.reshape.tile_sizes %op {parallel = 6} : (!op) -> !number
    %groups = transform.reshape.collapsible_dims %op : (!op) -> !transform.any_param
    %reshapes = transform.reshape.match_interior %op : (!op) -> !op
    %count = transform.num_associations %reshapes : (!op) -> !number
    %one = transform.param.constant 1 : i64 -> !number
    transform.match.param.cmpi eq %count, %one : !number
    %loops = transform.num_associations %sizes : (!number) -> !number
    transform.yield %op, %groups, %loops : !op, !transform.any_param, !number
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op, %groups, %loops = transform.collect_matching @beside_a_reshape in %root
        : (!op) -> (!op, !transform.any_param, !number)
    transform.annotate %op "groups" = %groups : !op, !transform.any_param
    transform.annotate %op "sizes" = %loops : !op, !number
    transform.yield
  }
}
