// collapse_dims merges the groups that it is given, or all that can merge.

// RUN: %rewrite %s | FileCheck %s

// CHECK-LABEL: func @two_groups(
// CHECK: %[[IN:.+]] = tensor.collapse_shape %arg0 {{\[}}[0, 1], [2, 3]]
// CHECK: %[[INIT:.+]] = tensor.empty() : tensor<6x20xf32>
// CHECK: %[[RESULT:.+]] = linalg.generic{{.*}}ins(%[[IN]] : tensor<6x20xf32>) outs(%[[INIT]] :
// CHECK: tensor.expand_shape %[[RESULT]] {{\[}}[0, 1], [2, 3]] output_shape [2, 3, 4, 5]
func.func @two_groups(%a: tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32> {
  %r_init = tensor.empty() : tensor<2x3x4x5xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k, l)>, affine_map<(i, j, k, l) -> (i, j, k, l)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%a : tensor<2x3x4x5xf32>) outs(%r_init : tensor<2x3x4x5xf32>) attrs = {pairs} {
  ^bb0(%in: f32, %out: f32):
    %value = arith.negf %in : f32
    linalg.yield %value : f32
  } -> tensor<2x3x4x5xf32>
  return %r : tensor<2x3x4x5xf32>
}

// CHECK-LABEL: func @unlisted_loops_stay(
// CHECK: linalg.generic{{.*}}: tensor<6x4x5xf32>) outs
func.func @unlisted_loops_stay(%a: tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32> {
  %r_init = tensor.empty() : tensor<2x3x4x5xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k, l)>, affine_map<(i, j, k, l) -> (i, j, k, l)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%a : tensor<2x3x4x5xf32>) outs(%r_init : tensor<2x3x4x5xf32>) attrs = {leading} {
  ^bb0(%in: f32, %out: f32):
    %value = arith.negf %in : f32
    linalg.yield %value : f32
  } -> tensor<2x3x4x5xf32>
  return %r : tensor<2x3x4x5xf32>
}

// The maps are (d0, d2, d3, d1) and (d3, d1, d0, d2).
// CHECK-LABEL: func @loops_without_consecutive_numbers(
// CHECK: linalg.generic{{.*}}ins({{.*}}: tensor<8x15xf32>) outs({{.*}}: tensor<15x8xf32>)
func.func @loops_without_consecutive_numbers(%a: tensor<2x4x5x3xf32>) -> tensor<5x3x2x4xf32> {
  %r_init = tensor.empty() : tensor<5x3x2x4xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, k, l, j)>, affine_map<(i, j, k, l) -> (l, j, i, k)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%a : tensor<2x4x5x3xf32>) outs(%r_init : tensor<5x3x2x4xf32>) attrs = {scattered} {
  ^bb0(%in: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = linalg.index 2 : index
    %l = linalg.index 3 : index
    %code = affine.apply affine_map<(i, j, k, l) -> (i * 1000000 + j * 10000 + k * 100 + l)>(%i, %j, %k, %l)
    %integer = arith.index_cast %code : index to i32
    %position = arith.sitofp %integer : i32 to f32
    %marked = arith.addf %in, %position : f32
    linalg.yield %marked : f32
  } -> tensor<5x3x2x4xf32>
  return %r : tensor<5x3x2x4xf32>
}

// CHECK-LABEL: func @all_finds_scattered_groups(
// CHECK: linalg.generic{{.*}}ins({{.*}}: tensor<8x15xf32>) outs({{.*}}: tensor<15x8xf32>)
func.func @all_finds_scattered_groups(%a: tensor<2x4x5x3xf32>) -> tensor<5x3x2x4xf32> {
  %r_init = tensor.empty() : tensor<5x3x2x4xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, k, l, j)>, affine_map<(i, j, k, l) -> (l, j, i, k)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%a : tensor<2x4x5x3xf32>) outs(%r_init : tensor<5x3x2x4xf32>) attrs = {all} {
  ^bb0(%in: f32, %out: f32):
    %value = arith.negf %in : f32
    linalg.yield %value : f32
  } -> tensor<5x3x2x4xf32>
  return %r : tensor<5x3x2x4xf32>
}

// CHECK-LABEL: func @parallel_and_reduction_apart(
// CHECK: linalg.generic{{.*}}["parallel", "reduction"]{{.*}}ins({{.*}}: tensor<6x20xf32>) outs(
// CHECK-SAME: : tensor<6xf32>)
func.func @parallel_and_reduction_apart(%a: tensor<2x3x4x5xf32>) -> tensor<2x3xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<2x3xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k, l)>, affine_map<(i, j, k, l) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%a : tensor<2x3x4x5xf32>) outs(%r_init : tensor<2x3xf32>) attrs = {all} {
  ^bb0(%in: f32, %out: f32):
    %sum = arith.addf %out, %in : f32
    linalg.yield %sum : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @reductions_around_a_parallel_loop(
// CHECK: linalg.generic{{.*}}ins({{.*}}: tensor<15x4xf32>) outs({{.*}}: tensor<4xf32>)
func.func @reductions_around_a_parallel_loop(%a: tensor<3x5x4xf32>) -> tensor<4xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<4xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, k, j)>, affine_map<(i, j, k) -> (j)>],
      iterator_types = ["reduction", "parallel", "reduction"]}
      ins(%a : tensor<3x5x4xf32>) outs(%r_init : tensor<4xf32>) attrs = {all} {
  ^bb0(%in: f32, %out: f32):
    %sum = arith.addf %out, %in : f32
    linalg.yield %sum : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @broadcast_holds_all_or_none(
// CHECK: linalg.generic{{.*}}ins({{.*}}: tensor<6x20xf32>, tensor<20xf32>)
func.func @broadcast_holds_all_or_none(%a: tensor<2x3x4x5xf32>, %bias: tensor<4x5xf32>) -> tensor<2x3x4x5xf32> {
  %r_init = tensor.empty() : tensor<2x3x4x5xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k, l)>,
                       affine_map<(i, j, k, l) -> (k, l)>,
                       affine_map<(i, j, k, l) -> (i, j, k, l)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%a, %bias : tensor<2x3x4x5xf32>, tensor<4x5xf32>) outs(%r_init : tensor<2x3x4x5xf32>) attrs = {all} {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<2x3x4x5xf32>
  return %r : tensor<2x3x4x5xf32>
}

// CHECK-LABEL: func @constant_subscript_stays(
// CHECK: linalg.generic{{.*}}(d0) -> (d0, 2){{.*}}ins({{.*}}: tensor<6x4xf32>) outs(
// CHECK-SAME: : tensor<6xf32>)
func.func @constant_subscript_stays(%a: tensor<2x3x4xf32>) -> tensor<2x3xf32> {
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j, 2)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x3x4xf32>) outs(%r_init : tensor<2x3xf32>) attrs = {all} {
  ^bb0(%in: f32, %out: f32):
    %value = arith.negf %in : f32
    linalg.yield %value : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @window_stays(
// CHECK: linalg.generic{{.*}}(d0, d1 + d2){{.*}}ins({{.*}}: tensor<6x8xf32>, tensor<3xf32>)
func.func @window_stays(
    %a: tensor<2x3x8xf32>, %w: tensor<3xf32>, %init: tensor<2x3x6xf32>) -> tensor<2x3x6xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k + l)>,
                       affine_map<(i, j, k, l) -> (l)>,
                       affine_map<(i, j, k, l) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%a, %w : tensor<2x3x8xf32>, tensor<3xf32>) outs(%init : tensor<2x3x6xf32>) attrs = {leading} {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.mulf %lhs, %rhs : f32
    %sum = arith.addf %out, %value : f32
    linalg.yield %sum : f32
  } -> tensor<2x3x6xf32>
  return %r : tensor<2x3x6xf32>
}

// CHECK-LABEL: func @index_is_recovered(
// CHECK: linalg.generic{{.*}}: tensor<24xf32>)
// CHECK: %[[MERGED:.+]] = linalg.index 0
// CHECK: affine.delinearize_index %[[MERGED]]
func.func @index_is_recovered(%a: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %r_init = tensor.empty() : tensor<2x3x4xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : tensor<2x3x4xf32>) outs(%r_init : tensor<2x3x4xf32>) attrs = {all} {
  ^bb0(%in: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = linalg.index 2 : index
    %code = affine.apply affine_map<(i, j, k) -> (i * 10000 + j * 100 + k)>(%i, %j, %k)
    %integer = arith.index_cast %code : index to i32
    %position = arith.sitofp %integer : i32 to f32
    %marked = arith.addf %in, %position : f32
    linalg.yield %marked : f32
  } -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// CHECK-LABEL: func @dynamic_index_is_recovered(
// CHECK: linalg.generic{{.*}}: tensor<?xf32>)
// CHECK: tensor.expand_shape{{.*}}output_shape [%{{.*}}, 3, %
// CHECK-SAME: ] : tensor<?xf32> into tensor<?x3x?xf32>
// shapes: 2x3x5
func.func @dynamic_index_is_recovered(%a: tensor<?x3x?xf32>) -> tensor<?x3x?xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x3x?xf32>
  %c2 = arith.constant 2 : index
  %a_dim2 = tensor.dim %a, %c2 : tensor<?x3x?xf32>
  %r_init = tensor.empty(%a_dim0, %a_dim2) : tensor<?x3x?xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : tensor<?x3x?xf32>) outs(%r_init : tensor<?x3x?xf32>) attrs = {all} {
  ^bb0(%in: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = linalg.index 2 : index
    %code = affine.apply affine_map<(i, j, k) -> (i * 10000 + j * 100 + k)>(%i, %j, %k)
    %integer = arith.index_cast %code : index to i32
    %position = arith.sitofp %integer : i32 to f32
    %marked = arith.addf %in, %position : f32
    linalg.yield %marked : f32
  } -> tensor<?x3x?xf32>
  return %r : tensor<?x3x?xf32>
}

// No size may be recovered by dividing by another.
// CHECK-LABEL: func @empty_at_run_time(
// CHECK: linalg.generic{{.*}}: tensor<?xf32>)
// shapes: 0x5
func.func @empty_at_run_time(%a: tensor<?x?xf32>) -> (tensor<?x?xf32>, index, index) {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x?xf32>
  %c1 = arith.constant 1 : index
  %a_dim1 = tensor.dim %a, %c1 : tensor<?x?xf32>
  %r_init = tensor.empty(%a_dim0, %a_dim1) : tensor<?x?xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<?x?xf32>) outs(%r_init : tensor<?x?xf32>) attrs = {all} {
  ^bb0(%in: f32, %out: f32):
    %value = arith.negf %in : f32
    linalg.yield %value : f32
  } -> tensor<?x?xf32>
  %rows = tensor.dim %r, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %r, %c1 : tensor<?x?xf32>
  return %r, %rows, %columns : tensor<?x?xf32>, index, index
}

// CHECK-LABEL: func @several_results(
// CHECK: linalg.generic{{.*}}outs({{.*}}: tensor<6x4xf32>, tensor<4x6xf32>)
// CHECK: tensor.expand_shape{{.*}}into tensor<2x3x4xf32>
// CHECK: tensor.expand_shape{{.*}}into tensor<4x2x3xf32>
func.func @several_results(%a: tensor<2x3x4xf32>) -> (tensor<2x3x4xf32>, tensor<4x2x3xf32>) {
  %r_init = tensor.empty() : tensor<2x3x4xf32>
  %t_init = tensor.empty() : tensor<4x2x3xf32>
  %r, %t = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>,
                       affine_map<(i, j, k) -> (i, j, k)>,
                       affine_map<(i, j, k) -> (k, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : tensor<2x3x4xf32>) outs(%r_init, %t_init : tensor<2x3x4xf32>, tensor<4x2x3xf32>) attrs = {all} {
  ^bb0(%in: f32, %out: f32, %out2: f32):
    %value = arith.negf %in : f32
    %second = arith.maximumf %out2, %in : f32
    linalg.yield %value, %second : f32, f32
  } -> (tensor<2x3x4xf32>, tensor<4x2x3xf32>)
  return %r, %t : tensor<2x3x4xf32>, tensor<4x2x3xf32>
}

// CHECK-LABEL: func @unused_result_gets_no_reshape(
// CHECK: linalg.generic
// CHECK: tensor.expand_shape
// CHECK-NEXT: return
func.func @unused_result_gets_no_reshape(%a: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %r_init = tensor.empty() : tensor<2x3x4xf32>
  %unused_init = tensor.empty() : tensor<4x2x3xf32>
  %r, %unused = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>,
                       affine_map<(i, j, k) -> (i, j, k)>,
                       affine_map<(i, j, k) -> (k, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : tensor<2x3x4xf32>)
      outs(%r_init, %unused_init : tensor<2x3x4xf32>, tensor<4x2x3xf32>) attrs = {all} {
  ^bb0(%in: f32, %out: f32, %out2: f32):
    %value = arith.negf %in : f32
    %second = arith.maximumf %out2, %in : f32
    linalg.yield %value, %second : f32, f32
  } -> (tensor<2x3x4xf32>, tensor<4x2x3xf32>)
  return %r : tensor<2x3x4xf32>
}

// CHECK-LABEL: func @users_share_one_reshape(
// CHECK: linalg.exp{{.*}}-> tensor<6xf32>
// CHECK: %[[VIEW:.+]] = tensor.expand_shape
// CHECK-NOT: expand_shape
// CHECK: linalg.negf ins(%[[VIEW]] :
// CHECK: return %[[VIEW]],
func.func @users_share_one_reshape(%a: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.exp {all} ins(%a : tensor<2x3xf32>) outs(%r_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.negf ins(%r : tensor<2x3xf32>) outs(%x_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r, %x : tensor<2x3xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func @inverse_reshapes_cancel(
// CHECK-NOT: _shape
// CHECK: %[[RESULT:.+]] = linalg.exp {all} ins(%arg0 : tensor<6xf32>)
// CHECK-NEXT: return %[[RESULT]]
func.func @inverse_reshapes_cancel(%a: tensor<6xf32>) -> tensor<6xf32> {
  %view = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.exp {all} ins(%view : tensor<2x3xf32>) outs(%x_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @fill_and_splat_are_made_again(
// CHECK-DAG: arith.constant dense<1.500000e+00> : tensor<6x4xf32>
// CHECK-DAG: linalg.fill{{.*}}-> tensor<6xf32>
// CHECK-DAG: tensor.collapse_shape %arg0
// CHECK-NOT: collapse_shape
// CHECK: linalg.generic
func.func @fill_and_splat_are_made_again(%a: tensor<2x3x4xf32>) -> tensor<2x3xf32> {
  %scale = arith.constant dense<1.5> : tensor<2x3x4xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<2x3xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>,
                       affine_map<(i, j, k) -> (i, j, k)>,
                       affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %scale : tensor<2x3x4xf32>, tensor<2x3x4xf32>) outs(%r_init : tensor<2x3xf32>) attrs = {all} {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.mulf %lhs, %rhs : f32
    %sum = arith.addf %out, %value : f32
    linalg.yield %sum : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @scalar_operand_and_rank_zero(
// CHECK: linalg.generic{{.*}}%arg1, %arg2 : tensor<6xf32>, f32, tensor<f32>)
func.func @scalar_operand_and_rank_zero(
    %a: tensor<2x3xf32>, %scale: f32, %shift: tensor<f32>) -> tensor<2x3xf32> {
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> ()>,
                       affine_map<(i, j) -> ()>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %scale, %shift : tensor<2x3xf32>, f32, tensor<f32>)
      outs(%r_init : tensor<2x3xf32>) attrs = {all} {
  ^bb0(%lhs: f32, %rhs: f32, %third: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    %scaled = arith.mulf %value, %third : f32
    linalg.yield %scaled : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @rank_zero_has_nothing_to_merge(
// CHECK: linalg.exp {all} ins(%arg0 : tensor<f32>)
func.func @rank_zero_has_nothing_to_merge(%a: tensor<f32>) -> tensor<f32> {
  %r_init = tensor.empty() : tensor<f32>
  %r = linalg.exp {all} ins(%a : tensor<f32>) outs(%r_init : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: func @expand_of_no_elements(
// CHECK: %[[FLAT:.+]] = tensor.collapse_shape %arg0
// CHECK-NOT: tensor.expand_shape
// CHECK: linalg.negf{{.*}}ins(%[[FLAT]] :
// shapes: 0x2, 0x8, 0
func.func @expand_of_no_elements(%a: tensor<0x?xf32>, %init: tensor<?x8xf32>, %n: index) -> tensor<?x8xf32> {
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<0x?xf32> into tensor<?xf32>
  %view = tensor.expand_shape %flat [[0, 1]] output_shape [%n, 8] : tensor<?xf32> into tensor<?x8xf32>
  %r = linalg.negf {all} ins(%view : tensor<?x8xf32>) outs(%init : tensor<?x8xf32>) -> tensor<?x8xf32>
  return %r : tensor<?x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %all = transform.structured.match attributes {all} in %root : (!transform.any_op) -> !transform.any_op
    %0:2 = transform.reshape.collapse_dims %all : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %pairs = transform.structured.match attributes {pairs} in %root : (!transform.any_op) -> !transform.any_op
    %1:2 = transform.reshape.collapse_dims %pairs groups = [[0, 1], [2, 3]]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %leading = transform.structured.match attributes {leading} in %root
        : (!transform.any_op) -> !transform.any_op
    %2:2 = transform.reshape.collapse_dims %leading groups = [[0, 1]]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %scattered = transform.structured.match attributes {scattered} in %root
        : (!transform.any_op) -> !transform.any_op
    %3:2 = transform.reshape.collapse_dims %scattered groups = [[0, 2], [3, 1]]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
