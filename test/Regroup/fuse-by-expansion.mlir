// fuse_by_expansion moves a collapse_shape down or an expand_shape up, by splitting loops.

// RUN: %rewrite %s | FileCheck %s

// CHECK-LABEL: func @collapse_moves_down(
// CHECK-NOT: collapse_shape
// CHECK: %[[OTHER:.+]] = tensor.expand_shape %arg1 {{\[}}[0, 1], [2]]
// CHECK: %[[RESULT:.+]] = linalg.sub ins(%arg0, %[[OTHER]] :
// CHECK-NEXT: tensor.collapse_shape %[[RESULT]] {{\[}}[0, 1], [2]]
func.func @collapse_moves_down(%a: tensor<2x3x4xf32>, %b: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %flat = tensor.collapse_shape %a [[0, 1], [2]] {target} : tensor<2x3x4xf32> into tensor<6x4xf32>
  %r_init = tensor.empty() : tensor<6x4xf32>
  %r = linalg.sub ins(%flat, %b : tensor<6x4xf32>, tensor<6x4xf32>)
      outs(%r_init : tensor<6x4xf32>) -> tensor<6x4xf32>
  return %r : tensor<6x4xf32>
}

// CHECK-LABEL: func @expand_moves_up(
// CHECK: %[[IN:.+]] = tensor.expand_shape %arg0 {{\[}}[0, 1], [2]]
// CHECK: %[[RESULT:.+]] = linalg.exp ins(%[[IN]] : tensor<2x3x4xf32>)
// CHECK-NEXT: return %[[RESULT]]
func.func @expand_moves_up(%a: tensor<6x4xf32>) -> tensor<2x3x4xf32> {
  %x_init = tensor.empty() : tensor<6x4xf32>
  %x = linalg.exp ins(%a : tensor<6x4xf32>) outs(%x_init : tensor<6x4xf32>) -> tensor<6x4xf32>
  %r = tensor.expand_shape %x [[0, 1], [2]] output_shape [2, 3, 4] {target}
      : tensor<6x4xf32> into tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// CHECK-LABEL: func @moves_one_step(
// CHECK: linalg.exp{{.*}}-> tensor<6xf32>
// CHECK: linalg.negf{{.*}}-> tensor<2x3xf32>
func.func @moves_one_step(%a: tensor<6xf32>) -> tensor<2x3xf32> {
  %x_init = tensor.empty() : tensor<6xf32>
  %x = linalg.exp ins(%a : tensor<6xf32>) outs(%x_init : tensor<6xf32>) -> tensor<6xf32>
  %y_init = tensor.empty() : tensor<6xf32>
  %y = linalg.negf ins(%x : tensor<6xf32>) outs(%y_init : tensor<6xf32>) -> tensor<6xf32>
  %r = tensor.expand_shape %y [[0, 1]] output_shape [2, 3] {target} : tensor<6xf32> into tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @every_consumer_that_allows_it(
// CHECK: %[[FLAT:.+]] = tensor.collapse_shape %arg0
// CHECK: linalg.exp ins(%arg0 :
// CHECK: linalg.generic{{.*}}ins(%[[FLAT]], %arg1 :
// CHECK: linalg.reduce{{.*}}ins(%arg0 :{{.*}}dimensions = [0, 1]
func.func @every_consumer_that_allows_it(
    %a: tensor<2x4xf32>, %w: tensor<3xf32>, %init: tensor<6xf32>)
    -> (tensor<8xf32>, tensor<6xf32>, tensor<f32>) {
  %flat = tensor.collapse_shape %a [[0, 1]] {target} : tensor<2x4xf32> into tensor<8xf32>
  %x_init = tensor.empty() : tensor<8xf32>
  %x = linalg.exp ins(%flat : tensor<8xf32>) outs(%x_init : tensor<8xf32>) -> tensor<8xf32>
  %y = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%flat, %w : tensor<8xf32>, tensor<3xf32>) outs(%init : tensor<6xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.mulf %lhs, %rhs : f32
    %sum = arith.addf %out, %value : f32
    linalg.yield %sum : f32
  } -> tensor<6xf32>
  %zero = arith.constant 0.0 : f32
  %z_init_empty = tensor.empty() : tensor<f32>
  %z_init = linalg.fill ins(%zero : f32) outs(%z_init_empty : tensor<f32>) -> tensor<f32>
  %z = linalg.reduce { arith.addf } ins(%flat : tensor<8xf32>) outs(%z_init : tensor<f32>) dimensions = [0]
  return %x, %y, %z : tensor<8xf32>, tensor<6xf32>, tensor<f32>
}

// CHECK-LABEL: func @into_narrows_the_consumers(
// CHECK: linalg.exp{{.*}}-> tensor<6xf32>
// CHECK: linalg.negf {chosen} ins(%arg0 :
func.func @into_narrows_the_consumers(%a: tensor<2x3xf32>) -> (tensor<6xf32>, tensor<6xf32>) {
  %flat = tensor.collapse_shape %a [[0, 1]] {narrowed} : tensor<2x3xf32> into tensor<6xf32>
  %x_init = tensor.empty() : tensor<6xf32>
  %x = linalg.exp ins(%flat : tensor<6xf32>) outs(%x_init : tensor<6xf32>) -> tensor<6xf32>
  %y_init = tensor.empty() : tensor<6xf32>
  %y = linalg.negf {chosen} ins(%flat : tensor<6xf32>) outs(%y_init : tensor<6xf32>) -> tensor<6xf32>
  return %x, %y : tensor<6xf32>, tensor<6xf32>
}

// CHECK-LABEL: func @all_dims_dynamic(
// CHECK: linalg.generic{{.*}}ins(%arg0 : tensor<?x?x?xf32>)
// CHECK: affine.linearize_index
// shapes: 2x3x5
func.func @all_dims_dynamic(%a: tensor<?x?x?xf32>) -> tensor<?xf32> {
  %flat = tensor.collapse_shape %a [[0, 1, 2]] {target} : tensor<?x?x?xf32> into tensor<?xf32>
  %c0 = arith.constant 0 : index
  %flat_dim0 = tensor.dim %flat, %c0 : tensor<?xf32>
  %r_init = tensor.empty(%flat_dim0) : tensor<?xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%flat : tensor<?xf32>) outs(%r_init : tensor<?xf32>) {
  ^bb0(%in: f32, %out: f32):
    %i = linalg.index 0 : index
    %code = affine.apply affine_map<(i) -> (i)>(%i)
    %integer = arith.index_cast %code : index to i32
    %position = arith.sitofp %integer : i32 to f32
    %marked = arith.addf %in, %position : f32
    linalg.yield %marked : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @empty_at_run_time(
// CHECK: linalg.sub ins(%arg0,
// shapes: 3x0, 0
func.func @empty_at_run_time(%a: tensor<?x?xf32>, %b: tensor<?xf32>) -> (tensor<?xf32>, index) {
  %flat = tensor.collapse_shape %a [[0, 1]] {target} : tensor<?x?xf32> into tensor<?xf32>
  %c0 = arith.constant 0 : index
  %flat_dim0 = tensor.dim %flat, %c0 : tensor<?xf32>
  %r_init = tensor.empty(%flat_dim0) : tensor<?xf32>
  %r = linalg.sub ins(%flat, %b : tensor<?xf32>, tensor<?xf32>) outs(%r_init : tensor<?xf32>) -> tensor<?xf32>
  %length = tensor.dim %r, %c0 : tensor<?xf32>
  return %r, %length : tensor<?xf32>, index
}

// CHECK-LABEL: func @sizes_are_hoisted(
// CHECK: %[[RESULT:.+]] = linalg.generic{{.*}}outs({{.*}}: tensor<4x?x?xf32>)
// CHECK: return %[[RESULT]]
// shapes: 12x4, 1
func.func @sizes_are_hoisted(%a: tensor<?x4xf32>, %n: index) -> tensor<4x?x?xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x4xf32>
  %x_init = tensor.empty(%a_dim0) : tensor<4x?xf32>
  %x = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<?x4xf32>) outs(%x_init : tensor<4x?xf32>) {
  ^bb0(%in: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %code = affine.apply affine_map<(i, j) -> (i * 100 + j)>(%i, %j)
    %integer = arith.index_cast %code : index to i32
    %position = arith.sitofp %integer : i32 to f32
    %marked = arith.addf %in, %position : f32
    linalg.yield %marked : f32
  } -> tensor<4x?xf32>
  %c2 = arith.constant 2 : index
  %rows = arith.addi %n, %c2 : index
  %c1 = arith.constant 1 : index
  %columns = arith.addi %rows, %c1 : index
  %r = tensor.expand_shape %x [[0], [1, 2]] output_shape [4, %rows, %columns] {target}
      : tensor<4x?xf32> into tensor<4x?x?xf32>
  return %r : tensor<4x?x?xf32>
}

// The load cannot move, but the size also follows from the extent.
// CHECK-LABEL: func @late_size_follows_from_the_extent(
// CHECK: linalg.exp{{.*}}-> tensor<?x3xf32>
// CHECK: memref.store
// shapes: 6, -, 2
func.func @late_size_follows_from_the_extent(
    %a: tensor<?xf32>, %sizes: memref<1xindex>, %two: index) -> tensor<?x3xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?xf32>
  %x_init = tensor.empty(%a_dim0) : tensor<?xf32>
  %x = linalg.exp ins(%a : tensor<?xf32>) outs(%x_init : tensor<?xf32>) -> tensor<?xf32>
  %first = arith.constant 0 : index
  memref.store %two, %sizes[%first] : memref<1xindex>
  %rows = memref.load %sizes[%first] : memref<1xindex>
  %r = tensor.expand_shape %x [[0, 1]] output_shape [%rows, 3] {target} : tensor<?xf32> into tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

// CHECK-LABEL: func @static_split_leaves_its_region(
// CHECK: linalg.exp{{.*}}-> tensor<2x3xf32>
// CHECK: scf.if
// shapes: -, -, 0
func.func @static_split_leaves_its_region(
    %a: tensor<6xf32>, %other: tensor<2x3xf32>, %taken: i1) -> (tensor<2x3xf32>, tensor<6xf32>) {
  %x_init = tensor.empty() : tensor<6xf32>
  %x = linalg.exp ins(%a : tensor<6xf32>) outs(%x_init : tensor<6xf32>) -> tensor<6xf32>
  %r = scf.if %taken -> tensor<2x3xf32> {
    %view = tensor.expand_shape %x [[0, 1]] output_shape [2, 3] {target} : tensor<6xf32> into tensor<2x3xf32>
    scf.yield %view : tensor<2x3xf32>
  } else {
    scf.yield %other : tensor<2x3xf32>
  }
  return %r, %x : tensor<2x3xf32>, tensor<6xf32>
}

// CHECK-LABEL: func @producer_with_other_users(
// CHECK: %[[RESULT:.+]] = linalg.exp{{.*}}-> tensor<2x3xf32>
// CHECK: %[[FLAT:.+]] = tensor.collapse_shape %[[RESULT]]
// CHECK-NOT: linalg.exp
// CHECK: linalg.negf ins(%[[FLAT]] :
func.func @producer_with_other_users(%a: tensor<6xf32>) -> (tensor<2x3xf32>, tensor<6xf32>) {
  %x_init = tensor.empty() : tensor<6xf32>
  %x = linalg.exp ins(%a : tensor<6xf32>) outs(%x_init : tensor<6xf32>) -> tensor<6xf32>
  %early_init = tensor.empty() : tensor<6xf32>
  %early = linalg.negf ins(%x : tensor<6xf32>) outs(%early_init : tensor<6xf32>) -> tensor<6xf32>
  %r = tensor.expand_shape %x [[0, 1]] output_shape [2, 3] {target} : tensor<6xf32> into tensor<2x3xf32>
  return %r, %early : tensor<2x3xf32>, tensor<6xf32>
}

// CHECK-LABEL: func @read_with_two_maps(
// CHECK: linalg.generic{{.*}}outs({{.*}}: tensor<2x3x2x3xf32>)
func.func @read_with_two_maps(%a: tensor<2x3x6xf32>) -> tensor<6x6xf32> {
  %flat = tensor.collapse_shape %a [[0, 1], [2]] {target} : tensor<2x3x6xf32> into tensor<6x6xf32>
  %r_init = tensor.empty() : tensor<6x6xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (j, i)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%flat, %flat : tensor<6x6xf32>, tensor<6x6xf32>) outs(%r_init : tensor<6x6xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<6x6xf32>
  return %r : tensor<6x6xf32>
}

// CHECK-LABEL: func @several_results(
// CHECK: linalg.generic{{.*}}outs({{.*}}: tensor<2x3x4xf32>, tensor<4x2x3xf32>)
func.func @several_results(%a: tensor<6x4xf32>) -> (tensor<6x4xf32>, tensor<4x2x3xf32>) {
  %x_init = tensor.empty() : tensor<6x4xf32>
  %t_init = tensor.empty() : tensor<4x6xf32>
  %x, %t = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<6x4xf32>) outs(%x_init, %t_init : tensor<6x4xf32>, tensor<4x6xf32>) {
  ^bb0(%in: f32, %out: f32, %out2: f32):
    %value = arith.negf %in : f32
    %second = arith.maximumf %out2, %in : f32
    linalg.yield %value, %second : f32, f32
  } -> (tensor<6x4xf32>, tensor<4x6xf32>)
  %r = tensor.expand_shape %t [[0], [1, 2]] output_shape [4, 2, 3] {target}
      : tensor<4x6xf32> into tensor<4x2x3xf32>
  return %x, %r : tensor<6x4xf32>, tensor<4x2x3xf32>
}

// CHECK-LABEL: func @unit_dims_are_added(
// CHECK: %[[RESULT:.+]] = linalg.generic{{.*}}outs({{.*}}: tensor<1x5x1xf32>)
// CHECK: return %[[RESULT]]
func.func @unit_dims_are_added(%a: tensor<5xf32>) -> tensor<1x5x1xf32> {
  %x_init = tensor.empty() : tensor<5xf32>
  %x = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<5xf32>) outs(%x_init : tensor<5xf32>) {
  ^bb0(%in: f32, %out: f32):
    %i = linalg.index 0 : index
    %code = affine.apply affine_map<(i) -> (i)>(%i)
    %integer = arith.index_cast %code : index to i32
    %position = arith.sitofp %integer : i32 to f32
    %marked = arith.addf %in, %position : f32
    linalg.yield %marked : f32
  } -> tensor<5xf32>
  %r = tensor.expand_shape %x [[0, 1, 2]] output_shape [1, 5, 1] {target} : tensor<5xf32> into tensor<1x5x1xf32>
  return %r : tensor<1x5x1xf32>
}

// CHECK-LABEL: func @to_rank_zero(
// CHECK: linalg.exp ins(%arg0 : tensor<1x1xf32>)
func.func @to_rank_zero(%a: tensor<1x1xf32>) -> tensor<f32> {
  %scalar = tensor.collapse_shape %a [] {target} : tensor<1x1xf32> into tensor<f32>
  %r_init = tensor.empty() : tensor<f32>
  %r = linalg.exp ins(%scalar : tensor<f32>) outs(%r_init : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    %0:2 = transform.reshape.fuse_by_expansion %target
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %narrowed = transform.structured.match attributes {narrowed} in %root
        : (!transform.any_op) -> !transform.any_op
    %chosen = transform.structured.match attributes {chosen} in %root
        : (!transform.any_op) -> !transform.any_op
    %1:2 = transform.reshape.fuse_by_expansion %narrowed into %chosen
        : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
