// propagate rewrites the bodies of scf ops.

// RUN: %rewrite %s | FileCheck %s --implicit-check-not="{interior"
// RUN: %idempotent %s --reshape-propagate

// CHECK-LABEL: func @for_body(
// CHECK: scf.for
// CHECK: %[[INPUT:.+]] = linalg.transpose
// CHECK: linalg.reduce{{.*}}ins(%[[INPUT]] :
// shapes: -, -, 3
func.func @for_body(%a: tensor<3x2xf32>, %init: tensor<f32>, %trips: index) -> tensor<f32> {
  %start = arith.constant 0 : index
  %step = arith.constant 1 : index
  %r = scf.for %i = %start to %trips step %step iter_args(%state = %init) -> tensor<f32> {
    %x_init = tensor.empty() : tensor<2x3xf32>
    %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
    %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
    %next = linalg.reduce { arith.addf } ins(%flat : tensor<6xf32>) outs(%state : tensor<f32>) dimensions = [0]
    scf.yield %next : tensor<f32>
  }
  return %r : tensor<f32>
}

// CHECK-LABEL: func @forall_body(
// CHECK: scf.forall
// CHECK: %[[INPUT:.+]] = linalg.transpose
// CHECK: %[[RESULT:.+]] = linalg.exp ins(%[[INPUT]] :
// CHECK: %[[ROW:.+]] = linalg.transpose ins(%[[RESULT]] :
// CHECK: tensor.parallel_insert_slice %[[ROW]] into
func.func @forall_body(%a: tensor<4x3x2xf32>, %init: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %r = scf.forall (%i) in (4) shared_outs(%out = %init) -> tensor<4x6xf32> {
    %tile = tensor.extract_slice %a[%i, 0, 0] [1, 3, 2] [1, 1, 1] : tensor<4x3x2xf32> to tensor<3x2xf32>
    %x_init = tensor.empty() : tensor<2x3xf32>
    %x = linalg.transpose ins(%tile : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
    %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
    %y_init = tensor.empty() : tensor<6xf32>
    %y = linalg.exp ins(%flat : tensor<6xf32>) outs(%y_init : tensor<6xf32>) -> tensor<6xf32>
    %view = tensor.expand_shape %y [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
    %z_init = tensor.empty() : tensor<3x2xf32>
    %z = linalg.transpose ins(%view : tensor<2x3xf32>) outs(%z_init : tensor<3x2xf32>) permutation = [1, 0]
    %row = tensor.collapse_shape %z [[0, 1]] : tensor<3x2xf32> into tensor<6xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[%i, 0] [1, 6] [1, 1] : tensor<6xf32> into tensor<4x6xf32>
    }
  }
  return %r : tensor<4x6xf32>
}

// CHECK-LABEL: func @both_branches(
// CHECK: %[[INPUT:.+]] = linalg.transpose
// CHECK: linalg.exp ins(%[[INPUT]] :
// CHECK: linalg.reduce{{.*}}ins(%[[INPUT]] :
// shapes: -, 1
func.func @both_branches(%a: tensor<3x2xf32>, %taken: i1) -> tensor<f32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %r = scf.if %taken -> tensor<f32> {
    %y_init = tensor.empty() : tensor<6xf32>
    %y = linalg.exp ins(%flat : tensor<6xf32>) outs(%y_init : tensor<6xf32>) -> tensor<6xf32>
    %zero = arith.constant 0.0 : f32
    %first_init_empty = tensor.empty() : tensor<f32>
    %first_init = linalg.fill ins(%zero : f32) outs(%first_init_empty : tensor<f32>) -> tensor<f32>
    %first = linalg.reduce { arith.addf } ins(%y : tensor<6xf32>)
        outs(%first_init : tensor<f32>) dimensions = [0]
    scf.yield %first : tensor<f32>
  } else {
    %zero2 = arith.constant 0.0 : f32
    %second_init_empty = tensor.empty() : tensor<f32>
    %second_init = linalg.fill ins(%zero2 : f32) outs(%second_init_empty : tensor<f32>) -> tensor<f32>
    %second = linalg.reduce { arith.addf } ins(%flat : tensor<6xf32>)
        outs(%second_init : tensor<f32>) dimensions = [0]
    scf.yield %second : tensor<f32>
  }
  return %r : tensor<f32>
}

// Six elements have no rows of four, but the branch is not taken.
// CHECK-LABEL: func @dynamic_split_stays_in_its_branch(
// CHECK: linalg.exp{{.*}}-> tensor<?xf32>
// CHECK: scf.if
// CHECK: tensor.expand_shape{{.*}}{interior}
// shapes: 6, 1, 0, -
func.func @dynamic_split_stays_in_its_branch(
    %a: tensor<?xf32>, %rows: index, %taken: i1, %other: tensor<4xf32>) -> (tensor<?xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?xf32>
  %x_init = tensor.empty(%a_dim0) : tensor<?xf32>
  %x = linalg.exp ins(%a : tensor<?xf32>) outs(%x_init : tensor<?xf32>) -> tensor<?xf32>
  %r = scf.if %taken -> tensor<4xf32> {
    %view = tensor.expand_shape %x [[0, 1]] output_shape [%rows, 4] : tensor<?xf32> into tensor<?x4xf32>
    %zero = arith.constant 0.0 : f32
    %sums_init_empty = tensor.empty() : tensor<4xf32>
    %sums_init = linalg.fill ins(%zero : f32) outs(%sums_init_empty : tensor<4xf32>) -> tensor<4xf32>
    %sums = linalg.reduce { arith.addf } ins(%view : tensor<?x4xf32>)
        outs(%sums_init : tensor<4xf32>) dimensions = [0]
    scf.yield %sums : tensor<4xf32>
  } else {
    scf.yield %other : tensor<4xf32>
  }
  return %x, %r : tensor<?xf32>, tensor<4xf32>
}

// CHECK-LABEL: func @static_split_of_a_dynamic_extent_stays_in_its_branch(
// CHECK: linalg.exp{{.*}}-> tensor<?xf32>
// CHECK: scf.if
// CHECK: tensor.expand_shape{{.*}}{interior}
// shapes: 6, 0, -
func.func @static_split_of_a_dynamic_extent_stays_in_its_branch(
    %a: tensor<?xf32>, %taken: i1, %other: tensor<4xf32>) -> (tensor<?xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?xf32>
  %x_init = tensor.empty(%a_dim0) : tensor<?xf32>
  %x = linalg.exp ins(%a : tensor<?xf32>) outs(%x_init : tensor<?xf32>) -> tensor<?xf32>
  %r = scf.if %taken -> tensor<4xf32> {
    %known = tensor.cast %x : tensor<?xf32> to tensor<8xf32>
    %view = tensor.expand_shape %known [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
    %zero = arith.constant 0.0 : f32
    %sums_init_empty = tensor.empty() : tensor<4xf32>
    %sums_init = linalg.fill ins(%zero : f32) outs(%sums_init_empty : tensor<4xf32>) -> tensor<4xf32>
    %sums = linalg.reduce { arith.addf } ins(%view : tensor<2x4xf32>)
        outs(%sums_init : tensor<4xf32>) dimensions = [0]
    scf.yield %sums : tensor<4xf32>
  } else {
    scf.yield %other : tensor<4xf32>
  }
  return %x, %r : tensor<?xf32>, tensor<4xf32>
}

// CHECK-LABEL: func @dynamic_split_stays_in_a_loop_that_may_not_run(
// CHECK: linalg.exp{{.*}}-> tensor<?xf32>
// CHECK: scf.for
// CHECK: tensor.expand_shape{{.*}}{interior}
// shapes: 6, 1, 0, -
func.func @dynamic_split_stays_in_a_loop_that_may_not_run(
    %a: tensor<?xf32>, %rows: index, %trips: index, %init: tensor<4xf32>) -> (tensor<?xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?xf32>
  %x_init = tensor.empty(%a_dim0) : tensor<?xf32>
  %x = linalg.exp ins(%a : tensor<?xf32>) outs(%x_init : tensor<?xf32>) -> tensor<?xf32>
  %start = arith.constant 0 : index
  %step = arith.constant 1 : index
  %r = scf.for %i = %start to %trips step %step iter_args(%state = %init) -> tensor<4xf32> {
    %view = tensor.expand_shape %x [[0, 1]] output_shape [%rows, 4] : tensor<?xf32> into tensor<?x4xf32>
    %next = linalg.reduce { arith.addf } ins(%view : tensor<?x4xf32>)
        outs(%state : tensor<4xf32>) dimensions = [0]
    scf.yield %next : tensor<4xf32>
  }
  return %x, %r : tensor<?xf32>, tensor<4xf32>
}

// CHECK-LABEL: func @neighbors_adapt_to_a_carried_value(
// CHECK:     linalg.exp
// CHECK-NOT: _shape
// CHECK:     linalg.negf
// shapes: -, 2
func.func @neighbors_adapt_to_a_carried_value(%a: tensor<2x3xf32>, %trips: index) -> tensor<3x2xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.exp ins(%a : tensor<2x3xf32>) outs(%x_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %init = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %start = arith.constant 0 : index
  %step = arith.constant 1 : index
  %last = scf.for %i = %start to %trips step %step iter_args(%state = %init) -> tensor<6xf32> {
    %next_init = tensor.empty() : tensor<6xf32>
    %next = linalg.tanh ins(%state : tensor<6xf32>) outs(%next_init : tensor<6xf32>) -> tensor<6xf32>
    scf.yield %next : tensor<6xf32>
  }
  %view = tensor.expand_shape %last [[0, 1]] output_shape [3, 2] : tensor<6xf32> into tensor<3x2xf32>
  %r_init = tensor.empty() : tensor<3x2xf32>
  %r = linalg.negf ins(%view : tensor<3x2xf32>) outs(%r_init : tensor<3x2xf32>) -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

// CHECK-LABEL: func @several_blocks(
// CHECK: linalg.exp{{.*}}-> tensor<2x3xf32>
// shapes: -, -, 1
func.func @several_blocks(%a: tensor<3x2xf32>, %other: tensor<6xf32>, %taken: i1) -> tensor<6xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  cf.cond_br %taken, ^compute, ^skip
^skip:
  return %other : tensor<6xf32>
^compute:
  %r_init = tensor.empty() : tensor<6xf32>
  %r = linalg.exp ins(%flat : tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %left = transform.reshape.propagate %root : (!transform.any_op) -> !transform.any_op
    transform.annotate %left "interior" : !transform.any_op
    transform.yield
  }
}
