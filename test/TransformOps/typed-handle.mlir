// A live handle's type stays true.
// RUN: %rewrite %s | FileCheck %s
// CHECK-COUNT-2: linalg.matmul ins
func.func @f(%x: tensor<2x3x4xf32>, %w: tensor<4x4xf32>, %z: tensor<6x4xf32>) -> (tensor<2x3x4xf32>, tensor<6x4xf32>) {
  %rows = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %q = linalg.matmul ins(%rows, %w : tensor<6x4xf32>, tensor<4x4xf32>) outs(%z : tensor<6x4xf32>) -> tensor<6x4xf32>
  %k = linalg.matmul ins(%rows, %w : tensor<6x4xf32>, tensor<4x4xf32>) outs(%z : tensor<6x4xf32>) -> tensor<6x4xf32>
  %e = tensor.expand_shape %q [[0, 1], [2]] output_shape [2, 3, 4] : tensor<6x4xf32> into tensor<2x3x4xf32>
  %r = linalg.softmax dimension(1) ins(%e : tensor<2x3x4xf32>) outs(%x : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %r, %k : tensor<2x3x4xf32>, tensor<6x4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %m = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !transform.op<"linalg.matmul">
    %left = transform.reshape.propagate %root : (!op) -> !op
    transform.foreach %m : !transform.op<"linalg.matmul"> {
    ^bb0(%one: !transform.op<"linalg.matmul">):
    }
    transform.yield
  }
}
