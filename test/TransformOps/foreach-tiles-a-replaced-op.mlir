// The first trip turns both matmuls into contractions. Both must be tiled.
// RUN: reshape-opt %s --transform-interpreter | FileCheck %s
// CHECK-COUNT-2: scf.for
func.func @f(%x: tensor<2x3x4xf32>, %w: tensor<4x4xf32>, %z: tensor<6x4xf32>) -> (tensor<6x4xf32>, tensor<6x4xf32>) {
  %rows = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %q = linalg.matmul ins(%rows, %w : tensor<6x4xf32>, tensor<4x4xf32>) outs(%z : tensor<6x4xf32>) -> tensor<6x4xf32>
  %k = linalg.matmul ins(%rows, %w : tensor<6x4xf32>, tensor<4x4xf32>) outs(%z : tensor<6x4xf32>) -> tensor<6x4xf32>
  return %q, %k : tensor<6x4xf32>, tensor<6x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %rows = transform.structured.match ops{["tensor.collapse_shape"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.foreach %matmuls : !transform.any_op {
    ^bb0(%matmul: !transform.any_op):
      %0:2 = transform.reshape.fuse_by_expansion %rows : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %1:2 = transform.structured.tile_using_for %matmul tile_sizes [1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    }
    transform.yield
  }
}
