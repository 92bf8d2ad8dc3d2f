// propagate removes every interior reshape that it can, and leaves ops alone where that gains nothing.

// RUN: %rewrite %s | FileCheck %s --implicit-check-not="{interior"
// RUN: %idempotent %s --reshape-propagate

// CHECK-LABEL: func @nothing_to_gain(
// CHECK: %[[VIEW:.+]] = tensor.expand_shape %arg0
// CHECK: %[[RESULT:.+]] = linalg.sub ins(%[[VIEW]], %arg1 :
// CHECK-NEXT: tensor.collapse_shape %[[RESULT]]
func.func @nothing_to_gain(%a: tensor<6xf32>, %b: tensor<2x3xf32>) -> tensor<6xf32> {
  %view = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.sub ins(%view, %b : tensor<2x3xf32>, tensor<2x3xf32>)
      outs(%x_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @unrelated_ops_stay(
// CHECK: linalg.exp{{.*}}-> tensor<2x3xf32>
// CHECK: linalg.negf ins(%arg1 :
func.func @unrelated_ops_stay(
    %a: tensor<3x2xf32>, %b: tensor<1x4x5xf32>) -> (tensor<6xf32>, tensor<1x4x5xf32>) {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %y_init = tensor.empty() : tensor<6xf32>
  %y = linalg.exp ins(%flat : tensor<6xf32>) outs(%y_init : tensor<6xf32>) -> tensor<6xf32>
  %z_init = tensor.empty() : tensor<1x4x5xf32>
  %z = linalg.negf ins(%b : tensor<1x4x5xf32>) outs(%z_init : tensor<1x4x5xf32>) -> tensor<1x4x5xf32>
  return %y, %z : tensor<6xf32>, tensor<1x4x5xf32>
}

// CHECK-LABEL: func @common_refinement(
// CHECK: %[[FIRST:.+]] = linalg.transpose{{.*}}outs({{.*}}: tensor<2x3x4xf32>)
// CHECK: linalg.transpose ins(%[[FIRST]] :
func.func @common_refinement(%a: tensor<12x2xf32>) -> tensor<4x6xf32> {
  %x_init = tensor.empty() : tensor<2x12xf32>
  %x = linalg.transpose ins(%a : tensor<12x2xf32>) outs(%x_init : tensor<2x12xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x12xf32> into tensor<24xf32>
  %view = tensor.expand_shape %flat [[0, 1]] output_shape [6, 4] : tensor<24xf32> into tensor<6x4xf32>
  %r_init = tensor.empty() : tensor<4x6xf32>
  %r = linalg.transpose ins(%view : tensor<6x4xf32>) outs(%r_init : tensor<4x6xf32>) permutation = [1, 0]
  return %r : tensor<4x6xf32>
}

// CHECK-LABEL: func @incidental_cut_gives_way(
// CHECK: %[[FIRST:.+]] = linalg.exp{{.*}}-> tensor<4x6xf32>
// CHECK: linalg.reduce{{.*}}ins(%[[FIRST]] :
func.func @incidental_cut_gives_way(%a: tensor<6x4xf32>) -> tensor<4xf32> {
  %x_init = tensor.empty() : tensor<6x4xf32>
  %x = linalg.exp ins(%a : tensor<6x4xf32>) outs(%x_init : tensor<6x4xf32>) -> tensor<6x4xf32>
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %view = tensor.expand_shape %flat [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<4xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.reduce { arith.addf } ins(%view : tensor<4x6xf32>) outs(%r_init : tensor<4xf32>) dimensions = [1]
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @required_cuts_conflict(
// CHECK: tensor.collapse_shape{{.*}}{interior}
// CHECK: tensor.expand_shape{{.*}}{interior}
func.func @required_cuts_conflict(%a: tensor<4x6xf32>) -> tensor<4xf32> {
  %x_init = tensor.empty() : tensor<6x4xf32>
  %x = linalg.transpose ins(%a : tensor<4x6xf32>) outs(%x_init : tensor<6x4xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %view = tensor.expand_shape %flat [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<4xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.reduce { arith.addf } ins(%view : tensor<4x6xf32>) outs(%r_init : tensor<4xf32>) dimensions = [1]
  return %r : tensor<4xf32>
}

// One reshape pair has to stay, and it is not the one between the matmul and its epilogue.
// CHECK-LABEL: func @epilogue_joins_first(
// CHECK: %[[PRODUCT:.+]] = linalg.{{matmul|contract}}
// CHECK: linalg.exp ins(%[[PRODUCT]] :
// CHECK: tensor.collapse_shape{{.*}}{interior}
// CHECK: tensor.expand_shape{{.*}}{interior}
func.func @epilogue_joins_first(%a: tensor<6x5xf32>, %b: tensor<5x4xf32>) -> tensor<6x4xf32> {
  %zero = arith.constant 0.0 : f32
  %product_init_empty = tensor.empty() : tensor<6x4xf32>
  %product_init = linalg.fill ins(%zero : f32) outs(%product_init_empty : tensor<6x4xf32>) -> tensor<6x4xf32>
  %product = linalg.matmul ins(%a, %b : tensor<6x5xf32>, tensor<5x4xf32>)
      outs(%product_init : tensor<6x4xf32>) -> tensor<6x4xf32>
  %flat = tensor.collapse_shape %product [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %wide = tensor.expand_shape %flat [[0, 1]] output_shape [3, 8] : tensor<24xf32> into tensor<3x8xf32>
  %y_init = tensor.empty() : tensor<3x8xf32>
  %y = linalg.exp ins(%wide : tensor<3x8xf32>) outs(%y_init : tensor<3x8xf32>) -> tensor<3x8xf32>
  %flat_again = tensor.collapse_shape %y [[0, 1]] : tensor<3x8xf32> into tensor<24xf32>
  %view = tensor.expand_shape %flat_again [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  %r_init = tensor.empty() : tensor<6x4xf32>
  %r = linalg.transpose ins(%view : tensor<4x6xf32>) outs(%r_init : tensor<6x4xf32>) permutation = [1, 0]
  return %r : tensor<6x4xf32>
}

// CHECK-LABEL: func @argument_ties_nothing_together(
// CHECK: linalg.exp{{.*}}-> tensor<6x4xf32>
// CHECK: linalg.negf{{.*}}-> tensor<4x6xf32>
func.func @argument_ties_nothing_together(%a: tensor<24xf32>) -> (tensor<6xf32>, tensor<4xf32>) {
  %x_init = tensor.empty() : tensor<24xf32>
  %x = linalg.exp ins(%a : tensor<24xf32>) outs(%x_init : tensor<24xf32>) -> tensor<24xf32>
  %y_init = tensor.empty() : tensor<24xf32>
  %y = linalg.negf ins(%a : tensor<24xf32>) outs(%y_init : tensor<24xf32>) -> tensor<24xf32>
  %first = tensor.expand_shape %x [[0, 1]] output_shape [6, 4] : tensor<24xf32> into tensor<6x4xf32>
  %second = tensor.expand_shape %y [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  %zero = arith.constant 0.0 : f32
  %p_init_empty = tensor.empty() : tensor<6xf32>
  %p_init = linalg.fill ins(%zero : f32) outs(%p_init_empty : tensor<6xf32>) -> tensor<6xf32>
  %p = linalg.reduce { arith.addf } ins(%first : tensor<6x4xf32>) outs(%p_init : tensor<6xf32>) dimensions = [1]
  %q_init_empty = tensor.empty() : tensor<4xf32>
  %q_init = linalg.fill ins(%zero : f32) outs(%q_init_empty : tensor<4xf32>) -> tensor<4xf32>
  %q = linalg.reduce { arith.addf } ins(%second : tensor<4x6xf32>)
      outs(%q_init : tensor<4xf32>) dimensions = [1]
  return %p, %q : tensor<6xf32>, tensor<4xf32>
}

// CHECK-LABEL: func @fill_and_constant_tie_nothing_together(
// CHECK: linalg.mul{{.*}}-> tensor<6x4xf32>
// CHECK: linalg.sub{{.*}}-> tensor<4x6xf32>
func.func @fill_and_constant_tie_nothing_together(%a: tensor<24xf32>) -> (tensor<6xf32>, tensor<4xf32>) {
  %zero = arith.constant 0.0 : f32
  %init_empty = tensor.empty() : tensor<24xf32>
  %init = linalg.fill ins(%zero : f32) outs(%init_empty : tensor<24xf32>) -> tensor<24xf32>
  %scale = arith.constant dense<1.5> : tensor<24xf32>
  %x = linalg.mul ins(%a, %scale : tensor<24xf32>, tensor<24xf32>)
      outs(%init : tensor<24xf32>) -> tensor<24xf32>
  %y = linalg.sub ins(%a, %scale : tensor<24xf32>, tensor<24xf32>)
      outs(%init : tensor<24xf32>) -> tensor<24xf32>
  %first = tensor.expand_shape %x [[0, 1]] output_shape [6, 4] : tensor<24xf32> into tensor<6x4xf32>
  %second = tensor.expand_shape %y [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  %p_init_empty = tensor.empty() : tensor<6xf32>
  %p_init = linalg.fill ins(%zero : f32) outs(%p_init_empty : tensor<6xf32>) -> tensor<6xf32>
  %p = linalg.reduce { arith.addf } ins(%first : tensor<6x4xf32>) outs(%p_init : tensor<6xf32>) dimensions = [1]
  %q_init_empty = tensor.empty() : tensor<4xf32>
  %q_init = linalg.fill ins(%zero : f32) outs(%q_init_empty : tensor<4xf32>) -> tensor<4xf32>
  %q = linalg.reduce { arith.addf } ins(%second : tensor<4x6xf32>)
      outs(%q_init : tensor<4xf32>) dimensions = [1]
  return %p, %q : tensor<6xf32>, tensor<4xf32>
}

// CHECK-LABEL: func @dense_constant(
// CHECK: linalg.mul{{.*}}-> tensor<2x3xf32>
func.func @dense_constant(%a: tensor<3x2xf32>) -> tensor<6xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %weights = arith.constant dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]> : tensor<6xf32>
  %r_init = tensor.empty() : tensor<6xf32>
  %r = linalg.mul ins(%flat, %weights : tensor<6xf32>, tensor<6xf32>)
      outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @shared_value_takes_both_splits(
// CHECK: linalg.exp{{.*}}-> tensor<2x3x4xf32>
func.func @shared_value_takes_both_splits(
    %a: tensor<24xf32>) -> (tensor<2xf32>, tensor<6xf32>, tensor<24xf32>) {
  %x_init = tensor.empty() : tensor<24xf32>
  %x = linalg.exp ins(%a : tensor<24xf32>) outs(%x_init : tensor<24xf32>) -> tensor<24xf32>
  %first = tensor.expand_shape %x [[0, 1]] output_shape [2, 12] : tensor<24xf32> into tensor<2x12xf32>
  %second = tensor.expand_shape %x [[0, 1]] output_shape [6, 4] : tensor<24xf32> into tensor<6x4xf32>
  %zero = arith.constant 0.0 : f32
  %p_init_empty = tensor.empty() : tensor<2xf32>
  %p_init = linalg.fill ins(%zero : f32) outs(%p_init_empty : tensor<2xf32>) -> tensor<2xf32>
  %p = linalg.reduce { arith.addf } ins(%first : tensor<2x12xf32>)
      outs(%p_init : tensor<2xf32>) dimensions = [1]
  %q_init_empty = tensor.empty() : tensor<6xf32>
  %q_init = linalg.fill ins(%zero : f32) outs(%q_init_empty : tensor<6xf32>) -> tensor<6xf32>
  %q = linalg.reduce { arith.addf } ins(%second : tensor<6x4xf32>)
      outs(%q_init : tensor<6xf32>) dimensions = [1]
  return %p, %q, %x : tensor<2xf32>, tensor<6xf32>, tensor<24xf32>
}

// CHECK-LABEL: func @residual_connection(
// CHECK: %[[INPUT:.+]] = linalg.exp
// CHECK: %[[PRODUCT:.+]] = linalg.{{matmul|contract}}
// CHECK: linalg.add ins(%[[PRODUCT]], %[[INPUT]] :
func.func @residual_connection(%a: tensor<2x3x4xf32>, %weights: tensor<4x4xf32>) -> tensor<2x3x4xf32> {
  %x_init = tensor.empty() : tensor<2x3x4xf32>
  %x = linalg.exp ins(%a : tensor<2x3x4xf32>) outs(%x_init : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %rows = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %zero = arith.constant 0.0 : f32
  %product_init_empty = tensor.empty() : tensor<6x4xf32>
  %product_init = linalg.fill ins(%zero : f32) outs(%product_init_empty : tensor<6x4xf32>) -> tensor<6x4xf32>
  %product = linalg.matmul ins(%rows, %weights : tensor<6x4xf32>, tensor<4x4xf32>)
      outs(%product_init : tensor<6x4xf32>) -> tensor<6x4xf32>
  %view = tensor.expand_shape %product [[0, 1], [2]] output_shape [2, 3, 4]
      : tensor<6x4xf32> into tensor<2x3x4xf32>
  %r_init = tensor.empty() : tensor<2x3x4xf32>
  %r = linalg.add ins(%view, %x : tensor<2x3x4xf32>, tensor<2x3x4xf32>)
      outs(%r_init : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// CHECK-LABEL: func @keepdim_reduction(
// CHECK: %[[SUMS:.+]] = linalg.reduce
// CHECK: linalg.generic{{.*}}, %[[SUMS]] :
func.func @keepdim_reduction(%a: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %x_init = tensor.empty() : tensor<3x4xf32>
  %x = linalg.exp ins(%a : tensor<3x4xf32>) outs(%x_init : tensor<3x4xf32>) -> tensor<3x4xf32>
  %zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty() : tensor<3xf32>
  %sums_init = linalg.fill ins(%zero : f32) outs(%sums_init_empty : tensor<3xf32>) -> tensor<3xf32>
  %sums = linalg.reduce { arith.addf } ins(%x : tensor<3x4xf32>)
      outs(%sums_init : tensor<3xf32>) dimensions = [1]
  %kept = tensor.expand_shape %sums [[0, 1]] output_shape [3, 1] : tensor<3xf32> into tensor<3x1xf32>
  %r_init = tensor.empty() : tensor<3x4xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (i, 0)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %kept : tensor<3x4xf32>, tensor<3x1xf32>) outs(%r_init : tensor<3x4xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}

// CHECK-LABEL: func @contraction_gains_unit_dims(
// CHECK: %[[PRODUCT:.+]] = linalg.contract{{.*}}-> tensor<1x4x1x1xf32>
// CHECK: linalg.conv_2d_nchw_fchw ins(%[[PRODUCT]],
func.func @contraction_gains_unit_dims(
    %a: tensor<1x4x3x3xf32>, %weights: tensor<4x4xf32>, %filter: tensor<4x4x1x1xf32>) -> tensor<1x4x1x1xf32> {
  %zero = arith.constant 0.0 : f32
  %means_init_empty = tensor.empty() : tensor<1x4xf32>
  %means_init = linalg.fill ins(%zero : f32) outs(%means_init_empty : tensor<1x4xf32>) -> tensor<1x4xf32>
  %means = linalg.reduce { arith.addf } ins(%a : tensor<1x4x3x3xf32>)
      outs(%means_init : tensor<1x4xf32>) dimensions = [2, 3]
  %product_init_empty = tensor.empty() : tensor<1x4xf32>
  %product_init = linalg.fill ins(%zero : f32) outs(%product_init_empty : tensor<1x4xf32>) -> tensor<1x4xf32>
  %product = linalg.matmul ins(%means, %weights : tensor<1x4xf32>, tensor<4x4xf32>)
      outs(%product_init : tensor<1x4xf32>) -> tensor<1x4xf32>
  %pixel = tensor.expand_shape %product [[0], [1, 2, 3]] output_shape [1, 4, 1, 1]
      : tensor<1x4xf32> into tensor<1x4x1x1xf32>
  %r_init_empty = tensor.empty() : tensor<1x4x1x1xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<1x4x1x1xf32>) -> tensor<1x4x1x1xf32>
  %r = linalg.conv_2d_nchw_fchw ins(%pixel, %filter : tensor<1x4x1x1xf32>, tensor<4x4x1x1xf32>)
      outs(%r_init : tensor<1x4x1x1xf32>) -> tensor<1x4x1x1xf32>
  return %r : tensor<1x4x1x1xf32>
}

// CHECK-LABEL: func @rank_zero(
// CHECK: linalg.exp
func.func @rank_zero(%a: tensor<4xf32>) -> tensor<1x1xf32> {
  %zero = arith.constant 0.0 : f32
  %sum_init_empty = tensor.empty() : tensor<f32>
  %sum_init = linalg.fill ins(%zero : f32) outs(%sum_init_empty : tensor<f32>) -> tensor<f32>
  %sum = linalg.reduce { arith.addf } ins(%a : tensor<4xf32>) outs(%sum_init : tensor<f32>) dimensions = [0]
  %view = tensor.expand_shape %sum [] output_shape [1, 1] : tensor<f32> into tensor<1x1xf32>
  %r_init = tensor.empty() : tensor<1x1xf32>
  %r = linalg.exp ins(%view : tensor<1x1xf32>) outs(%r_init : tensor<1x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// CHECK-LABEL: func @dynamic_split_moves_up(
// CHECK: linalg.exp{{.*}}-> tensor<?x4xf32>
// shapes: 12, 3
func.func @dynamic_split_moves_up(%a: tensor<?xf32>, %rows: index) -> tensor<4x?xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?xf32>
  %x_init = tensor.empty(%a_dim0) : tensor<?xf32>
  %x = linalg.exp ins(%a : tensor<?xf32>) outs(%x_init : tensor<?xf32>) -> tensor<?xf32>
  %view = tensor.expand_shape %x [[0, 1]] output_shape [%rows, 4] : tensor<?xf32> into tensor<?x4xf32>
  %r_init = tensor.empty(%rows) : tensor<4x?xf32>
  %r = linalg.transpose ins(%view : tensor<?x4xf32>) outs(%r_init : tensor<4x?xf32>) permutation = [1, 0]
  return %r : tensor<4x?xf32>
}

// CHECK-LABEL: func @dynamic_dims_are_proved_equal(
// CHECK: linalg.contract{{.*}}: tensor<?x?x4xf32>, tensor<4x5xf32>)
// shapes: 2x3x4, -
func.func @dynamic_dims_are_proved_equal(
    %a: tensor<?x?x4xf32>, %weights: tensor<4x5xf32>) -> tensor<?x?x5xf32> {
  %c1 = arith.constant 1 : index
  %a_dim1 = tensor.dim %a, %c1 : tensor<?x?x4xf32>
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x?x4xf32>
  %x_init = tensor.empty(%a_dim1, %a_dim0) : tensor<?x?x4xf32>
  %x = linalg.transpose ins(%a : tensor<?x?x4xf32>) outs(%x_init : tensor<?x?x4xf32>) permutation = [1, 0, 2]
  %rows = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x?x4xf32> into tensor<?x4xf32>
  %rows_dim0 = tensor.dim %rows, %c0 : tensor<?x4xf32>
  %zero = arith.constant 0.0 : f32
  %product_init_empty = tensor.empty(%rows_dim0) : tensor<?x5xf32>
  %product_init = linalg.fill ins(%zero : f32) outs(%product_init_empty : tensor<?x5xf32>) -> tensor<?x5xf32>
  %product = linalg.matmul ins(%rows, %weights : tensor<?x4xf32>, tensor<4x5xf32>)
      outs(%product_init : tensor<?x5xf32>) -> tensor<?x5xf32>
  %length = tensor.dim %a, %c1 : tensor<?x?x4xf32>
  %batch = tensor.dim %a, %c0 : tensor<?x?x4xf32>
  %view = tensor.expand_shape %product [[0, 1], [2]] output_shape [%length, %batch, 5]
      : tensor<?x5xf32> into tensor<?x?x5xf32>
  %r_init = tensor.empty(%batch, %length) : tensor<?x?x5xf32>
  %r = linalg.transpose ins(%view : tensor<?x?x5xf32>) outs(%r_init : tensor<?x?x5xf32>) permutation = [1, 0, 2]
  return %r : tensor<?x?x5xf32>
}

// CHECK-LABEL: func @dynamic_dims_are_not_assumed_equal(
// CHECK: tensor.collapse_shape{{.*}}{interior}
// CHECK: tensor.expand_shape{{.*}}{interior}
// shapes: 3x2, 3, 2
func.func @dynamic_dims_are_not_assumed_equal(
    %a: tensor<?x?xf32>, %rows: index, %columns: index) -> tensor<?x?xf32> {
  %c1 = arith.constant 1 : index
  %a_dim1 = tensor.dim %a, %c1 : tensor<?x?xf32>
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x?xf32>
  %x_init = tensor.empty(%a_dim1, %a_dim0) : tensor<?x?xf32>
  %x = linalg.transpose ins(%a : tensor<?x?xf32>) outs(%x_init : tensor<?x?xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %view = tensor.expand_shape %flat [[0, 1]] output_shape [%rows, %columns] : tensor<?xf32> into tensor<?x?xf32>
  %r_init = tensor.empty(%columns, %rows) : tensor<?x?xf32>
  %r = linalg.transpose ins(%view : tensor<?x?xf32>) outs(%r_init : tensor<?x?xf32>) permutation = [1, 0]
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: func @empty_at_run_time(
// CHECK: linalg.exp{{.*}}-> tensor<4x?xf32>
// shapes: 0x4
func.func @empty_at_run_time(%a: tensor<?x4xf32>) -> (tensor<?xf32>, index) {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x4xf32>
  %x_init = tensor.empty(%a_dim0) : tensor<4x?xf32>
  %x = linalg.transpose ins(%a : tensor<?x4xf32>) outs(%x_init : tensor<4x?xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<4x?xf32> into tensor<?xf32>
  %flat_dim0 = tensor.dim %flat, %c0 : tensor<?xf32>
  %r_init = tensor.empty(%flat_dim0) : tensor<?xf32>
  %r = linalg.exp ins(%flat : tensor<?xf32>) outs(%r_init : tensor<?xf32>) -> tensor<?xf32>
  %length = tensor.dim %r, %c0 : tensor<?xf32>
  return %r, %length : tensor<?xf32>, index
}

// Splitting the second operand would take an expand that stock passes cannot lower.
// CHECK-LABEL: func @gains_no_expand_with_two_dynamic_dims(
// CHECK-NOT: expand_shape
// CHECK: tensor.collapse_shape{{.*}}{interior}
// CHECK-NOT: expand_shape
// shapes: 3x2, 6
func.func @gains_no_expand_with_two_dynamic_dims(%a: tensor<?x?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %a_dim1 = tensor.dim %a, %c1 : tensor<?x?xf32>
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x?xf32>
  %x_init = tensor.empty(%a_dim1, %a_dim0) : tensor<?x?xf32>
  %x = linalg.transpose ins(%a : tensor<?x?xf32>) outs(%x_init : tensor<?x?xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %flat_dim0 = tensor.dim %flat, %c0 : tensor<?xf32>
  %r_init = tensor.empty(%flat_dim0) : tensor<?xf32>
  %r = linalg.sub ins(%flat, %b : tensor<?xf32>, tensor<?xf32>) outs(%r_init : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @encoding_is_left_alone(
// CHECK: tensor.expand_shape{{.*}}{interior}
func.func @encoding_is_left_alone(
    %a: tensor<6xf32, "pinned">, %init: tensor<2x3xf32, "pinned">) -> tensor<2x3xf32, "pinned"> {
  %x = linalg.exp ins(%a : tensor<6xf32, "pinned">)
      outs(%a : tensor<6xf32, "pinned">) -> tensor<6xf32, "pinned">
  %view = tensor.expand_shape %x [[0, 1]] output_shape [2, 3]
      : tensor<6xf32, "pinned"> into tensor<2x3xf32, "pinned">
  %r = linalg.negf ins(%view : tensor<2x3xf32, "pinned">)
      outs(%init : tensor<2x3xf32, "pinned">) -> tensor<2x3xf32, "pinned">
  return %r : tensor<2x3xf32, "pinned">
}

// CHECK-LABEL: func @zero_extent_is_left_alone(
// CHECK: tensor.expand_shape{{.*}}{interior}
func.func @zero_extent_is_left_alone(%a: tensor<0x6xf32>) -> tensor<0x2x3xf32> {
  %x_init = tensor.empty() : tensor<0x6xf32>
  %x = linalg.exp ins(%a : tensor<0x6xf32>) outs(%x_init : tensor<0x6xf32>) -> tensor<0x6xf32>
  %view = tensor.expand_shape %x [[0], [1, 2]] output_shape [0, 2, 3] : tensor<0x6xf32> into tensor<0x2x3xf32>
  %r_init = tensor.empty() : tensor<0x2x3xf32>
  %r = linalg.negf ins(%view : tensor<0x2x3xf32>) outs(%r_init : tensor<0x2x3xf32>) -> tensor<0x2x3xf32>
  return %r : tensor<0x2x3xf32>
}

// CHECK-LABEL: func @neighbor_adapts_to_an_op_without_a_rule(
// CHECK: %[[INPUT:.+]] = linalg.exp{{.*}}-> tensor<2x3xf32>
// CHECK: call @callee(%[[INPUT]])
func.func @neighbor_adapts_to_an_op_without_a_rule(%a: tensor<6xf32>) -> tensor<2x3xf32> {
  %x_init = tensor.empty() : tensor<6xf32>
  %x = linalg.exp ins(%a : tensor<6xf32>) outs(%x_init : tensor<6xf32>) -> tensor<6xf32>
  %view = tensor.expand_shape %x [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %r = func.call @callee(%view) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

func.func @callee(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  return %a : tensor<2x3xf32>
}

// Only the rewritten function shows that the columns of %b are 1.
// CHECK-LABEL: func @fixed_size_is_traced_after_the_rewrite(
// CHECK-NOT: tensor.collapse_shape %arg1
// CHECK: %[[COLUMN:.+]] = tensor.cast %arg1 : tensor<?x?xf32> to tensor<?x1xf32>
// CHECK: tensor.expand_shape %[[COLUMN]]
// shapes: 2x1, 2x1, 2x1, 1, 2x1x1, -
func.func @fixed_size_is_traced_after_the_rewrite(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %x_init: tensor<?x?xf32>,
    %inner: index, %c: tensor<?x?x?xf32>, %r_init: tensor<2x1x1xf32>) -> tensor<2x1x1xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %b, %c0 : tensor<?x?xf32>
  %x = linalg.mul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%x_init : tensor<?x?xf32>) -> tensor<?x?xf32>
  %columns = tensor.dim %x, %c1 : tensor<?x?xf32>
  %outer = arith.divui %columns, %inner : index
  %view = tensor.expand_shape %x [[0], [1, 2]] output_shape [%rows, %outer, %inner] : tensor<?x?xf32> into tensor<?x?x?xf32>
  %r = linalg.max ins(%view, %c : tensor<?x?x?xf32>, tensor<?x?x?xf32>) outs(%r_init : tensor<2x1x1xf32>) -> tensor<2x1x1xf32>
  return %r : tensor<2x1x1xf32>
}

// CHECK-LABEL: func @memrefs_are_left_alone(
// CHECK-NEXT: linalg.exp ins(%arg0 :
// CHECK-NEXT: memref.expand_shape
func.func @memrefs_are_left_alone(%a: memref<6xf32>, %b: memref<2x3xf32>) {
  linalg.exp ins(%a : memref<6xf32>) outs(%a : memref<6xf32>)
  %view = memref.expand_shape %a [[0, 1]] output_shape [2, 3] : memref<6xf32> into memref<2x3xf32>
  linalg.negf ins(%view : memref<2x3xf32>) outs(%b : memref<2x3xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %left = transform.reshape.propagate %root : (!transform.any_op) -> !transform.any_op
    transform.annotate %left "interior" : !transform.any_op
    transform.yield
  }
}
