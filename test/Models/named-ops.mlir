// Named ops keep their kind.

// RUN: %rewrite %s | FileCheck %s --implicit-check-not=linalg.generic

// CHECK-LABEL: func @transpose_merges(
// CHECK: linalg.transpose{{.*}}: tensor<6x20xf32>){{.*}}permutation = [1, 0]
func.func @transpose_merges(%a: tensor<2x3x4x5xf32>) -> tensor<4x5x2x3xf32> {
  %r_init = tensor.empty() : tensor<4x5x2x3xf32>
  %r = linalg.transpose ins(%a : tensor<2x3x4x5xf32>)
      outs(%r_init : tensor<4x5x2x3xf32>) permutation = [2, 3, 0, 1] {collapse}
  return %r : tensor<4x5x2x3xf32>
}

// CHECK-LABEL: func @transpose_splits(
// CHECK: linalg.transpose{{.*}}: tensor<4x2x3x5xf32>){{.*}}permutation = [1, 2, 3, 0]
func.func @transpose_splits(%a: tensor<4x6x5xf32>) -> tensor<6x5x4xf32> {
  %r_init = tensor.empty() : tensor<6x5x4xf32>
  %r = linalg.transpose ins(%a : tensor<4x6x5xf32>)
      outs(%r_init : tensor<6x5x4xf32>) permutation = [1, 2, 0] {expand}
  return %r : tensor<6x5x4xf32>
}

// CHECK-LABEL: func @transpose_drops_units(
// CHECK: linalg.transpose{{.*}}: tensor<3x4xf32>){{.*}}permutation = [1, 0]
func.func @transpose_drops_units(%a: tensor<1x3x1x4xf32>) -> tensor<4x1x3x1xf32> {
  %r_init = tensor.empty() : tensor<4x1x3x1xf32>
  %r = linalg.transpose ins(%a : tensor<1x3x1x4xf32>)
      outs(%r_init : tensor<4x1x3x1xf32>) permutation = [3, 2, 1, 0] {drop}
  return %r : tensor<4x1x3x1xf32>
}

// CHECK-LABEL: func @transpose_of_units_only(
// CHECK: linalg.transpose
func.func @transpose_of_units_only(%a: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %r_init = tensor.empty() : tensor<1x1xf32>
  %r = linalg.transpose ins(%a : tensor<1x1xf32>) outs(%r_init : tensor<1x1xf32>) permutation = [1, 0] {drop}
  return %r : tensor<1x1xf32>
}

// CHECK-LABEL: func @broadcast_merges(
// CHECK: linalg.broadcast{{.*}}: tensor<6xf32>) outs({{.*}}: tensor<20x6x7xf32>) dimensions = [0, 2]
func.func @broadcast_merges(%a: tensor<2x3xf32>) -> tensor<4x5x2x3x7xf32> {
  %r_init = tensor.empty() : tensor<4x5x2x3x7xf32>
  %r = linalg.broadcast ins(%a : tensor<2x3xf32>)
      outs(%r_init : tensor<4x5x2x3x7xf32>) dimensions = [0, 1, 4] {collapse}
  return %r : tensor<4x5x2x3x7xf32>
}

// CHECK-LABEL: func @broadcast_splits(
// CHECK: linalg.broadcast ins(%arg0 :{{.*}}: tensor<2x3x4xf32>) dimensions = [0, 1]
func.func @broadcast_splits(%a: tensor<4xf32>) -> tensor<6x4xf32> {
  %r_init = tensor.empty() : tensor<6x4xf32>
  %r = linalg.broadcast ins(%a : tensor<4xf32>) outs(%r_init : tensor<6x4xf32>) dimensions = [0] {expand}
  return %r : tensor<6x4xf32>
}

// CHECK-LABEL: func @broadcast_loses_all_its_new_dims(
// CHECK: linalg.broadcast{{.*}}: tensor<4xf32>) dimensions = []
func.func @broadcast_loses_all_its_new_dims(%a: tensor<4xf32>) -> tensor<1x4x1xf32> {
  %r_init = tensor.empty() : tensor<1x4x1xf32>
  %r = linalg.broadcast ins(%a : tensor<4xf32>) outs(%r_init : tensor<1x4x1xf32>) dimensions = [0, 2] {drop}
  return %r : tensor<1x4x1xf32>
}

// CHECK-LABEL: func @reduce_splits(
// CHECK: linalg.reduce{{.*}}: tensor<2x3x4xf32>){{.*}}dimensions = [0, 1]
func.func @reduce_splits(%a: tensor<6x4xf32>) -> tensor<4xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<4xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.reduce { arith.addf } ins(%a : tensor<6x4xf32>)
      outs(%r_init : tensor<4xf32>) dimensions = [0] {expand}
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @reduce_loses_its_reduction(
// CHECK: linalg.reduce{{.*}}: tensor<4xf32>) outs({{.*}}: tensor<4xf32>)
func.func @reduce_loses_its_reduction(%a: tensor<4x1xf32>) -> tensor<4xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<4xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.reduce { arith.addf } ins(%a : tensor<4x1xf32>)
      outs(%r_init : tensor<4xf32>) dimensions = [1] {drop}
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @map_merges(
// CHECK: linalg.map{{.*}}: tensor<6xf32>, tensor<6xf32>)
func.func @map_merges(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.map { arith.subf } ins(%a, %b : tensor<2x3xf32>, tensor<2x3xf32>)
      outs(%r_init : tensor<2x3xf32>) {collapse}
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @fill_merges(
// CHECK: %[[RESULT:.+]] = linalg.fill{{.*}}-> tensor<6xf32>
// CHECK-NEXT: tensor.expand_shape %[[RESULT]]
func.func @fill_merges() -> tensor<2x3xf32> {
  %zero = arith.constant 0.0 : f32
  %r_empty = tensor.empty() : tensor<2x3xf32>
  %r = linalg.fill {collapse} ins(%zero : f32) outs(%r_empty : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @copy_converts(
// CHECK: linalg.copy{{.*}}cast_unsigned{{.*}}: tensor<6xi32>)
func.func @copy_converts(%a: tensor<2x3xi32>, %init: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.copy {collapse, cast = #linalg.type_fn<cast_unsigned>} ins(%a : tensor<2x3xi32>)
      outs(%init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @select_drops_units(
// CHECK: linalg.select{{.*}}-> tensor<4xf32>
func.func @select_drops_units(
    %mask: tensor<1x4xi1>, %a: tensor<1x4xf32>, %b: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %r = linalg.select {drop} ins(%mask, %a, %b : tensor<1x4xi1>, tensor<1x4xf32>, tensor<1x4xf32>)
      outs(%a : tensor<1x4xf32>) -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}

// CHECK-LABEL: func @elementwise_with_maps(
// CHECK: linalg.elementwise kind=#linalg.elementwise_kind<sub>
// CHECK-SAME: [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d1, d0)>]
// CHECK-SAME: -> tensor<4x6xf32>
func.func @elementwise_with_maps(%a: tensor<2x3x4xf32>, %b: tensor<4xf32>) -> tensor<4x2x3xf32> {
  %r_init = tensor.empty() : tensor<4x2x3xf32>
  %r = linalg.elementwise kind=#linalg.elementwise_kind<sub>
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>,
                       affine_map<(i, j, k) -> (k)>,
                       affine_map<(i, j, k) -> (k, i, j)>]
      {collapse} ins(%a, %b : tensor<2x3x4xf32>, tensor<4xf32>)
      outs(%r_init : tensor<4x2x3xf32>) -> tensor<4x2x3xf32>
  return %r : tensor<4x2x3xf32>
}

// CHECK-LABEL: func @matmul_splits_rows(
// CHECK: linalg.contract{{.*}}: tensor<2x3x4xf32>, tensor<4x5xf32>) outs({{.*}}: tensor<2x3x5xf32>)
func.func @matmul_splits_rows(%a: tensor<6x4xf32>, %b: tensor<4x5xf32>) -> tensor<6x5xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<6x5xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<6x5xf32>) -> tensor<6x5xf32>
  %r = linalg.matmul {expand} ins(%a, %b : tensor<6x4xf32>, tensor<4x5xf32>)
      outs(%r_init : tensor<6x5xf32>) -> tensor<6x5xf32>
  return %r : tensor<6x5xf32>
}

// CHECK-LABEL: func @dot_splits_its_reduction(
// CHECK: linalg.contract{{.*}}: tensor<2x3xf32>, tensor<2x3xf32>)
func.func @dot_splits_its_reduction(%a: tensor<6xf32>, %b: tensor<6xf32>) -> tensor<f32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<f32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<f32>) -> tensor<f32>
  %r = linalg.dot {expand} ins(%a, %b : tensor<6xf32>, tensor<6xf32>) outs(%r_init : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: func @matmul_keeps_its_cast(
// CHECK: linalg.contract{{.*}}cast_unsigned
func.func @matmul_keeps_its_cast(%a: tensor<6x4xi8>, %b: tensor<4x5xi8>) -> tensor<6x5xi32> {
  %zero = arith.constant 0 : i32
  %r_init_empty = tensor.empty() : tensor<6x5xi32>
  %r_init = linalg.fill ins(%zero : i32) outs(%r_init_empty : tensor<6x5xi32>) -> tensor<6x5xi32>
  %r = linalg.matmul {expand, cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %b : tensor<6x4xi8>, tensor<4x5xi8>) outs(%r_init : tensor<6x5xi32>) -> tensor<6x5xi32>
  return %r : tensor<6x5xi32>
}

// CHECK-LABEL: func @matvec_keeps_its_signed_cast(
// CHECK: linalg.contract
func.func @matvec_keeps_its_signed_cast(%a: tensor<6x4xi8>, %b: tensor<4xi8>) -> tensor<6xi32> {
  %zero = arith.constant 0 : i32
  %r_init_empty = tensor.empty() : tensor<6xi32>
  %r_init = linalg.fill ins(%zero : i32) outs(%r_init_empty : tensor<6xi32>) -> tensor<6xi32>
  %r = linalg.matvec {expand} ins(%a, %b : tensor<6x4xi8>, tensor<4xi8>)
      outs(%r_init : tensor<6xi32>) -> tensor<6xi32>
  return %r : tensor<6xi32>
}

// CHECK-LABEL: func @matmul_keeps_its_maps(
// CHECK: linalg.contract{{.*}}: tensor<4x2x3xf32>, tensor<5x4xf32>)
func.func @matmul_keeps_its_maps(
    %a: tensor<4x6xf32>, %b: tensor<5x4xf32>, %init: tensor<6x5xf32>) -> tensor<6x5xf32> {
  %r = linalg.matmul
      indexing_maps = [affine_map<(i, j, k) -> (k, i)>,
                       affine_map<(i, j, k) -> (j, k)>,
                       affine_map<(i, j, k) -> (i, j)>]
      {expand} ins(%a, %b : tensor<4x6xf32>, tensor<5x4xf32>) outs(%init : tensor<6x5xf32>) -> tensor<6x5xf32>
  return %r : tensor<6x5xf32>
}

// CHECK-LABEL: func @batch_matmul_of_one_batch(
// CHECK: linalg.{{matmul|contract}}{{.*}}: tensor<3x4xf32>, tensor<4x5xf32>)
func.func @batch_matmul_of_one_batch(%a: tensor<1x3x4xf32>, %b: tensor<1x4x5xf32>) -> tensor<1x3x5xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<1x3x5xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<1x3x5xf32>) -> tensor<1x3x5xf32>
  %r = linalg.batch_matmul {drop} ins(%a, %b : tensor<1x3x4xf32>, tensor<1x4x5xf32>)
      outs(%r_init : tensor<1x3x5xf32>) -> tensor<1x3x5xf32>
  return %r : tensor<1x3x5xf32>
}

// CHECK-LABEL: func @batch_reduce_matmul_splits(
// CHECK: linalg.contract{{.*}}: tensor<2x3x2x4xf32>, tensor<2x3x4x5xf32>)
func.func @batch_reduce_matmul_splits(%a: tensor<6x2x4xf32>, %b: tensor<6x4x5xf32>) -> tensor<2x5xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<2x5xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2x5xf32>) -> tensor<2x5xf32>
  %r = linalg.batch_reduce_matmul {expand} ins(%a, %b : tensor<6x2x4xf32>, tensor<6x4x5xf32>)
      outs(%r_init : tensor<2x5xf32>) -> tensor<2x5xf32>
  return %r : tensor<2x5xf32>
}

// CHECK-LABEL: func @mmt4d_drops_units(
// CHECK: linalg.contract{{.*}}: tensor<2x3xf32>, tensor<4x3x5xf32>)
func.func @mmt4d_drops_units(%a: tensor<2x3x1x1xf32>, %b: tensor<4x3x5x1xf32>) -> tensor<2x4x1x5xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<2x4x1x5xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2x4x1x5xf32>) -> tensor<2x4x1x5xf32>
  %r = linalg.mmt4d {drop} ins(%a, %b : tensor<2x3x1x1xf32>, tensor<4x3x5x1xf32>)
      outs(%r_init : tensor<2x4x1x5xf32>) -> tensor<2x4x1x5xf32>
  return %r : tensor<2x4x1x5xf32>
}

// CHECK-LABEL: func @contract_merges(
// CHECK: linalg.{{matmul|contract}}{{.*}}: tensor<6x20xf32>, tensor<20x7xf32>)
func.func @contract_merges(%a: tensor<2x3x4x5xf32>, %b: tensor<4x5x7xf32>) -> tensor<2x3x7xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<2x3x7xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2x3x7xf32>) -> tensor<2x3x7xf32>
  %r = linalg.contract
      indexing_maps = [affine_map<(i, j, k, l, m) -> (i, j, l, m)>,
                       affine_map<(i, j, k, l, m) -> (l, m, k)>,
                       affine_map<(i, j, k, l, m) -> (i, j, k)>]
      {collapse} ins(%a, %b : tensor<2x3x4x5xf32>, tensor<4x5x7xf32>)
      outs(%r_init : tensor<2x3x7xf32>) -> tensor<2x3x7xf32>
  return %r : tensor<2x3x7xf32>
}

// CHECK-LABEL: func @boolean_matmul(
// CHECK: linalg.{{matmul|contract}}{{.*}}-> tensor<3x5xi1>
func.func @boolean_matmul(
    %a: tensor<1x3x4xi1>, %b: tensor<1x4x5xi1>, %init: tensor<1x3x5xi1>) -> tensor<1x3x5xi1> {
  %r = linalg.batch_matmul {drop} ins(%a, %b : tensor<1x3x4xi1>, tensor<1x4x5xi1>)
      outs(%init : tensor<1x3x5xi1>) -> tensor<1x3x5xi1>
  return %r : tensor<1x3x5xi1>
}

// CHECK-LABEL: func @matmul_of_units_only(
// CHECK: linalg.{{dot|contract}}{{.*}}: tensor<1xf32>, tensor<1xf32>) outs({{.*}}: tensor<f32>)
func.func @matmul_of_units_only(%a: tensor<1x1xf32>, %b: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<1x1xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<1x1xf32>) -> tensor<1x1xf32>
  %r = linalg.matmul {drop} ins(%a, %b : tensor<1x1xf32>, tensor<1x1xf32>)
      outs(%r_init : tensor<1x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// CHECK-LABEL: func @contraction_keeps_a_unit_reduction(
// CHECK: linalg.{{matmul|contract}}{{.*}}: tensor<3x1xf32>, tensor<1x5xf32>)
func.func @contraction_keeps_a_unit_reduction(
    %a: tensor<1x3x1xf32>, %b: tensor<1x1x5xf32>) -> tensor<1x3x5xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<1x3x5xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<1x3x5xf32>) -> tensor<1x3x5xf32>
  %r = linalg.batch_matmul {drop} ins(%a, %b : tensor<1x3x1xf32>, tensor<1x1x5xf32>)
      outs(%r_init : tensor<1x3x5xf32>) -> tensor<1x3x5xf32>
  return %r : tensor<1x3x5xf32>
}

// CHECK-LABEL: func @convolution_is_left_alone(
// CHECK: linalg.conv_2d_nhwc_hwcf {drop} ins(%arg0, %arg1 :
func.func @convolution_is_left_alone(
    %image: tensor<1x5x5x2xf32>, %filter: tensor<3x3x2x4xf32>) -> tensor<1x3x3x4xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<1x3x3x4xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<1x3x3x4xf32>) -> tensor<1x3x3x4xf32>
  %r = linalg.conv_2d_nhwc_hwcf {drop} ins(%image, %filter : tensor<1x5x5x2xf32>, tensor<3x3x2x4xf32>)
      outs(%r_init : tensor<1x3x3x4xf32>) -> tensor<1x3x3x4xf32>
  return %r : tensor<1x3x3x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %collapse = transform.structured.match attributes {collapse} in %root
        : (!transform.any_op) -> !transform.any_op
    %0:2 = transform.reshape.collapse_dims %collapse
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %expand = transform.structured.match attributes {expand} in %root
        : (!transform.any_op) -> !transform.any_op
    %1:2 = transform.reshape.expand_dim %expand dim = 0 sizes = [-1, 3]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %drop = transform.structured.match attributes {drop} in %root : (!transform.any_op) -> !transform.any_op
    %2:2 = transform.reshape.drop_unit_dims %drop
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
