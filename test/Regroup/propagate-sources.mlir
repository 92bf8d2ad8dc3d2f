// Sources that are made again or turn out to be static, and barriers beside them.

// RUN: reshape-opt %s --transform-interpreter | FileCheck %s

// CHECK-LABEL: func @complex_splat(
// CHECK-NEXT: arith.constant dense<({{.*}})> : tensor<2x3xcomplex<f32>>
// CHECK-NEXT: return
func.func @complex_splat() -> tensor<2x3xcomplex<f32>> {
  %splat = arith.constant dense<(1.0, 2.0)> : tensor<6xcomplex<f32>>
  %r = tensor.expand_shape %splat [[0, 1]] output_shape [2, 3]
      : tensor<6xcomplex<f32>> into tensor<2x3xcomplex<f32>>
  return %r : tensor<2x3xcomplex<f32>>
}

// The fill is not made again: it still writes to what the barrier gives.
// CHECK-LABEL: func @fill_of_a_barrier(
// CHECK: %[[X:.+]] = linalg.exp {barrier}
// CHECK: linalg.fill{{.*}}outs(%[[X]] :
func.func @fill_of_a_barrier(%a: tensor<6xf32>, %value: f32) -> tensor<2x3xf32> {
  %x = linalg.exp {barrier} ins(%a : tensor<6xf32>) outs(%a : tensor<6xf32>) -> tensor<6xf32>
  %filled = linalg.fill ins(%value : f32) outs(%x : tensor<6xf32>) -> tensor<6xf32>
  %r = tensor.expand_shape %filled [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// The verifier wants the second pad's result as static as its source.
// CHECK-LABEL: func @pad_of_a_source_that_is_cast_elsewhere(
// CHECK: tensor<5x2x3xf32> to tensor<7x2x3xf32>
func.func @pad_of_a_source_that_is_cast_elsewhere(%a: tensor<?x6xf32>, %n: index)
    -> (tensor<2x3x?xf32>, tensor<5x6xf32>) {
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %p = tensor.pad %a low[0, 0] high[%n, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<?x6xf32> to tensor<?x6xf32>
  %five = tensor.cast %p : tensor<?x6xf32> to tensor<5x6xf32>
  %q = tensor.pad %p low[0, 0] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<?x6xf32> to tensor<?x6xf32>
  %seven = tensor.dim %q, %c0 : tensor<?x6xf32>
  %view = tensor.expand_shape %q [[0], [1, 2]] output_shape [%seven, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
  %init = tensor.empty(%seven) : tensor<2x3x?xf32>
  %r = linalg.transpose ins(%view : tensor<?x2x3xf32>) outs(%init : tensor<2x3x?xf32>) permutation = [1, 2, 0]
  return %r, %five : tensor<2x3x?xf32>, tensor<5x6xf32>
}

// CHECK-LABEL: func @dim_in_a_barrier_keeps_its_view(
// CHECK: %[[RESULT:.+]] = math.exp %{{.*}} : tensor<?x4xf32>
// CHECK: %[[VIEW:.+]] = tensor.collapse_shape %[[RESULT]]
// CHECK: tensor.dim {barrier} %[[VIEW]]
func.func @dim_in_a_barrier_keeps_its_view(%a: tensor<?xf32>, %n: index) -> (tensor<?x4xf32>, index) {
  %c0 = arith.constant 0 : index
  %x = math.exp %a : tensor<?xf32>
  %size = tensor.dim {barrier} %x, %c0 : tensor<?xf32>
  %view = tensor.expand_shape %x [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  %r = math.tanh %view : tensor<?x4xf32>
  return %r, %size : tensor<?x4xf32>, index
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %barrier = transform.structured.match attributes {barrier} in %root : (!transform.any_op) -> !transform.any_op
    %left = transform.reshape.propagate %root barriers %barrier
        : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield
  }
}
