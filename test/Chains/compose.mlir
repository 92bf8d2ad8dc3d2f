// compose replaces a chain of reshapes with the shortest equal one.

// RUN: %rewrite %s | FileCheck %s

// CHECK-LABEL: func @to_none(
// CHECK-NEXT: return %arg0
func.func @to_none(%a: tensor<6xf32>) -> tensor<6xf32> {
  %view = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %r = tensor.collapse_shape %view [[0, 1]] {target} : tensor<2x3xf32> into tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @to_one_expand(
// CHECK-NEXT: %[[VIEW:.+]] = tensor.expand_shape %arg0 {{\[}}[0, 1, 2]]
// CHECK-NEXT: return %[[VIEW]]
func.func @to_one_expand(%a: tensor<24xf32>) -> tensor<2x3x4xf32> {
  %view = tensor.expand_shape %a [[0, 1]] output_shape [6, 4] : tensor<24xf32> into tensor<6x4xf32>
  %r = tensor.expand_shape %view [[0, 1], [2]] output_shape [2, 3, 4] {target}
      : tensor<6x4xf32> into tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// CHECK-LABEL: func @to_one_collapse(
// CHECK-NEXT: %[[VIEW:.+]] = tensor.collapse_shape %arg0 {{\[}}[0, 1], [2]]
// CHECK-NEXT: return %[[VIEW]]
func.func @to_one_collapse(%a: tensor<2x3x4xf32>) -> tensor<6x4xf32> {
  %flat = tensor.collapse_shape %a [[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [6, 4] {target} : tensor<24xf32> into tensor<6x4xf32>
  return %r : tensor<6x4xf32>
}

// CHECK-LABEL: func @to_two(
// CHECK-NEXT: %[[FLAT:.+]] = tensor.collapse_shape %arg0 {{\[}}[0, 1]]
// CHECK-NEXT: %[[VIEW:.+]] = tensor.expand_shape %[[FLAT]]{{.*}}into tensor<4x6xf32>
// CHECK-NEXT: return %[[VIEW]]
func.func @to_two(%a: tensor<6x4xf32>) -> tensor<4x6xf32> {
  %fine = tensor.expand_shape %a [[0, 1], [2]] output_shape [2, 3, 4] : tensor<6x4xf32> into tensor<2x3x4xf32>
  %flat = tensor.collapse_shape %fine [[0, 1, 2]] : tensor<2x3x4xf32> into tensor<24xf32>
  %turned = tensor.expand_shape %flat [[0, 1, 2]] output_shape [2, 2, 6] : tensor<24xf32> into tensor<2x2x6xf32>
  %r = tensor.collapse_shape %turned [[0, 1], [2]] {target} : tensor<2x2x6xf32> into tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}

// CHECK-LABEL: func @unit_dims_are_not_in_the_way(
// CHECK-NEXT: %[[VIEW:.+]] = tensor.expand_shape %arg0{{.*}}into tensor<7x1xf32>
// CHECK-NEXT: return %[[VIEW]]
func.func @unit_dims_are_not_in_the_way(%a: tensor<7xf32>) -> tensor<7x1xf32> {
  %view = tensor.expand_shape %a [[0, 1, 2]] output_shape [7, 1, 1] : tensor<7xf32> into tensor<7x1x1xf32>
  %r = tensor.collapse_shape %view [[0, 1], [2]] {target} : tensor<7x1x1xf32> into tensor<7x1xf32>
  return %r : tensor<7x1xf32>
}

// CHECK-LABEL: func @unit_dim_changes_groups(
// CHECK-NEXT: return %arg0
func.func @unit_dim_changes_groups(%a: tensor<2x1x3xf32>) -> tensor<2x1x3xf32> {
  %flat = tensor.collapse_shape %a [[0, 1], [2]] : tensor<2x1x3xf32> into tensor<2x3xf32>
  %r = tensor.expand_shape %flat [[0], [1, 2]] output_shape [2, 1, 3] {target}
      : tensor<2x3xf32> into tensor<2x1x3xf32>
  return %r : tensor<2x1x3xf32>
}

// CHECK-LABEL: func @through_rank_zero(
// CHECK-NEXT: %[[VIEW:.+]] = tensor.collapse_shape %arg0
// CHECK-NEXT: return %[[VIEW]]
func.func @through_rank_zero(%a: tensor<1x1x1xf32>) -> tensor<1x1xf32> {
  %scalar = tensor.collapse_shape %a [] : tensor<1x1x1xf32> into tensor<f32>
  %r = tensor.expand_shape %scalar [] output_shape [1, 1] {target} : tensor<f32> into tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// CHECK-LABEL: func @sizes_read_from_the_source(
// CHECK-NEXT: return %arg0
// shapes: 2x3
func.func @sizes_read_from_the_source(%a: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %a, %c0 : tensor<?x?xf32>
  %c1 = arith.constant 1 : index
  %columns = tensor.dim %a, %c1 : tensor<?x?xf32>
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [%rows, %columns] {target}
      : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: func @link_with_another_user(
// CHECK-NEXT: tensor.expand_shape %arg0 {{\[}}[0, 1]]
// CHECK-NEXT: tensor.expand_shape %arg0 {{\[}}[0, 1, 2]]
func.func @link_with_another_user(%a: tensor<24xf32>) -> (tensor<2x3x4xf32>, tensor<6x4xf32>) {
  %view = tensor.expand_shape %a [[0, 1]] output_shape [6, 4] : tensor<24xf32> into tensor<6x4xf32>
  %r = tensor.expand_shape %view [[0, 1], [2]] output_shape [2, 3, 4] {target}
      : tensor<6x4xf32> into tensor<2x3x4xf32>
  return %r, %view : tensor<2x3x4xf32>, tensor<6x4xf32>
}

// CHECK-LABEL: func @static_tensor_reshape(
// CHECK-NEXT: %[[VIEW:.+]] = tensor.expand_shape %arg0 {{\[}}[0, 1], [2]]
// CHECK-NEXT: return %[[VIEW]]
func.func @static_tensor_reshape(%a: tensor<6x4xf32>) -> tensor<2x3x4xf32> {
  %r_shape = arith.constant dense<[2, 3, 4]> : tensor<3xi64>
  %r = tensor.reshape %a(%r_shape) {target} : (tensor<6x4xf32>, tensor<3xi64>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// CHECK-LABEL: func @static_type_with_an_unknown_shape_operand(
// CHECK-NOT: tensor.reshape
// CHECK: tensor.collapse_shape %arg0
// CHECK-NEXT: tensor.expand_shape{{.*}}into tensor<4x6xf32>
// shapes: -, 0
func.func @static_type_with_an_unknown_shape_operand(%a: tensor<6x4xf32>, %unused: index) -> tensor<4x6xf32> {
  %c4 = arith.constant 4 : index
  %rows = arith.addi %unused, %c4 : index
  %rows_i64 = arith.index_cast %rows : index to i64
  %c6_i64 = arith.constant 6 : i64
  %r_shape = tensor.from_elements %rows_i64, %c6_i64 : tensor<2xi64>
  %r = tensor.reshape %a(%r_shape) {target} : (tensor<6x4xf32>, tensor<2xi64>) -> tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}

// CHECK-LABEL: func @traced_product(
// CHECK-NEXT: %[[VIEW:.+]] = tensor.collapse_shape %arg0 {{\[}}[0, 1], [2]]
// CHECK-NEXT: return %[[VIEW]]
// shapes: 2x3x4
func.func @traced_product(%a: tensor<?x?x4xf32>) -> tensor<?x4xf32> {
  %c0 = arith.constant 0 : index
  %batch = tensor.dim %a, %c0 : tensor<?x?x4xf32>
  %c1 = arith.constant 1 : index
  %length = tensor.dim %a, %c1 : tensor<?x?x4xf32>
  %b = arith.index_cast %batch : index to i64
  %l = arith.index_cast %length : index to i64
  %rows = arith.muli %b, %l : i64
  %c4_i64 = arith.constant 4 : i64
  %r_shape = tensor.from_elements %rows, %c4_i64 : tensor<2xi64>
  %r = tensor.reshape %a(%r_shape) {target} : (tensor<?x?x4xf32>, tensor<2xi64>) -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// CHECK-LABEL: func @traced_quotient(
// CHECK-NOT: tensor.reshape
// CHECK: tensor.{{expand|collapse}}_shape %arg0
// CHECK-NOT: tensor.reshape
// shapes: 5x12
func.func @traced_quotient(%a: tensor<?x12xf32>) -> tensor<?x4xf32> {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %a, %c0 : tensor<?x12xf32>
  %n = arith.index_cast %rows : index to i64
  %c12_i64 = arith.constant 12 : i64
  %total = arith.muli %n, %c12_i64 : i64
  %c4_i64 = arith.constant 4 : i64
  %rest = arith.divsi %total, %c4_i64 : i64
  %r_shape = tensor.from_elements %rest, %c4_i64 : tensor<2xi64>
  %r = tensor.reshape %a(%r_shape) {target} : (tensor<?x12xf32>, tensor<2xi64>) -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// CHECK-LABEL: func @traced_constants_in_a_dynamic_type(
// CHECK: %[[VIEW:.+]] = tensor.expand_shape %arg0 {{\[}}[0], [1, 2]]{{.*}}into tensor<?x3x4xf32>
// CHECK-NEXT: tensor.cast %[[VIEW]]
// shapes: 5x12
func.func @traced_constants_in_a_dynamic_type(%a: tensor<?x12xf32>) -> tensor<?x?x?xf32> {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %a, %c0 : tensor<?x12xf32>
  %rows_i64 = arith.index_cast %rows : index to i64
  %c3_i64 = arith.constant 3 : i64
  %c4_i64 = arith.constant 4 : i64
  %r_shape = tensor.from_elements %rows_i64, %c3_i64, %c4_i64 : tensor<3xi64>
  %r = tensor.reshape %a(%r_shape) {target} : (tensor<?x12xf32>, tensor<3xi64>) -> tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}

// CHECK-LABEL: func @memref_to_none(
// CHECK-NEXT: return %arg0
func.func @memref_to_none(%a: memref<2x3xf32>) -> memref<2x3xf32> {
  %flat = memref.collapse_shape %a [[0, 1]] : memref<2x3xf32> into memref<6xf32>
  %r = memref.expand_shape %flat [[0, 1]] output_shape [2, 3] {target} : memref<6xf32> into memref<2x3xf32>
  return %r : memref<2x3xf32>
}

// CHECK-LABEL: func @strided_memref(
// CHECK-NEXT: %[[VIEW:.+]] = memref.expand_shape %arg0 {{\[}}[0, 1, 2]]
// CHECK-NEXT: return %[[VIEW]]
func.func @strided_memref(
    %a: memref<24xf32, strided<[2], offset: 3>>) -> memref<2x3x4xf32, strided<[24, 8, 2], offset: 3>> {
  %view = memref.expand_shape %a [[0, 1]] output_shape [6, 4]
      : memref<24xf32, strided<[2], offset: 3>> into memref<6x4xf32, strided<[8, 2], offset: 3>>
  %r = memref.expand_shape %view [[0, 1], [2]] output_shape [2, 3, 4] {target}
      : memref<6x4xf32, strided<[8, 2], offset: 3>> into memref<2x3x4xf32, strided<[24, 8, 2], offset: 3>>
  return %r : memref<2x3x4xf32, strided<[24, 8, 2], offset: 3>>
}

// CHECK-LABEL: func @dynamic_memref(
// CHECK-NEXT: %[[VIEW:.+]] = memref.collapse_shape %arg0 {{\[}}[0, 1, 2]]
// CHECK-NEXT: return %[[VIEW]]
// shapes: 2x3x4
func.func @dynamic_memref(%a: memref<?x3x4xf32>) -> memref<?xf32> {
  %rows = memref.collapse_shape %a [[0, 1], [2]] : memref<?x3x4xf32> into memref<?x4xf32>
  %r = memref.collapse_shape %rows [[0, 1]] {target} : memref<?x4xf32> into memref<?xf32>
  return %r : memref<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    %0 = transform.reshape.compose %target : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
