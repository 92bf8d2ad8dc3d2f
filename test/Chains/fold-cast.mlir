// fold_cast folds a cast that only hides static information into the reshape that uses it.

// RUN: %rewrite %s | FileCheck %s

// CHECK-LABEL: func @result_type_stays(
// CHECK-NEXT: %[[VIEW:.+]] = tensor.collapse_shape %arg0{{.*}}tensor<?x6xf32> into tensor<?xf32>
// CHECK-NEXT: return %[[VIEW]]
// shapes: 2x6
func.func @result_type_stays(%a: tensor<?x6xf32>) -> tensor<?xf32> {
  %hidden = tensor.cast %a : tensor<?x6xf32> to tensor<?x?xf32>
  %r = tensor.collapse_shape %hidden [[0, 1]] {target} : tensor<?x?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @cast_follows(
// CHECK-NEXT: %[[VIEW:.+]] = tensor.collapse_shape %arg0{{.*}}into tensor<?x6xf32>
// CHECK-NEXT: tensor.cast %[[VIEW]] : tensor<?x6xf32> to tensor<?x?xf32>
// shapes: 2x6x1x1
func.func @cast_follows(%a: tensor<?x6x1x1xf32>) -> tensor<?x?xf32> {
  %hidden = tensor.cast %a : tensor<?x6x1x1xf32> to tensor<?x?x?x?xf32>
  %r = tensor.collapse_shape %hidden [[0], [1, 2, 3]] {target} : tensor<?x?x?x?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: func @memref_cast_follows(
// CHECK-NEXT: %[[VIEW:.+]] = memref.collapse_shape %arg0{{.*}}into memref<?x6xf32>
// CHECK-NEXT: memref.cast %[[VIEW]] : memref<?x6xf32> to memref<?x?xf32>
// shapes: 2x6x1x1
func.func @memref_cast_follows(%a: memref<?x6x1x1xf32>) -> memref<?x?xf32> {
  %hidden = memref.cast %a : memref<?x6x1x1xf32> to memref<?x?x?x?xf32>
  %r = memref.collapse_shape %hidden [[0], [1, 2, 3]] {target} : memref<?x?x?x?xf32> into memref<?x?xf32>
  return %r : memref<?x?xf32>
}

// CHECK-LABEL: func @expand_learns_its_size(
// CHECK-NEXT: %[[VIEW:.+]] = tensor.expand_shape %arg0{{.*}}output_shape [3, 4]
// CHECK-NEXT: tensor.cast %[[VIEW]]
// shapes: -, 3
func.func @expand_learns_its_size(%a: tensor<12xf32>, %rows: index) -> tensor<?x4xf32> {
  %hidden = tensor.cast %a : tensor<12xf32> to tensor<?xf32>
  %r = tensor.expand_shape %hidden [[0, 1]] output_shape [%rows, 4] {target}
      : tensor<?xf32> into tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// CHECK-LABEL: func @hidden_layout(
// CHECK-NEXT: %[[VIEW:.+]] = memref.collapse_shape %arg0
// CHECK-SAME: into memref<2x12xf32, strided<[20, 1], offset: 5>, 1>
// CHECK-NEXT: memref.cast %[[VIEW]]
func.func @hidden_layout(
    %a: memref<2x3x4xf32, strided<[20, 4, 1], offset: 5>, 1>)
    -> memref<2x12xf32, strided<[?, 1], offset: ?>, 1> {
  %hidden = memref.cast %a : memref<2x3x4xf32, strided<[20, 4, 1], offset: 5>, 1>
      to memref<2x3x4xf32, strided<[?, 4, 1], offset: ?>, 1>
  %r = memref.collapse_shape %hidden [[0], [1, 2]] {target}
      : memref<2x3x4xf32, strided<[?, 4, 1], offset: ?>, 1> into memref<2x12xf32, strided<[?, 1], offset: ?>, 1>
  return %r : memref<2x12xf32, strided<[?, 1], offset: ?>, 1>
}

// CHECK-LABEL: func @hidden_identity_layout(
// CHECK-NEXT: %[[VIEW:.+]] = memref.collapse_shape %arg0{{.*}}into memref<6xf32>
// CHECK-NEXT: memref.cast %[[VIEW]]
func.func @hidden_identity_layout(%a: memref<2x3xf32>) -> memref<6xf32, strided<[1], offset: ?>> {
  %hidden = memref.cast %a : memref<2x3xf32> to memref<2x3xf32, strided<[3, 1], offset: ?>>
  %r = memref.collapse_shape %hidden [[0, 1]] {target}
      : memref<2x3xf32, strided<[3, 1], offset: ?>> into memref<6xf32, strided<[1], offset: ?>>
  return %r : memref<6xf32, strided<[1], offset: ?>>
}

// CHECK-LABEL: func @encoding_is_kept(
// CHECK-NEXT: tensor.collapse_shape %arg0{{.*}}into tensor<6xf32, "pinned">
func.func @encoding_is_kept(%a: tensor<2x3xf32, "pinned">) -> tensor<?xf32, "pinned"> {
  %hidden = tensor.cast %a : tensor<2x3xf32, "pinned"> to tensor<?x3xf32, "pinned">
  %r = tensor.collapse_shape %hidden [[0, 1]] {target} : tensor<?x3xf32, "pinned"> into tensor<?xf32, "pinned">
  return %r : tensor<?xf32, "pinned">
}

// CHECK-LABEL: func @cast_with_another_user(
// CHECK-NEXT: tensor.cast %arg0
// CHECK-NEXT: tensor.collapse_shape %arg0
func.func @cast_with_another_user(%a: tensor<2x3xf32>) -> (tensor<?xf32>, tensor<?x3xf32>) {
  %hidden = tensor.cast %a : tensor<2x3xf32> to tensor<?x3xf32>
  %r = tensor.collapse_shape %hidden [[0, 1]] {target} : tensor<?x3xf32> into tensor<?xf32>
  return %r, %hidden : tensor<?xf32>, tensor<?x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    %0:2 = transform.reshape.fold_cast %target : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
