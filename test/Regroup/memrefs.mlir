// The ops on loops also take memrefs, and write through views of them.

// RUN: %rewrite %s | FileCheck %s

// CHECK-LABEL: func @collapse_identity_layout(
// CHECK: %[[OUT:.+]] = memref.collapse_shape %arg1 {{\[}}[0, 1, 2]]
// CHECK: linalg.generic{{.*}}outs(%[[OUT]] : memref<24xf32>)
func.func @collapse_identity_layout(%a: memref<2x3x4xf32>, %b: memref<2x3x4xf32>) {
  linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : memref<2x3x4xf32>) outs(%b : memref<2x3x4xf32>) attrs = {collapse} {
  ^bb0(%in: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = linalg.index 2 : index
    %code = affine.apply affine_map<(i, j, k) -> (i * 10000 + j * 100 + k)>(%i, %j, %k)
    %integer = arith.index_cast %code : index to i32
    %position = arith.sitofp %integer : i32 to f32
    %marked = arith.addf %in, %position : f32
    linalg.yield %marked : f32
  }
  return
}

// CHECK-LABEL: func @collapse_dynamic_identity_layout(
// CHECK: linalg.exp{{.*}}outs({{.*}}: memref<?xf32>)
// shapes: 3x5, 3x5
func.func @collapse_dynamic_identity_layout(%a: memref<?x?xf32>, %b: memref<?x?xf32>) {
  linalg.exp {collapse} ins(%a : memref<?x?xf32>) outs(%b : memref<?x?xf32>)
  return
}

// CHECK-LABEL: func @collapse_only_contiguous_dims(
// CHECK: linalg.copy{{.*}}: memref<2x12xf32, strided<[20, 1], offset: ?>>) outs({{.*}}: memref<2x12xf32>)
func.func @collapse_only_contiguous_dims(
    %a: memref<2x3x4xf32, strided<[20, 4, 1], offset: ?>>, %b: memref<2x3x4xf32>) {
  linalg.copy {collapse} ins(%a : memref<2x3x4xf32, strided<[20, 4, 1], offset: ?>>)
      outs(%b : memref<2x3x4xf32>)
  return
}

// CHECK-LABEL: func @collapse_evenly_strided(
// CHECK: linalg.copy{{.*}}: memref<6xf32, strided<[2]>>)
func.func @collapse_evenly_strided(%a: memref<2x3xf32, strided<[6, 2]>>, %b: memref<2x3xf32>) {
  linalg.copy {collapse} ins(%a : memref<2x3xf32, strided<[6, 2]>>) outs(%b : memref<2x3xf32>)
  return
}

// CHECK-LABEL: func @collapse_dynamic_outer_extent(
// CHECK: linalg.copy{{.*}}: memref<?xf32, strided<[1], offset: 2>>)
// shapes: 3x4, 3x4
func.func @collapse_dynamic_outer_extent(%a: memref<?x4xf32, strided<[4, 1], offset: 2>>, %b: memref<?x4xf32>) {
  linalg.copy {collapse} ins(%a : memref<?x4xf32, strided<[4, 1], offset: 2>>) outs(%b : memref<?x4xf32>)
  return
}

// CHECK-LABEL: func @dynamic_inner_extent_may_leave_gaps(
// CHECK-NEXT: linalg.copy {collapse} ins(%arg0 :
// shapes: 3x5, 3x5
func.func @dynamic_inner_extent_may_leave_gaps(%a: memref<3x?xf32, strided<[8, 1]>>, %b: memref<3x?xf32>) {
  linalg.copy {collapse} ins(%a : memref<3x?xf32, strided<[8, 1]>>) outs(%b : memref<3x?xf32>)
  return
}

// CHECK-LABEL: func @column_major_stays(
// CHECK-NEXT: linalg.copy {collapse} ins(%arg0 :
func.func @column_major_stays(%a: memref<2x3xf32, strided<[1, 2]>>, %b: memref<2x3xf32>) {
  linalg.copy {collapse} ins(%a : memref<2x3xf32, strided<[1, 2]>>) outs(%b : memref<2x3xf32>)
  return
}

// CHECK-LABEL: func @collapse_keeps_the_memory_space(
// CHECK: linalg.fill{{.*}}outs({{.*}}: memref<6xf32, 1>)
func.func @collapse_keeps_the_memory_space(%a: memref<2x3xf32, 1>) {
  %zero = arith.constant 0.0 : f32
  linalg.fill {collapse} ins(%zero : f32) outs(%a : memref<2x3xf32, 1>)
  return
}

// CHECK-LABEL: func @collapse_in_place(
// CHECK: linalg.sub{{.*}}outs({{.*}}: memref<6xf32>)
func.func @collapse_in_place(%a: memref<2x3xf32>, %b: memref<2x3xf32>) {
  linalg.sub {collapse} ins(%a, %b : memref<2x3xf32>, memref<2x3xf32>) outs(%a : memref<2x3xf32>)
  return
}

// CHECK-LABEL: func @expand_strided(
// CHECK: linalg.generic{{.*}}: memref<2x3x4xf32, strided<[30, 10, 2], offset: 1>>)
func.func @expand_strided(%a: memref<6x4xf32, strided<[10, 2], offset: 1>>, %b: memref<6x4xf32>) {
  linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<6x4xf32, strided<[10, 2], offset: 1>>) outs(%b : memref<6x4xf32>) attrs = {expand} {
  ^bb0(%in: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %code = affine.apply affine_map<(i, j) -> (i * 100 + j)>(%i, %j)
    %integer = arith.index_cast %code : index to i32
    %position = arith.sitofp %integer : i32 to f32
    %marked = arith.addf %in, %position : f32
    linalg.yield %marked : f32
  }
  return
}

// CHECK-LABEL: func @expand_unknown_strides(
// CHECK: linalg.contract{{.*}}outs({{.*}}: memref<2x3x5xf32>)
func.func @expand_unknown_strides(
    %a: memref<6x4xf32, strided<[?, ?], offset: ?>>, %b: memref<4x5xf32>, %c: memref<6x5xf32>) {
  linalg.matmul {expand} ins(%a, %b : memref<6x4xf32, strided<[?, ?], offset: ?>>, memref<4x5xf32>)
      outs(%c : memref<6x5xf32>)
  return
}

// CHECK-LABEL: func @drop_with_unknown_strides(
// CHECK: linalg.copy{{.*}}outs({{.*}}: memref<3x4xf32>)
func.func @drop_with_unknown_strides(
    %a: memref<3x1x4xf32, strided<[?, ?, ?], offset: ?>>, %b: memref<3x1x4xf32>) {
  linalg.copy {drop} ins(%a : memref<3x1x4xf32, strided<[?, ?, ?], offset: ?>>) outs(%b : memref<3x1x4xf32>)
  return
}

// CHECK-LABEL: func @drop_innermost_dim(
// CHECK: linalg.copy{{.*}}outs({{.*}}: memref<3xf32>)
func.func @drop_innermost_dim(%a: memref<3x1xf32, strided<[8, 1]>>, %b: memref<3x1xf32>) {
  linalg.copy {drop} ins(%a : memref<3x1xf32, strided<[8, 1]>>) outs(%b : memref<3x1xf32>)
  return
}

// CHECK-LABEL: func @drop_to_rank_zero(
// CHECK: linalg.copy{{.*}}outs({{.*}}: memref<f32>)
func.func @drop_to_rank_zero(%a: memref<1x1xf32, strided<[8, 1], offset: 3>>, %b: memref<1x1xf32>) {
  linalg.copy {drop} ins(%a : memref<1x1xf32, strided<[8, 1], offset: 3>>) outs(%b : memref<1x1xf32>)
  return
}

// CHECK-LABEL: func @drop_via_subviews(
// CHECK: %[[IN:.+]] = memref.subview %arg0{{.*}}to memref<?xf32, strided<[4], offset: 2>>
// CHECK: %[[OUT:.+]] = memref.subview %arg1
// CHECK: linalg.copy {sliced} ins(%[[IN]] :{{.*}}outs(%[[OUT]] :
// shapes: 1x3x1, 1x3x1
func.func @drop_via_subviews(%a: memref<1x?x1xf32, strided<[64, 4, 1], offset: 2>>, %b: memref<1x?x1xf32>) {
  linalg.copy {sliced} ins(%a : memref<1x?x1xf32, strided<[64, 4, 1], offset: 2>>) outs(%b : memref<1x?x1xf32>)
  return
}

// Only the other operands show that the last dim has two elements, and with
// that, that the rows have no gaps.
// CHECK-LABEL: func @collapse_contiguous_by_other_operand(
// CHECK: linalg.mul{{.*}}ins(%{{.*}}: memref<6xf32>, memref<6xf32, strided<[1]>>)
// shapes: 3x2, 3x1x1x2, 3x2
func.func @collapse_contiguous_by_other_operand(
    %a: memref<3x2xf32>, %b: memref<3x?x?x2xf32, strided<[2, 2, 2, 1]>>, %c: memref<3x2xf32>) {
  %rows = memref.collapse_shape %b [[0], [1, 2, 3]]
      : memref<3x?x?x2xf32, strided<[2, 2, 2, 1]>> into memref<3x?xf32, strided<[2, 1]>>
  linalg.mul {collapse} ins(%a, %rows : memref<3x2xf32>, memref<3x?xf32, strided<[2, 1]>>)
      outs(%c : memref<3x2xf32>)
  return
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
    %sliced = transform.structured.match attributes {sliced} in %root
        : (!transform.any_op) -> !transform.any_op
    %3:2 = transform.reshape.drop_unit_dims %sliced {via_slices}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
