// expand_dim splits one loop.

// RUN: %rewrite %s | FileCheck %s

// CHECK-LABEL: func @rest_is_outermost(
// CHECK: %[[IN:.+]] = tensor.expand_shape %arg0 {{\[}}[0], [1, 2]] output_shape [3, 2, 8]
// CHECK: %[[INIT:.+]] = tensor.empty() : tensor<3x2x8xf32>
// CHECK: %[[RESULT:.+]] = linalg.generic{{.*}}ins(%[[IN]] : tensor<3x2x8xf32>) outs(%[[INIT]] :
// CHECK: tensor.collapse_shape %[[RESULT]] {{\[}}[0], [1, 2]]
func.func @rest_is_outermost(%a: tensor<3x16xf32>) -> tensor<3x16xf32> {
  %r_init = tensor.empty() : tensor<3x16xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x16xf32>) outs(%r_init : tensor<3x16xf32>) attrs = {by_eight} {
  ^bb0(%in: f32, %out: f32):
    %value = arith.negf %in : f32
    linalg.yield %value : f32
  } -> tensor<3x16xf32>
  return %r : tensor<3x16xf32>
}

// CHECK-LABEL: func @rest_in_the_middle(
// CHECK: linalg.generic{{.*}}ins({{.*}}: tensor<2x5x3x2xf32>) outs({{.*}}: tensor<2x2x5x3xf32>)
func.func @rest_in_the_middle(%a: tensor<30x2xf32>) -> tensor<2x30xf32> {
  %r_init = tensor.empty() : tensor<2x30xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<30x2xf32>) outs(%r_init : tensor<2x30xf32>) attrs = {three_way} {
  ^bb0(%in: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %code = affine.apply affine_map<(i, j) -> (i * 100 + j)>(%i, %j)
    %integer = arith.index_cast %code : index to i32
    %position = arith.sitofp %integer : i32 to f32
    %marked = arith.addf %in, %position : f32
    linalg.yield %marked : f32
  } -> tensor<2x30xf32>
  return %r : tensor<2x30xf32>
}

// CHECK-LABEL: func @all_sizes_given(
// CHECK: linalg.exp{{.*}}-> tensor<2x3xf32>
func.func @all_sizes_given(%a: tensor<6xf32>) -> tensor<6xf32> {
  %r_init = tensor.empty() : tensor<6xf32>
  %r = linalg.exp {exact} ins(%a : tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @rest_may_be_one(
// CHECK: linalg.exp{{.*}}-> tensor<3x1x8xf32>
func.func @rest_may_be_one(%a: tensor<3x8xf32>) -> tensor<3x8xf32> {
  %r_init = tensor.empty() : tensor<3x8xf32>
  %r = linalg.exp {by_eight} ins(%a : tensor<3x8xf32>) outs(%r_init : tensor<3x8xf32>) -> tensor<3x8xf32>
  return %r : tensor<3x8xf32>
}

// CHECK-LABEL: func @reduction_keeps_its_order(
// CHECK: linalg.generic{{.*}}["parallel", "reduction", "reduction"]{{.*}}: tensor<3x3x8xf32>)
func.func @reduction_keeps_its_order(%a: tensor<3x24xf32>) -> tensor<3xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<3xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<3xf32>) -> tensor<3xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x24xf32>) outs(%r_init : tensor<3xf32>) attrs = {by_eight} {
  ^bb0(%in: f32, %out: f32):
    %sum = arith.addf %out, %in : f32
    linalg.yield %sum : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: func @operand_without_the_loop_stays(
// CHECK: linalg.generic{{.*}}%arg1 : tensor<3x2x8xf32>, tensor<3xf32>)
func.func @operand_without_the_loop_stays(%a: tensor<3x16xf32>, %bias: tensor<3xf32>) -> tensor<3x16xf32> {
  %r_init = tensor.empty() : tensor<3x16xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %bias : tensor<3x16xf32>, tensor<3xf32>) outs(%r_init : tensor<3x16xf32>) attrs = {by_eight} {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<3x16xf32>
  return %r : tensor<3x16xf32>
}

// CHECK-LABEL: func @other_loop_is_dynamic(
// CHECK: linalg.exp{{.*}}-> tensor<?x2x8xf32>
// shapes: 3x16
func.func @other_loop_is_dynamic(%a: tensor<?x16xf32>) -> tensor<?x16xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x16xf32>
  %r_init = tensor.empty(%a_dim0) : tensor<?x16xf32>
  %r = linalg.exp {by_eight} ins(%a : tensor<?x16xf32>) outs(%r_init : tensor<?x16xf32>) -> tensor<?x16xf32>
  return %r : tensor<?x16xf32>
}

// CHECK-LABEL: func @extent_is_static_in_one_operand(
// CHECK: tensor.cast %arg0
// CHECK: linalg.exp{{.*}}-> tensor<3x2x8xf32>
// shapes: 3x16, -
func.func @extent_is_static_in_one_operand(%a: tensor<3x?xf32>, %init: tensor<3x16xf32>) -> tensor<3x16xf32> {
  %r = linalg.exp {by_eight} ins(%a : tensor<3x?xf32>) outs(%init : tensor<3x16xf32>) -> tensor<3x16xf32>
  return %r : tensor<3x16xf32>
}

// CHECK-LABEL: func @dynamic_multiple_from_a_collapse(
// CHECK: linalg.exp{{.*}}-> tensor<3x?x8xf32>
// shapes: 3x5x16
func.func @dynamic_multiple_from_a_collapse(%a: tensor<3x?x16xf32>) -> tensor<3x?xf32> {
  %flat = tensor.collapse_shape %a [[0], [1, 2]] : tensor<3x?x16xf32> into tensor<3x?xf32>
  %c1 = arith.constant 1 : index
  %flat_dim1 = tensor.dim %flat, %c1 : tensor<3x?xf32>
  %r_init = tensor.empty(%flat_dim1) : tensor<3x?xf32>
  %r = linalg.exp {by_eight} ins(%flat : tensor<3x?xf32>) outs(%r_init : tensor<3x?xf32>) -> tensor<3x?xf32>
  return %r : tensor<3x?xf32>
}

// CHECK-LABEL: func @dynamic_multiple_from_arithmetic(
// CHECK: linalg.generic{{.*}}outs({{.*}}: tensor<2x?x8xf32>)
// shapes: 3
func.func @dynamic_multiple_from_arithmetic(%n: index) -> tensor<2x?xf32> {
  %c16 = arith.constant 16 : index
  %columns = arith.muli %n, %c16 : index
  %init = tensor.empty(%columns) : tensor<2x?xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      outs(%init : tensor<2x?xf32>) attrs = {by_eight} {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %code = affine.apply affine_map<(i, j) -> (i * 100 + j)>(%i, %j)
    %integer = arith.index_cast %code : index to i32
    %position = arith.sitofp %integer : i32 to f32
    linalg.yield %position : f32
  } -> tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}

// CHECK-LABEL: func @window_stays(
// CHECK: linalg.generic{{.*}}(d0, d1, d2 + d3){{.*}}: tensor<2x3x8xf32>, tensor<3xf32>)
func.func @window_stays(%a: tensor<6x8xf32>, %w: tensor<3xf32>, %init: tensor<6x6xf32>) -> tensor<6x6xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j + k)>,
                       affine_map<(i, j, k) -> (k)>,
                       affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %w : tensor<6x8xf32>, tensor<3xf32>) outs(%init : tensor<6x6xf32>) attrs = {exact} {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.mulf %lhs, %rhs : f32
    %sum = arith.addf %out, %value : f32
    linalg.yield %sum : f32
  } -> tensor<6x6xf32>
  return %r : tensor<6x6xf32>
}

// CHECK-LABEL: func @loop_used_twice_in_one_operand(
// CHECK: linalg.generic{{.*}}(d0, d1, d0, d1){{.*}}: tensor<2x3x2x3xf32>)
func.func @loop_used_twice_in_one_operand(%a: tensor<6x6xf32>) -> tensor<6xf32> {
  %r_init = tensor.empty() : tensor<6xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<6x6xf32>) outs(%r_init : tensor<6xf32>) attrs = {exact} {
  ^bb0(%in: f32, %out: f32):
    %value = arith.negf %in : f32
    linalg.yield %value : f32
  } -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @several_results(
// CHECK: linalg.generic{{.*}}outs({{.*}}: tensor<3x2x8xf32>, tensor<2x8x3xf32>)
func.func @several_results(%a: tensor<3x16xf32>) -> (tensor<3x16xf32>, tensor<16x3xf32>) {
  %r_init = tensor.empty() : tensor<3x16xf32>
  %t_init = tensor.empty() : tensor<16x3xf32>
  %r, %t = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x16xf32>)
      outs(%r_init, %t_init : tensor<3x16xf32>, tensor<16x3xf32>) attrs = {by_eight} {
  ^bb0(%in: f32, %out: f32, %out2: f32):
    %value = arith.negf %in : f32
    %second = arith.maximumf %out2, %in : f32
    linalg.yield %value, %second : f32, f32
  } -> (tensor<3x16xf32>, tensor<16x3xf32>)
  return %r, %t : tensor<3x16xf32>, tensor<16x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %by_eight = transform.structured.match attributes {by_eight} in %root
        : (!transform.any_op) -> !transform.any_op
    %0:2 = transform.reshape.expand_dim %by_eight dim = 1 sizes = [-1, 8]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %three_way = transform.structured.match attributes {three_way} in %root
        : (!transform.any_op) -> !transform.any_op
    %1:2 = transform.reshape.expand_dim %three_way dim = 0 sizes = [2, -1, 3]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %exact = transform.structured.match attributes {exact} in %root : (!transform.any_op) -> !transform.any_op
    %2:2 = transform.reshape.expand_dim %exact dim = 0 sizes = [2, 3]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
