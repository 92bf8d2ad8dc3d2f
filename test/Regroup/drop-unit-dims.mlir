// drop_unit_dims removes unit loops and unit operand dims.

// RUN: %rewrite %s | FileCheck %s

// CHECK-LABEL: func @all_unit_loops(
// CHECK: %[[IN:.+]] = tensor.collapse_shape %arg0{{.*}}into tensor<3x5xf32>
// CHECK: %[[INIT:.+]] = tensor.empty() : tensor<3x5xf32>
// CHECK: %[[RESULT:.+]] = linalg.generic{{.*}}ins(%[[IN]] : tensor<3x5xf32>) outs(%[[INIT]] :
// CHECK: tensor.expand_shape %[[RESULT]]{{.*}}into tensor<1x3x1x5xf32>
func.func @all_unit_loops(%a: tensor<1x3x1x5xf32>) -> tensor<1x3x1x5xf32> {
  %r_init = tensor.empty() : tensor<1x3x1x5xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k, l)>, affine_map<(i, j, k, l) -> (i, j, k, l)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%a : tensor<1x3x1x5xf32>) outs(%r_init : tensor<1x3x1x5xf32>) attrs = {all} {
  ^bb0(%in: f32, %out: f32):
    %value = arith.negf %in : f32
    linalg.yield %value : f32
  } -> tensor<1x3x1x5xf32>
  return %r : tensor<1x3x1x5xf32>
}

// CHECK-LABEL: func @only_the_listed_loop(
// CHECK: linalg.exp{{.*}}-> tensor<3x1x5xf32>
func.func @only_the_listed_loop(%a: tensor<1x3x1x5xf32>) -> tensor<1x3x1x5xf32> {
  %r_init = tensor.empty() : tensor<1x3x1x5xf32>
  %r = linalg.exp {first} ins(%a : tensor<1x3x1x5xf32>)
      outs(%r_init : tensor<1x3x1x5xf32>) -> tensor<1x3x1x5xf32>
  return %r : tensor<1x3x1x5xf32>
}

// CHECK-LABEL: func @dim_read_with_subscript_zero(
// CHECK: linalg.generic
// CHECK-SAME: [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>]
// CHECK-SAME: : tensor<2x3x4xf32>, tensor<2x4xf32>)
func.func @dim_read_with_subscript_zero(%a: tensor<2x3x4xf32>, %bias: tensor<2x1x4xf32>) -> tensor<2x3x4xf32> {
  %r_init = tensor.empty() : tensor<2x3x4xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>,
                       affine_map<(i, j, k) -> (i, 0, k)>,
                       affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a, %bias : tensor<2x3x4xf32>, tensor<2x1x4xf32>) outs(%r_init : tensor<2x3x4xf32>) attrs = {all} {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// CHECK-LABEL: func @subscript_zero_of_a_longer_dim_stays(
// CHECK: linalg.generic{{.*}}(d0) -> (d0, 0){{.*}}ins({{.*}}: tensor<2x3xf32>) outs(
// CHECK-SAME: : tensor<2xf32>)
func.func @subscript_zero_of_a_longer_dim_stays(%a: tensor<2x3x1xf32>) -> tensor<2x1xf32> {
  %r_init = tensor.empty() : tensor<2x1xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, 0, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x3x1xf32>) outs(%r_init : tensor<2x1xf32>) attrs = {all} {
  ^bb0(%in: f32, %out: f32):
    %value = arith.negf %in : f32
    linalg.yield %value : f32
  } -> tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}

// CHECK-LABEL: func @subscript_zero_in_the_output(
// CHECK: linalg.generic{{.*}}ins(%arg0 : tensor<3x4xf32>) outs({{.*}}: tensor<3xf32>)
func.func @subscript_zero_in_the_output(%a: tensor<3x4xf32>) -> tensor<3x1xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<3x1xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<3x1xf32>) -> tensor<3x1xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, 0)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x4xf32>) outs(%r_init : tensor<3x1xf32>) attrs = {all} {
  ^bb0(%in: f32, %out: f32):
    %sum = arith.addf %out, %in : f32
    linalg.yield %sum : f32
  } -> tensor<3x1xf32>
  return %r : tensor<3x1xf32>
}

// CHECK-LABEL: func @down_to_rank_zero(
// CHECK: linalg.generic{{.*}}iterator_types = []
func.func @down_to_rank_zero(%a: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %r_init = tensor.empty() : tensor<1x1xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<1x1xf32>) outs(%r_init : tensor<1x1xf32>) attrs = {all} {
  ^bb0(%in: f32, %out: f32):
    %value = arith.negf %in : f32
    linalg.yield %value : f32
  } -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// CHECK-LABEL: func @accumulator_of_a_unit_reduction(
// CHECK: linalg.generic{{.*}}iterator_types = ["parallel"]
// CHECK-SAME: : tensor<3xf32>) outs(%arg1 : tensor<3xf32>)
func.func @accumulator_of_a_unit_reduction(%a: tensor<3x1xf32>, %sums: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x1xf32>) outs(%sums : tensor<3xf32>) attrs = {all} {
  ^bb0(%in: f32, %out: f32):
    %sum = arith.addf %out, %in : f32
    linalg.yield %sum : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: func @index_of_a_dropped_loop_is_zero(
// CHECK: linalg.generic{{.*}}: tensor<3x?xf32>)
// CHECK-NOT: linalg.index 2
// CHECK: return
// shapes: 3x1x4
func.func @index_of_a_dropped_loop_is_zero(%a: tensor<3x1x?xf32>) -> tensor<3x1x?xf32> {
  %c2 = arith.constant 2 : index
  %a_dim2 = tensor.dim %a, %c2 : tensor<3x1x?xf32>
  %r_init = tensor.empty(%a_dim2) : tensor<3x1x?xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : tensor<3x1x?xf32>) outs(%r_init : tensor<3x1x?xf32>) attrs = {all} {
  ^bb0(%in: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = linalg.index 2 : index
    %code = affine.apply affine_map<(i, j, k) -> (i * 10000 + j * 100 + k)>(%i, %j, %k)
    %integer = arith.index_cast %code : index to i32
    %position = arith.sitofp %integer : i32 to f32
    %marked = arith.addf %in, %position : f32
    linalg.yield %marked : f32
  } -> tensor<3x1x?xf32>
  return %r : tensor<3x1x?xf32>
}

// CHECK-LABEL: func @unit_window(
// CHECK: linalg.generic{{.*}}iterator_types = ["parallel"]}
func.func @unit_window(%a: tensor<1x6xf32>, %w: tensor<1xf32>, %init: tensor<1x6xf32>) -> tensor<1x6xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j + k)>,
                       affine_map<(i, j, k) -> (k)>,
                       affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %w : tensor<1x6xf32>, tensor<1xf32>) outs(%init : tensor<1x6xf32>) attrs = {all} {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.mulf %lhs, %rhs : f32
    %sum = arith.addf %out, %value : f32
    linalg.yield %sum : f32
  } -> tensor<1x6xf32>
  return %r : tensor<1x6xf32>
}

// CHECK-LABEL: func @several_results(
// CHECK: linalg.generic{{.*}}outs({{.*}}: tensor<3x4xf32>, tensor<4x3xf32>)
func.func @several_results(%a: tensor<1x3x4xf32>) -> (tensor<1x3x4xf32>, tensor<4x1x3xf32>) {
  %r_init = tensor.empty() : tensor<1x3x4xf32>
  %t_init = tensor.empty() : tensor<4x1x3xf32>
  %r, %t = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>,
                       affine_map<(i, j, k) -> (i, j, k)>,
                       affine_map<(i, j, k) -> (k, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : tensor<1x3x4xf32>) outs(%r_init, %t_init : tensor<1x3x4xf32>, tensor<4x1x3xf32>) attrs = {all} {
  ^bb0(%in: f32, %out: f32, %out2: f32):
    %value = arith.negf %in : f32
    %second = arith.maximumf %out2, %in : f32
    linalg.yield %value, %second : f32, f32
  } -> (tensor<1x3x4xf32>, tensor<4x1x3xf32>)
  return %r, %t : tensor<1x3x4xf32>, tensor<4x1x3xf32>
}

// CHECK-LABEL: func @dynamic_loop_stays(
// CHECK: linalg.exp{{.*}}ins(%arg0 : tensor<?x3xf32>)
// shapes: 1x3
func.func @dynamic_loop_stays(%a: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x3xf32>
  %r_init = tensor.empty(%a_dim0) : tensor<?x3xf32>
  %r = linalg.exp {all} ins(%a : tensor<?x3xf32>) outs(%r_init : tensor<?x3xf32>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

// CHECK-LABEL: func @via_slices(
// CHECK-NOT: _shape
// CHECK: %[[IN:.+]] = tensor.extract_slice %arg0{{.*}}to tensor<?xf32>
// CHECK: %[[INIT:.+]] = tensor.extract_slice %arg1{{.*}}to tensor<?xf32>
// CHECK: %[[RESULT:.+]] = linalg.exp{{.*}}ins(%[[IN]] : tensor<?xf32>) outs(%[[INIT]] :
// CHECK: tensor.insert_slice %[[RESULT]] into %arg1
// CHECK-NOT: _shape
// shapes: 1x3x1, 1x3x1
func.func @via_slices(%a: tensor<1x?x1xf32>, %init: tensor<1x?x1xf32>) -> tensor<1x?x1xf32> {
  %r = linalg.exp {sliced} ins(%a : tensor<1x?x1xf32>) outs(%init : tensor<1x?x1xf32>) -> tensor<1x?x1xf32>
  return %r : tensor<1x?x1xf32>
}

// CHECK-LABEL: func @via_slices_to_rank_zero(
// CHECK-NOT: _shape
// CHECK: linalg.exp{{.*}}-> tensor<f32>
// CHECK: tensor.insert_slice
// CHECK-NOT: _shape
func.func @via_slices_to_rank_zero(%a: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %r_init = tensor.empty() : tensor<1x1xf32>
  %r = linalg.exp {sliced} ins(%a : tensor<1x1xf32>) outs(%r_init : tensor<1x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// CHECK-LABEL: func @via_slices_with_a_dynamic_unit_dim(
// CHECK-NOT: _shape
// CHECK: linalg.exp{{.*}}-> tensor<5xf32>
// CHECK-NOT: _shape
// shapes: -, 1x5
func.func @via_slices_with_a_dynamic_unit_dim(%a: tensor<1x5xf32>, %init: tensor<?x5xf32>) -> tensor<?x5xf32> {
  %r = linalg.exp {sliced} ins(%a : tensor<1x5xf32>) outs(%init : tensor<?x5xf32>) -> tensor<?x5xf32>
  return %r : tensor<?x5xf32>
}

// CHECK-LABEL: func @via_slices_of_one_loop(
// CHECK: tensor.extract_slice %arg0{{.*}}to tensor<3x1xf32>
// CHECK: linalg.exp{{.*}}-> tensor<3x1xf32>
func.func @via_slices_of_one_loop(%a: tensor<1x3x1xf32>) -> tensor<1x3x1xf32> {
  %r_init = tensor.empty() : tensor<1x3x1xf32>
  %r = linalg.exp {first_sliced} ins(%a : tensor<1x3x1xf32>)
      outs(%r_init : tensor<1x3x1xf32>) -> tensor<1x3x1xf32>
  return %r : tensor<1x3x1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %all = transform.structured.match attributes {all} in %root : (!transform.any_op) -> !transform.any_op
    %0:2 = transform.reshape.drop_unit_dims %all
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %first = transform.structured.match attributes {first} in %root : (!transform.any_op) -> !transform.any_op
    %1:2 = transform.reshape.drop_unit_dims %first dims = [0]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %sliced = transform.structured.match attributes {sliced} in %root
        : (!transform.any_op) -> !transform.any_op
    %2:2 = transform.reshape.drop_unit_dims %sliced {via_slices}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %first_sliced = transform.structured.match attributes {first_sliced} in %root
        : (!transform.any_op) -> !transform.any_op
    %3:2 = transform.reshape.drop_unit_dims %first_sliced dims = [0] {via_slices}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
