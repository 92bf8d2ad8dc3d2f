// What a rewrite means for the ops and types around its target.

// RUN: %rewrite %s | FileCheck %s

// A bare loop as the subscript would claim both elements of the dim.
// CHECK-LABEL: func @window_of_unit_loops(
// CHECK: linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, 0)>,
func.func @window_of_unit_loops(%a: tensor<3x2xf32>, %w: tensor<1xf32>, %init: tensor<3x1xf32>) -> tensor<3x1xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(n, i, k) -> (n, i * 2 + k)>, affine_map<(n, i, k) -> (k)>,
                       affine_map<(n, i, k) -> (n, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %w : tensor<3x2xf32>, tensor<1xf32>) outs(%init : tensor<3x1xf32>) attrs = {drop} {
  ^bb0(%in: f32, %weight: f32, %out: f32):
    %value = arith.addf %in, %out : f32
    linalg.yield %value : f32
  } -> tensor<3x1xf32>
  return %r : tensor<3x1xf32>
}

// CHECK-LABEL: func @pairs_cancel_outwards(
// CHECK-NEXT: return %arg0
func.func @pairs_cancel_outwards(%a: tensor<24xf32>) -> tensor<24xf32> {
  %rows = tensor.expand_shape %a [[0, 1]] output_shape [6, 4] : tensor<24xf32> into tensor<6x4xf32>
  %fine = tensor.expand_shape %rows [[0, 1], [2]] output_shape [2, 3, 4] : tensor<6x4xf32> into tensor<2x3x4xf32>
  %same = tensor.cast %fine : tensor<2x3x4xf32> to tensor<2x3x4xf32>
  %back = tensor.collapse_shape %same [[0, 1], [2]] {fold} : tensor<2x3x4xf32> into tensor<6x4xf32>
  %flat = tensor.collapse_shape %back [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  return %flat : tensor<24xf32>
}

// The root has gaps for all that its type shows, but the chain has the view.
// CHECK-LABEL: func @strided_view_is_reused(
// CHECK: %[[FLAT:.+]] = memref.collapse_shape %arg0
// CHECK-NOT: memref.expand_shape
// CHECK: linalg.fill{{.*}}outs(%[[FLAT]] :
// shapes: 2x3
func.func @strided_view_is_reused(%a: memref<2x?xf32, strided<[?, 1]>>) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %flat = memref.collapse_shape %a [[0, 1]] : memref<2x?xf32, strided<[?, 1]>> into memref<?xf32, strided<[?]>>
  %n = memref.dim %flat, %c0 : memref<?xf32, strided<[?]>>
  %column = memref.expand_shape %flat [[0, 1]] output_shape [%n, 1]
      : memref<?xf32, strided<[?]>> into memref<?x1xf32, strided<[?, ?]>>
  linalg.fill {drop} ins(%one : f32) outs(%column : memref<?x1xf32, strided<[?, ?]>>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %drop = transform.structured.match attributes {drop} in %root : (!transform.any_op) -> !transform.any_op
    %0:2 = transform.reshape.drop_unit_dims %drop dims = [1]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %fold = transform.structured.match attributes {fold} in %root : (!transform.any_op) -> !transform.any_op
    %1:2 = transform.reshape.fold_cast %fold : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
