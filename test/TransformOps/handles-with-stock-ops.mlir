// Stock ops take the handles that our ops kept up to date, and the other way round.

// RUN: %rewrite %s | FileCheck %s --implicit-check-not=linalg.generic

// CHECK-LABEL: func @layer(
// CHECK: linalg.transpose
// CHECK-NOT: _shape
// CHECK: scf.for
// CHECK-NOT: _shape
// CHECK: linalg.{{matmul|contract}}{{.*}}-> tensor<3x4xf32>
// CHECK-NOT: _shape
// CHECK: return
func.func @layer(%a: tensor<3x2x4xf32>, %weights: tensor<4x4xf32>) -> tensor<3x2x4xf32> {
  %x_init = tensor.empty() : tensor<2x3x4xf32>
  %x = linalg.transpose ins(%a : tensor<3x2x4xf32>) outs(%x_init : tensor<2x3x4xf32>) permutation = [1, 0, 2]
  %rows = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %zero = arith.constant 0.0 : f32
  %product_init_empty = tensor.empty() : tensor<6x4xf32>
  %product_init = linalg.fill ins(%zero : f32) outs(%product_init_empty : tensor<6x4xf32>) -> tensor<6x4xf32>
  %product = linalg.matmul ins(%rows, %weights : tensor<6x4xf32>, tensor<4x4xf32>)
      outs(%product_init : tensor<6x4xf32>) -> tensor<6x4xf32>
  %view = tensor.expand_shape %product [[0, 1], [2]] output_shape [2, 3, 4]
      : tensor<6x4xf32> into tensor<2x3x4xf32>
  %r_init = tensor.empty() : tensor<3x2x4xf32>
  %r = linalg.transpose ins(%view : tensor<2x3x4xf32>) outs(%r_init : tensor<3x2x4xf32>) permutation = [1, 0, 2]
  return %r : tensor<3x2x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    // The first region fails, and takes the copy that it rewrote with it.
    %kept = transform.alternatives %function : !transform.any_op -> !transform.any_op {
    ^bb0(%copy: !transform.any_op):
      %0 = transform.reshape.propagate %copy : (!transform.any_op) -> !transform.any_op
      %1 = transform.reshape.compose %copy : (!transform.any_op) -> !transform.any_op
      transform.yield %copy : !transform.any_op
    }, {
    ^bb0(%copy: !transform.any_op):
      transform.yield %copy : !transform.any_op
    }
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %2 = transform.reshape.propagate %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_for %matmul tile_sizes [1]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %3:2 = transform.reshape.drop_unit_dims %tile {via_slices}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %4 = transform.reshape.propagate %loop : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
