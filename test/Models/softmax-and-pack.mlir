// The targeted ops on softmax and on the outer dims of pack and unpack.

// RUN: %rewrite %s | FileCheck %s --implicit-check-not=linalg.generic

// CHECK-LABEL: func @softmax_merges_around_its_dim(
// CHECK: linalg.softmax{{.*}}dimension(1){{.*}}: tensor<6x4x10xf32>)
func.func @softmax_merges_around_its_dim(%a: tensor<2x3x4x5x2xf32>) -> tensor<2x3x4x5x2xf32> {
  %r_init = tensor.empty() : tensor<2x3x4x5x2xf32>
  %r = linalg.softmax {collapse} dimension(2) ins(%a : tensor<2x3x4x5x2xf32>)
      outs(%r_init : tensor<2x3x4x5x2xf32>) -> tensor<2x3x4x5x2xf32>
  return %r : tensor<2x3x4x5x2xf32>
}

// CHECK-LABEL: func @softmax_splits(
// CHECK: linalg.softmax{{.*}}dimension(2){{.*}}: tensor<2x3x?xf32>)
// shapes: 6x5
func.func @softmax_splits(%a: tensor<6x?xf32>) -> tensor<6x?xf32> {
  %c1 = arith.constant 1 : index
  %a_dim1 = tensor.dim %a, %c1 : tensor<6x?xf32>
  %r_init = tensor.empty(%a_dim1) : tensor<6x?xf32>
  %r = linalg.softmax {expand} dimension(1) ins(%a : tensor<6x?xf32>)
      outs(%r_init : tensor<6x?xf32>) -> tensor<6x?xf32>
  return %r : tensor<6x?xf32>
}

// CHECK-LABEL: func @softmax_keeps_its_unit_dim(
// CHECK: linalg.softmax{{.*}}dimension(1){{.*}}: tensor<3x1xf32>)
func.func @softmax_keeps_its_unit_dim(%a: tensor<1x3x1xf32>) -> tensor<1x3x1xf32> {
  %r_init = tensor.empty() : tensor<1x3x1xf32>
  %r = linalg.softmax {drop} dimension(2) ins(%a : tensor<1x3x1xf32>)
      outs(%r_init : tensor<1x3x1xf32>) -> tensor<1x3x1xf32>
  return %r : tensor<1x3x1xf32>
}

// CHECK-LABEL: func @pack_merges(
// CHECK: linalg.pack{{.*}}inner_dims_pos = [0]{{.*}}: tensor<48xf32> -> tensor<12x4xf32>
func.func @pack_merges(%a: tensor<2x3x8xf32>, %init: tensor<2x3x2x4xf32>) -> tensor<2x3x2x4xf32> {
  %r = linalg.pack %a inner_dims_pos = [2] inner_tiles = [4] into %init {collapse}
      : tensor<2x3x8xf32> -> tensor<2x3x2x4xf32>
  return %r : tensor<2x3x2x4xf32>
}

// CHECK-LABEL: func @pack_with_a_dynamic_tile(
// CHECK: linalg.pack{{.*}}inner_tiles = [%arg2]{{.*}}: tensor<6x8xf32> -> tensor<6x?x?xf32>
// shapes: -, 2x3x2x4, 4
func.func @pack_with_a_dynamic_tile(
    %a: tensor<2x3x8xf32>, %init: tensor<2x3x?x?xf32>, %tile: index) -> tensor<2x3x?x?xf32> {
  %r = linalg.pack %a inner_dims_pos = [2] inner_tiles = [%tile] into %init {collapse}
      : tensor<2x3x8xf32> -> tensor<2x3x?x?xf32>
  return %r : tensor<2x3x?x?xf32>
}

// CHECK-LABEL: func @padded_and_permuted_pack_splits(
// CHECK: linalg.pack{{.*}}outer_dims_perm = [2, 0, 1] inner_dims_pos = [2]
// CHECK-SAME: : tensor<2x3x7xf32> -> tensor<2x2x3x4xf32>
func.func @padded_and_permuted_pack_splits(
    %a: tensor<6x7xf32>, %init: tensor<2x6x4xf32>, %padding: f32) -> tensor<2x6x4xf32> {
  %r = linalg.pack %a padding_value(%padding : f32) outer_dims_perm = [1, 0]
      inner_dims_pos = [1] inner_tiles = [4] into %init {expand} : tensor<6x7xf32> -> tensor<2x6x4xf32>
  return %r : tensor<2x6x4xf32>
}

// CHECK-LABEL: func @unpack_merges(
// CHECK: linalg.unpack{{.*}}outer_dims_perm = [1, 0] inner_dims_pos = [1]
// CHECK-SAME: : tensor<2x6x4xf32> -> tensor<6x7xf32>
func.func @unpack_merges(%a: tensor<2x2x3x4xf32>, %init: tensor<2x3x7xf32>) -> tensor<2x3x7xf32> {
  %r = linalg.unpack %a outer_dims_perm = [2, 0, 1] inner_dims_pos = [2] inner_tiles = [4]
      into %init {collapse} : tensor<2x2x3x4xf32> -> tensor<2x3x7xf32>
  return %r : tensor<2x3x7xf32>
}

// CHECK-LABEL: func @unpack_keeps_its_unit_tile_count(
// CHECK: linalg.unpack{{.*}}inner_dims_pos = [0]{{.*}}: tensor<1x4xf32> -> tensor<4xf32>
func.func @unpack_keeps_its_unit_tile_count(%a: tensor<1x1x4xf32>, %init: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %r = linalg.unpack %a inner_dims_pos = [1] inner_tiles = [4] into %init {drop}
      : tensor<1x1x4xf32> -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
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
    transform.yield
  }
}
