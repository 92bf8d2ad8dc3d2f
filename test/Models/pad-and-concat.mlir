// The targeted ops on pad and concat.

// RUN: %rewrite %s | FileCheck %s

// CHECK-LABEL: func @padded_dim_leads_its_group(
// CHECK: tensor.pad{{.*}}low[12] high[24]
func.func @padded_dim_leads_its_group(%a: tensor<2x3x4xf32>) -> tensor<5x3x4xf32> {
  %zero = arith.constant 0.0 : f32
  %r = tensor.pad %a low[1, 0, 0] high[2, 0, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %zero : f32
  } {collapse} : tensor<2x3x4xf32> to tensor<5x3x4xf32>
  return %r : tensor<5x3x4xf32>
}

// CHECK-LABEL: func @dynamic_padding(
// CHECK: tensor.pad{{.*}}high[4]
// shapes: 2x4, 3
func.func @dynamic_padding(%a: tensor<?x4xf32>, %rows: index) -> tensor<?x4xf32> {
  %zero = arith.constant 0.0 : f32
  %r = tensor.pad %a low[%rows, 0] high[1, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %zero : f32
  } {collapse} : tensor<?x4xf32> to tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// CHECK-LABEL: func @padded_dim_splits(
// CHECK: tensor.pad{{.*}}low[1, 0, 1] high[2, 0, 0]
func.func @padded_dim_splits(%a: tensor<8x3xf32>) -> tensor<20x4xf32> {
  %zero = arith.constant 0.0 : f32
  %r = tensor.pad %a low[4, 1] high[8, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %zero : f32
  } {expand} : tensor<8x3xf32> to tensor<20x4xf32>
  return %r : tensor<20x4xf32>
}

// CHECK-LABEL: func @padded_unit_dim_stays(
// CHECK: tensor.pad{{.*}}low[1, 0] high[1, 0]
func.func @padded_unit_dim_stays(%a: tensor<1x1x3xf32>) -> tensor<1x3x3xf32> {
  %zero = arith.constant 0.0 : f32
  %r = tensor.pad %a low[0, 1, 0] high[0, 1, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %zero : f32
  } {drop} : tensor<1x1x3xf32> to tensor<1x3x3xf32>
  return %r : tensor<1x3x3xf32>
}

// CHECK-LABEL: func @padding_value_keeps_its_index(
// CHECK: tensor.pad{{.*}}nofold low[0, 1] high[0, 2]
func.func @padding_value_keeps_its_index(%a: tensor<2x3x4xindex>) -> tensor<2x3x7xindex> {
  %r = tensor.pad %a nofold low[0, 0, 1] high[0, 0, 2] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %k : index
  } {collapse} : tensor<2x3x4xindex> to tensor<2x3x7xindex>
  return %r : tensor<2x3x7xindex>
}

// CHECK-LABEL: func @concatenated_dim_leads_its_group(
// CHECK: tensor.concat dim(1){{.*}}(tensor<6x4xf32>, tensor<6x?xf32>, tensor<6x4xf32>)
// shapes: -, 2x3x2x4
func.func @concatenated_dim_leads_its_group(
    %a: tensor<2x3x1x4xf32>, %b: tensor<2x3x?x4xf32>) -> tensor<2x3x?x4xf32> {
  %r = tensor.concat dim(2) %a, %b, %a {collapse}
      : (tensor<2x3x1x4xf32>, tensor<2x3x?x4xf32>, tensor<2x3x1x4xf32>) -> tensor<2x3x?x4xf32>
  return %r : tensor<2x3x?x4xf32>
}

// CHECK-LABEL: func @concatenated_dim_splits(
// CHECK: tensor.concat dim(0){{.*}}(tensor<1x4x3xf32>, tensor<2x4x3xf32>)
func.func @concatenated_dim_splits(%a: tensor<4x3xf32>, %b: tensor<8x3xf32>) -> tensor<12x3xf32> {
  %r = tensor.concat dim(0) %a, %b {expand} : (tensor<4x3xf32>, tensor<8x3xf32>) -> tensor<12x3xf32>
  return %r : tensor<12x3xf32>
}

// CHECK-LABEL: func @concat_drops_units(
// CHECK: tensor.concat dim(0){{.*}}(tensor<1x3xf32>, tensor<1x3xf32>)
func.func @concat_drops_units(%a: tensor<1x1x3xf32>, %b: tensor<1x1x3xf32>) -> tensor<1x2x3xf32> {
  %r = tensor.concat dim(1) %a, %b {drop} : (tensor<1x1x3xf32>, tensor<1x1x3xf32>) -> tensor<1x2x3xf32>
  return %r : tensor<1x2x3xf32>
}

// CHECK-LABEL: func @concat_of_one_operand(
// CHECK: tensor.concat
func.func @concat_of_one_operand(%a: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %r = tensor.concat dim(0) %a {drop} : (tensor<1x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// CHECK-LABEL: func @reshape_moves_through_a_pad(
// CHECK: tensor.pad %arg0 low[0, 1] high[0, 1]
func.func @reshape_moves_through_a_pad(%a: tensor<6x4xf32>) -> tensor<2x3x6xf32> {
  %view = tensor.expand_shape %a [[0, 1], [2]] output_shape [2, 3, 4] {merges}
      : tensor<6x4xf32> into tensor<2x3x4xf32>
  %zero = arith.constant 0.0 : f32
  %r = tensor.pad %view low[0, 0, 1] high[0, 0, 1] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %zero : f32
  } : tensor<2x3x4xf32> to tensor<2x3x6xf32>
  return %r : tensor<2x3x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %collapse = transform.structured.match attributes {collapse} in %root
        : (!transform.any_op) -> !transform.any_op
    %0:2 = transform.reshape.collapse_dims %collapse
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %expand = transform.structured.match attributes {expand} in %root
        : (!transform.any_op) -> !transform.any_op
    %1:2 = transform.reshape.expand_dim %expand dim = 0 sizes = [-1, 4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %drop = transform.structured.match attributes {drop} in %root : (!transform.any_op) -> !transform.any_op
    %2:2 = transform.reshape.drop_unit_dims %drop
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %merges = transform.structured.match attributes {merges} in %root
        : (!transform.any_op) -> !transform.any_op
    %3:2 = transform.reshape.fuse_by_collapsing %merges
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
