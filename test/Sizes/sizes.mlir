// Dynamic sizes are equal only when proved, and no computation of one runs earlier than is safe.

// RUN: %rewrite %s | FileCheck %s --implicit-check-not="{interior"
// RUN: %idempotent %s --reshape-propagate

// CHECK-LABEL: func @division_stays_behind_its_guard(
// CHECK-NOT: arith.div
// CHECK: cf.assert
// CHECK: tensor.expand_shape{{.*}}{interior}
// shapes: 12, 4
func.func @division_stays_behind_its_guard(%a: tensor<?xf32>, %columns: index) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?xf32>
  %x_init = tensor.empty(%a_dim0) : tensor<?xf32>
  %x = linalg.exp ins(%a : tensor<?xf32>) outs(%x_init : tensor<?xf32>) -> tensor<?xf32>
  %length = tensor.dim %a, %c0 : tensor<?xf32>
  %is_nonzero = arith.cmpi ne, %columns, %c0 : index
  cf.assert %is_nonzero, "no columns"
  %rows = arith.divui %length, %columns : index
  %view = tensor.expand_shape %x [[0, 1]] output_shape [%rows, %columns] : tensor<?xf32> into tensor<?x?xf32>
  %r_init = tensor.empty(%columns, %rows) : tensor<?x?xf32>
  %r = linalg.transpose ins(%view : tensor<?x?xf32>) outs(%r_init : tensor<?x?xf32>) permutation = [1, 0]
  return %r : tensor<?x?xf32>
}

// With no rows, the same row count says nothing about the number of columns.
// CHECK-LABEL: func @common_factor_may_be_zero(
// CHECK-COUNT-2: {interior}
// shapes: 0x4, 7
func.func @common_factor_may_be_zero(%a: tensor<?x?xf32>, %columns: index) -> (tensor<?x?xf32>, index) {
  %c1 = arith.constant 1 : index
  %a_dim1 = tensor.dim %a, %c1 : tensor<?x?xf32>
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x?xf32>
  %x_init = tensor.empty(%a_dim1, %a_dim0) : tensor<?x?xf32>
  %x = linalg.transpose ins(%a : tensor<?x?xf32>) outs(%x_init : tensor<?x?xf32>) permutation = [1, 0]
  %y_init = tensor.empty(%a_dim0, %a_dim1) : tensor<?x?xf32>
  %y = linalg.transpose ins(%x : tensor<?x?xf32>) outs(%y_init : tensor<?x?xf32>) permutation = [1, 0]
  %rows = tensor.dim %a, %c0 : tensor<?x?xf32>
  %flat = tensor.collapse_shape %y [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %view = tensor.expand_shape %flat [[0, 1]] output_shape [%rows, %columns] : tensor<?xf32> into tensor<?x?xf32>
  %r_init = tensor.empty(%columns, %rows) : tensor<?x?xf32>
  %r = linalg.transpose ins(%view : tensor<?x?xf32>) outs(%r_init : tensor<?x?xf32>) permutation = [1, 0]
  %height = tensor.dim %r, %c0 : tensor<?x?xf32>
  return %r, %height : tensor<?x?xf32>, index
}

// CHECK-LABEL: func @swapped_sizes_are_another_shape(
// CHECK: tensor.reshape{{.*}}{interior}
// shapes: 3x2
func.func @swapped_sizes_are_another_shape(%a: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c1 = arith.constant 1 : index
  %a_dim1 = tensor.dim %a, %c1 : tensor<?x?xf32>
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x?xf32>
  %x_init = tensor.empty(%a_dim1, %a_dim0) : tensor<?x?xf32>
  %x = linalg.transpose ins(%a : tensor<?x?xf32>) outs(%x_init : tensor<?x?xf32>) permutation = [1, 0]
  %rows = tensor.dim %a, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %a, %c1 : tensor<?x?xf32>
  %rows_i64 = arith.index_cast %rows : index to i64
  %columns_i64 = arith.index_cast %columns : index to i64
  %view_shape = tensor.from_elements %rows_i64, %columns_i64 : tensor<2xi64>
  %view = tensor.reshape %x(%view_shape) : (tensor<?x?xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  %view_dim1 = tensor.dim %view, %c1 : tensor<?x?xf32>
  %view_dim0 = tensor.dim %view, %c0 : tensor<?x?xf32>
  %r_init = tensor.empty(%view_dim1, %view_dim0) : tensor<?x?xf32>
  %r = linalg.transpose ins(%view : tensor<?x?xf32>) outs(%r_init : tensor<?x?xf32>) permutation = [1, 0]
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: func @split_stays_in_its_block(
// CHECK: linalg.exp{{.*}}-> tensor<?xf32>
// CHECK: tensor.expand_shape{{.*}}{interior}
// shapes: 6, 1, 0, -
func.func @split_stays_in_its_block(
    %a: tensor<?xf32>, %rows: index, %taken: i1, %init: tensor<4xf32>) -> (tensor<?xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?xf32>
  %x_init = tensor.empty(%a_dim0) : tensor<?xf32>
  %x = linalg.exp ins(%a : tensor<?xf32>) outs(%x_init : tensor<?xf32>) -> tensor<?xf32>
  cf.cond_br %taken, ^split, ^skip
^skip:
  return %x, %init : tensor<?xf32>, tensor<4xf32>
^split:
  %view = tensor.expand_shape %x [[0, 1]] output_shape [%rows, 4] : tensor<?xf32> into tensor<?x4xf32>
  %sums = linalg.reduce { arith.addf } ins(%view : tensor<?x4xf32>) outs(%init : tensor<4xf32>) dimensions = [0]
  return %x, %sums : tensor<?xf32>, tensor<4xf32>
}

// Only in the branch do the two operands have the same extent.
// CHECK-LABEL: func @equality_stays_in_its_branch(
// CHECK: linalg.exp{{.*}}-> tensor<?xf32>
// CHECK: scf.if
// CHECK: {interior}
// shapes: 6, 4x2, 0, -
func.func @equality_stays_in_its_branch(
    %a: tensor<?xf32>, %b: tensor<4x?xf32>, %taken: i1, %init: tensor<f32>) -> (tensor<?xf32>, tensor<f32>) {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?xf32>
  %x_init = tensor.empty(%a_dim0) : tensor<?xf32>
  %x = linalg.exp ins(%a : tensor<?xf32>) outs(%x_init : tensor<?xf32>) -> tensor<?xf32>
  %c1 = arith.constant 1 : index
  %b_dim1 = tensor.dim %b, %c1 : tensor<4x?xf32>
  %y_init = tensor.empty(%b_dim1) : tensor<?x4xf32>
  %y = linalg.transpose ins(%b : tensor<4x?xf32>) outs(%y_init : tensor<?x4xf32>) permutation = [1, 0]
  %r = scf.if %taken -> tensor<f32> {
    %flat = tensor.collapse_shape %y [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
    %flat_dim0 = tensor.dim %flat, %c0 : tensor<?xf32>
    %total_init = tensor.empty(%flat_dim0) : tensor<?xf32>
    %total = linalg.add ins(%flat, %x : tensor<?xf32>, tensor<?xf32>)
        outs(%total_init : tensor<?xf32>) -> tensor<?xf32>
    %sum = linalg.reduce { arith.addf } ins(%total : tensor<?xf32>) outs(%init : tensor<f32>) dimensions = [0]
    scf.yield %sum : tensor<f32>
  } else {
    scf.yield %init : tensor<f32>
  }
  return %x, %r : tensor<?xf32>, tensor<f32>
}

// CHECK-LABEL: func @slice_is_empty_at_run_time(
// CHECK: tensor.extract_slice{{.*}}to tensor<?x3xf32>
// shapes: -, 0
func.func @slice_is_empty_at_run_time(%a: tensor<3x2xf32>, %rows: index) -> tensor<3xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %c3 = arith.constant 3 : index
  %size = arith.muli %rows, %c3 : index
  %part = tensor.extract_slice %flat[3] [%size] [1] : tensor<6xf32> to tensor<?xf32>
  %view = tensor.expand_shape %part [[0, 1]] output_shape [%rows, 3] : tensor<?xf32> into tensor<?x3xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<3xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<3xf32>) -> tensor<3xf32>
  %r = linalg.reduce { arith.addf } ins(%view : tensor<?x3xf32>) outs(%r_init : tensor<3xf32>) dimensions = [0]
  return %r : tensor<3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %left = transform.reshape.propagate %root : (!transform.any_op) -> !transform.any_op
    transform.annotate %left "interior" : !transform.any_op
    transform.yield
  }
}
