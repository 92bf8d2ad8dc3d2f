// The targeted ops on extract_slice and insert_slice.

// RUN: %rewrite %s | FileCheck %s

// CHECK-LABEL: func @extract_merges_whole_dims(
// CHECK: tensor.extract_slice{{.*}}[24] [60] [1]{{.*}}: tensor<96xf32> to tensor<60xf32>
func.func @extract_merges_whole_dims(%a: tensor<8x3x4xf32>) -> tensor<5x3x4xf32> {
  %r = tensor.extract_slice %a[2, 0, 0] [5, 3, 4] [1, 1, 1] {collapse} : tensor<8x3x4xf32> to tensor<5x3x4xf32>
  return %r : tensor<5x3x4xf32>
}

// CHECK-LABEL: func @extract_with_a_dynamic_offset(
// CHECK: tensor.extract_slice{{.*}}: tensor<32xf32> to tensor<?xf32>
// shapes: -, 3, 2
func.func @extract_with_a_dynamic_offset(%a: tensor<8x4xf32>, %offset: index, %size: index) -> tensor<?x4xf32> {
  %r = tensor.extract_slice %a[%offset, 0] [%size, 4] [1, 1] {collapse} : tensor<8x4xf32> to tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// CHECK-LABEL: func @strided_dim_stays(
// CHECK: tensor.extract_slice{{.*}}[1, 0] [3, 12] [2, 1]
func.func @strided_dim_stays(%a: tensor<8x3x4xf32>) -> tensor<3x3x4xf32> {
  %r = tensor.extract_slice %a[1, 0, 0] [3, 3, 4] [2, 1, 1] {collapse} : tensor<8x3x4xf32> to tensor<3x3x4xf32>
  return %r : tensor<3x3x4xf32>
}

// CHECK-LABEL: func @extract_splits_a_sliced_dim(
// CHECK: tensor.extract_slice{{.*}}[2, 0, 0] [3, 4, 3] [1, 1, 1]
func.func @extract_splits_a_sliced_dim(%a: tensor<24x3xf32>) -> tensor<12x3xf32> {
  %r = tensor.extract_slice %a[8, 0] [12, 3] [1, 1] {expand} : tensor<24x3xf32> to tensor<12x3xf32>
  return %r : tensor<12x3xf32>
}

// CHECK-LABEL: func @dynamic_offset_is_a_multiple(
// CHECK: tensor.extract_slice{{.*}}: tensor<6x4xf32> to tensor<2x4xf32>
// shapes: -, 2
func.func @dynamic_offset_is_a_multiple(%a: tensor<24xf32>, %i: index) -> tensor<8xf32> {
  %c8 = arith.constant 8 : index
  %offset = arith.muli %i, %c8 : index
  %r = tensor.extract_slice %a[%offset] [8] [1] {expand} : tensor<24xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func @rank_reducing_extract(
// CHECK: %[[RESULT:.+]] = tensor.extract_slice{{.*}}to tensor<12xf32>
// CHECK-NEXT: return %[[RESULT]]
// shapes: -, 2
func.func @rank_reducing_extract(%a: tensor<5x3x4xf32>, %i: index) -> tensor<12xf32> {
  %row = tensor.extract_slice %a[%i, 0, 0] [1, 3, 4] [1, 1, 1] : tensor<5x3x4xf32> to tensor<3x4xf32>
  %r = tensor.collapse_shape %row [[0, 1]] {merges} : tensor<3x4xf32> into tensor<12xf32>
  return %r : tensor<12xf32>
}

// CHECK-LABEL: func @extract_drops_units(
// CHECK: tensor.extract_slice{{.*}}: tensor<8xf32> to tensor<4xf32>
func.func @extract_drops_units(%a: tensor<1x8x1xf32>) -> tensor<1x4x1xf32> {
  %r = tensor.extract_slice %a[0, 2, 0] [1, 4, 1] [1, 1, 1] {drop} : tensor<1x8x1xf32> to tensor<1x4x1xf32>
  return %r : tensor<1x4x1xf32>
}

// CHECK-LABEL: func @unit_slice_of_a_longer_dim(
// CHECK: tensor.extract_slice{{.*}}: tensor<5x4xf32> to
func.func @unit_slice_of_a_longer_dim(%a: tensor<5x1x4xf32>) -> tensor<1x1x4xf32> {
  %r = tensor.extract_slice %a[3, 0, 0] [1, 1, 4] [1, 1, 1] {drop} : tensor<5x1x4xf32> to tensor<1x1x4xf32>
  return %r : tensor<1x1x4xf32>
}

// CHECK-LABEL: func @insert_merges_whole_dims(
// CHECK: tensor.insert_slice{{.*}}: tensor<8xf32> into tensor<32xf32>
// shapes: -, -, 5
func.func @insert_merges_whole_dims(
    %a: tensor<2x4xf32>, %into: tensor<8x4xf32>, %offset: index) -> tensor<8x4xf32> {
  %r = tensor.insert_slice %a into %into[%offset, 0] [2, 4] [1, 1] {collapse}
      : tensor<2x4xf32> into tensor<8x4xf32>
  return %r : tensor<8x4xf32>
}

// CHECK-LABEL: func @insert_splits_a_sliced_dim(
// CHECK: tensor.insert_slice{{.*}}[1, 0] [2, 4] [1, 1]
func.func @insert_splits_a_sliced_dim(%a: tensor<8xf32>, %into: tensor<16xf32>) -> tensor<16xf32> {
  %r = tensor.insert_slice %a into %into[4] [8] [1] {expand} : tensor<8xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

// CHECK-LABEL: func @rank_reducing_insert(
// CHECK: tensor.insert_slice %arg0 into{{.*}}: tensor<3x4xf32> into tensor<5x3x4xf32>
// shapes: -, -, 2
func.func @rank_reducing_insert(%a: tensor<3x4xf32>, %into: tensor<5x12xf32>, %i: index) -> tensor<5x12xf32> {
  %flat = tensor.collapse_shape %a [[0, 1]] {splits} : tensor<3x4xf32> into tensor<12xf32>
  %r = tensor.insert_slice %flat into %into[%i, 0] [1, 12] [1, 1] : tensor<12xf32> into tensor<5x12xf32>
  return %r : tensor<5x12xf32>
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
    %splits = transform.structured.match attributes {splits} in %root
        : (!transform.any_op) -> !transform.any_op
    %4:2 = transform.reshape.fuse_by_expansion %splits
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
