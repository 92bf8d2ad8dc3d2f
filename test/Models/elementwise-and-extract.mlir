// The targeted ops on arith and math ops, bitcast and extract.

// RUN: %rewrite %s | FileCheck %s --implicit-check-not=linalg.generic

// CHECK-LABEL: func @arith_keeps_its_flags(
// CHECK: arith.addf{{.*}}fastmath<nnan>{{.*}}: tensor<6xf32>
func.func @arith_keeps_its_flags(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = arith.addf %a, %b fastmath<nnan> {collapse} : tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @math_splits(
// CHECK: math.exp{{.*}}: tensor<2x3x?xf32>
// shapes: 6x2
func.func @math_splits(%a: tensor<6x?xf32>) -> tensor<6x?xf32> {
  %r = math.exp %a {expand} : tensor<6x?xf32>
  return %r : tensor<6x?xf32>
}

// CHECK-LABEL: func @element_types_differ(
// CHECK: arith.cmpf olt{{.*}}: tensor<3xf32>
func.func @element_types_differ(%a: tensor<1x3xf32>, %b: tensor<1x3xf32>) -> tensor<1x3xi1> {
  %r = arith.cmpf olt, %a, %b {drop} : tensor<1x3xf32>
  return %r : tensor<1x3xi1>
}

// CHECK-LABEL: func @scalar_condition_stays(
// CHECK: arith.select %arg0,{{.*}}: tensor<6xf32>
func.func @scalar_condition_stays(%choice: i1, %a: tensor<2x3xf32>, %b: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = arith.select %choice, %a, %b {collapse} : tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @two_results(
// CHECK: arith.mulsi_extended{{.*}}: tensor<6xi32>
func.func @two_results(%a: tensor<2x3xi32>, %b: tensor<2x3xi32>) -> (tensor<2x3xi32>, tensor<2x3xi32>) {
  %low, %high = arith.mulsi_extended %a, %b {collapse} : tensor<2x3xi32>
  return %low, %high : tensor<2x3xi32>, tensor<2x3xi32>
}

// CHECK-LABEL: func @bitcast(
// CHECK: tensor.bitcast{{.*}}: tensor<6xf32> to tensor<6xi32>
func.func @bitcast(%a: tensor<2x3xf32>) -> tensor<2x3xi32> {
  %r = tensor.bitcast %a {collapse} : tensor<2x3xf32> to tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// CHECK-LABEL: func @extract_from_an_expand(
// CHECK-NOT: expand_shape
// CHECK: tensor.extract %arg0[
// shapes: 12, 3, 2
func.func @extract_from_an_expand(%a: tensor<?xf32>, %rows: index, %i: index) -> f32 {
  %view = tensor.expand_shape %a [[0, 1]] output_shape [%rows, 4] {merges} : tensor<?xf32> into tensor<?x4xf32>
  %c1 = arith.constant 1 : index
  %r = tensor.extract %view[%i, %c1] : tensor<?x4xf32>
  return %r : f32
}

// CHECK-LABEL: func @extract_from_a_collapse(
// CHECK-NOT: collapse_shape
// CHECK: tensor.extract %arg0[
// shapes: 3x4, 9
func.func @extract_from_a_collapse(%a: tensor<?x?xf32>, %i: index) -> f32 {
  %flat = tensor.collapse_shape %a [[0, 1]] {splits} : tensor<?x?xf32> into tensor<?xf32>
  %r = tensor.extract %flat[%i] : tensor<?xf32>
  return %r : f32
}

// CHECK-LABEL: func @reshape_moves_through_a_cast(
// CHECK: linalg.exp ins(%arg0 :
func.func @reshape_moves_through_a_cast(%a: tensor<6xf32>) -> tensor<?x3xf32> {
  %view = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] {merges} : tensor<6xf32> into tensor<2x3xf32>
  %hidden = tensor.cast %view : tensor<2x3xf32> to tensor<?x3xf32>
  %r = linalg.exp ins(%hidden : tensor<?x3xf32>) outs(%hidden : tensor<?x3xf32>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %collapse = transform.structured.match attributes {collapse} in %root
        : (!transform.any_op) -> !transform.any_op
    %0:2 = transform.reshape.collapse_dims %collapse
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %expand = transform.structured.match attributes {expand} in %root
        : (!transform.any_op) -> !transform.any_op
    %1:2 = transform.reshape.expand_dim %expand dim = 0 sizes = [2, 3]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %drop = transform.structured.match attributes {drop} in %root : (!transform.any_op) -> !transform.any_op
    %2:2 = transform.reshape.drop_unit_dims %drop
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %merges = transform.structured.match attributes {merges} in %root
        : (!transform.any_op) -> !transform.any_op
    %3:2 = transform.reshape.fuse_by_collapsing %merges
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %splits = transform.structured.match attributes {splits} in %root
        : (!transform.any_op) -> !transform.any_op
    %4:2 = transform.reshape.fuse_by_expansion %splits
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
