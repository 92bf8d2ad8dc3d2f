// The constant keeps its resource, whose data is not copied.
// RUN: reshape-opt %s --transform-interpreter | FileCheck %s

// CHECK:     arith.constant dense_resource<weights> : tensor<2x1xf32>
// CHECK-NOT: = tensor.expand_shape
// CHECK:     weights: "0x040000000000803F00000040"
// CHECK-NOT: 0x04
func.func @f() -> tensor<2x1xf32> {
  %w = arith.constant dense_resource<weights> : tensor<2xf32>
  %e = tensor.expand_shape %w [[0, 1]] output_shape [2, 1] : tensor<2xf32> into tensor<2x1xf32>
  return %e : tensor<2x1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %e = transform.structured.match ops{["tensor.expand_shape"]} in %root : (!transform.any_op) -> !transform.any_op
    %left = transform.reshape.compose %e : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

{-# dialect_resources: { builtin: { weights: "0x040000000000803F00000040" } } #-}
