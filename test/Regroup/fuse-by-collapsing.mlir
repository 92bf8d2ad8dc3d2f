// fuse_by_collapsing moves an expand_shape down or a collapse_shape up, by merging loops.

// RUN: %rewrite %s | FileCheck %s

// CHECK-LABEL: func @expand_moves_down(
// CHECK-NOT: expand_shape
// CHECK: %[[OTHER:.+]] = tensor.collapse_shape %arg1 {{\[}}[0, 1], [2]]
// CHECK: %[[RESULT:.+]] = linalg.sub ins(%arg0, %[[OTHER]] :
// CHECK-NEXT: tensor.expand_shape %[[RESULT]] {{\[}}[0, 1], [2]]
func.func @expand_moves_down(%a: tensor<6x4xf32>, %b: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %view = tensor.expand_shape %a [[0, 1], [2]] output_shape [2, 3, 4] {target}
      : tensor<6x4xf32> into tensor<2x3x4xf32>
  %r_init = tensor.empty() : tensor<2x3x4xf32>
  %r = linalg.sub ins(%view, %b : tensor<2x3x4xf32>, tensor<2x3x4xf32>)
      outs(%r_init : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// CHECK-LABEL: func @collapse_moves_up(
// CHECK: %[[IN:.+]] = tensor.collapse_shape %arg0 {{\[}}[0, 1], [2]]
// CHECK: %[[RESULT:.+]] = linalg.exp ins(%[[IN]] : tensor<6x4xf32>)
// CHECK-NEXT: return %[[RESULT]]
func.func @collapse_moves_up(%a: tensor<2x3x4xf32>) -> tensor<6x4xf32> {
  %x_init = tensor.empty() : tensor<2x3x4xf32>
  %x = linalg.exp ins(%a : tensor<2x3x4xf32>) outs(%x_init : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %r = tensor.collapse_shape %x [[0, 1], [2]] {target} : tensor<2x3x4xf32> into tensor<6x4xf32>
  return %r : tensor<6x4xf32>
}

// CHECK-LABEL: func @moves_one_step(
// CHECK: linalg.exp{{.*}}-> tensor<6xf32>
// CHECK: linalg.negf{{.*}}-> tensor<2x3xf32>
func.func @moves_one_step(%a: tensor<6xf32>) -> tensor<2x3xf32> {
  %view = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] {target} : tensor<6xf32> into tensor<2x3xf32>
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.exp ins(%view : tensor<2x3xf32>) outs(%x_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.negf ins(%x : tensor<2x3xf32>) outs(%r_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @every_consumer_that_allows_it(
// CHECK: %[[VIEW:.+]] = tensor.expand_shape %arg0
// CHECK: linalg.exp ins(%arg0 :
// CHECK: linalg.reduce{{.*}}ins(%[[VIEW]] :
// CHECK: linalg.negf ins(%arg0 :
func.func @every_consumer_that_allows_it(
    %a: tensor<6xf32>) -> (tensor<2x3xf32>, tensor<2xf32>, tensor<2x3xf32>) {
  %view = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] {target} : tensor<6xf32> into tensor<2x3xf32>
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.exp ins(%view : tensor<2x3xf32>) outs(%x_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty() : tensor<2xf32>
  %sums_init = linalg.fill ins(%zero : f32) outs(%sums_init_empty : tensor<2xf32>) -> tensor<2xf32>
  %sums = linalg.reduce { arith.addf } ins(%view : tensor<2x3xf32>)
      outs(%sums_init : tensor<2xf32>) dimensions = [1]
  %y_init = tensor.empty() : tensor<2x3xf32>
  %y = linalg.negf ins(%view : tensor<2x3xf32>) outs(%y_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %x, %sums, %y : tensor<2x3xf32>, tensor<2xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func @into_narrows_the_consumers(
// CHECK: linalg.exp{{.*}}-> tensor<2x3xf32>
// CHECK: linalg.negf {chosen} ins(%arg0 :
func.func @into_narrows_the_consumers(%a: tensor<6xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %view = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] {narrowed} : tensor<6xf32> into tensor<2x3xf32>
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.exp ins(%view : tensor<2x3xf32>) outs(%x_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %y_init = tensor.empty() : tensor<2x3xf32>
  %y = linalg.negf {chosen} ins(%view : tensor<2x3xf32>) outs(%y_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %x, %y : tensor<2x3xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func @only_the_legal_group(
// CHECK: %[[REST:.+]] = tensor.expand_shape %arg0 {{\[}}[0], [1, 2]] output_shape [6, 4, 5]
// CHECK: linalg.generic{{.*}}ins(%[[REST]], %arg1 :
func.func @only_the_legal_group(%a: tensor<6x20xf32>, %bias: tensor<4xf32>) -> tensor<2x3x4x5xf32> {
  %view = tensor.expand_shape %a [[0, 1], [2, 3]] output_shape [2, 3, 4, 5] {target}
      : tensor<6x20xf32> into tensor<2x3x4x5xf32>
  %r_init = tensor.empty() : tensor<2x3x4x5xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k, l)>,
                       affine_map<(i, j, k, l) -> (k)>,
                       affine_map<(i, j, k, l) -> (i, j, k, l)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%view, %bias : tensor<2x3x4x5xf32>, tensor<4xf32>) outs(%r_init : tensor<2x3x4x5xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<2x3x4x5xf32>
  return %r : tensor<2x3x4x5xf32>
}

// CHECK-LABEL: func @consumer_reads_it_twice(
// CHECK: linalg.mul ins(%arg0, %arg0 :
func.func @consumer_reads_it_twice(%a: tensor<6xf32>) -> tensor<2x3xf32> {
  %view = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] {target} : tensor<6xf32> into tensor<2x3xf32>
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.mul ins(%view, %view : tensor<2x3xf32>, tensor<2x3xf32>)
      outs(%r_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @reshape_of_the_init(
// CHECK: linalg.reduce{{.*}}: tensor<6x4xf32>) outs(%arg1 : tensor<6xf32>)
func.func @reshape_of_the_init(%a: tensor<2x3x4xf32>, %sums: tensor<6xf32>) -> tensor<2x3xf32> {
  %view = tensor.expand_shape %sums [[0, 1]] output_shape [2, 3] {target} : tensor<6xf32> into tensor<2x3xf32>
  %r = linalg.reduce { arith.addf } ins(%a : tensor<2x3x4xf32>) outs(%view : tensor<2x3xf32>) dimensions = [2]
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @into_reduction_loops(
// CHECK: %[[RESULT:.+]] = linalg.reduce{{.*}}ins(%arg0 :{{.*}}dimensions = [1]
// CHECK-NEXT: return %[[RESULT]]
func.func @into_reduction_loops(%a: tensor<2x12xf32>) -> tensor<2xf32> {
  %view = tensor.expand_shape %a [[0], [1, 2]] output_shape [2, 3, 4] {target}
      : tensor<2x12xf32> into tensor<2x3x4xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<2xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2xf32>) -> tensor<2xf32>
  %r = linalg.reduce { arith.addf } ins(%view : tensor<2x3x4xf32>)
      outs(%r_init : tensor<2xf32>) dimensions = [1, 2]
  return %r : tensor<2xf32>
}

// CHECK-LABEL: func @producer_with_other_users(
// CHECK: %[[RESULT:.+]] = linalg.exp{{.*}}-> tensor<6xf32>
// CHECK: %[[VIEW:.+]] = tensor.expand_shape %[[RESULT]]
// CHECK-NOT: linalg.exp
// CHECK: linalg.negf ins(%[[VIEW]] :
// CHECK: return %[[RESULT]],
func.func @producer_with_other_users(%a: tensor<2x3xf32>) -> (tensor<6xf32>, tensor<2x3xf32>) {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.exp ins(%a : tensor<2x3xf32>) outs(%x_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %early_init = tensor.empty() : tensor<2x3xf32>
  %early = linalg.negf ins(%x : tensor<2x3xf32>) outs(%early_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = tensor.collapse_shape %x [[0, 1]] {target} : tensor<2x3xf32> into tensor<6xf32>
  return %r, %early : tensor<6xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func @second_result_of_the_producer(
// CHECK: linalg.generic{{.*}}outs({{.*}}: tensor<6x4xf32>, tensor<4x6xf32>)
func.func @second_result_of_the_producer(%a: tensor<2x3x4xf32>) -> (tensor<2x3x4xf32>, tensor<4x6xf32>) {
  %x_init = tensor.empty() : tensor<2x3x4xf32>
  %t_init = tensor.empty() : tensor<4x2x3xf32>
  %x, %t = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>,
                       affine_map<(i, j, k) -> (i, j, k)>,
                       affine_map<(i, j, k) -> (k, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : tensor<2x3x4xf32>) outs(%x_init, %t_init : tensor<2x3x4xf32>, tensor<4x2x3xf32>) {
  ^bb0(%in: f32, %out: f32, %out2: f32):
    %value = arith.negf %in : f32
    %second = arith.maximumf %out2, %in : f32
    linalg.yield %value, %second : f32, f32
  } -> (tensor<2x3x4xf32>, tensor<4x2x3xf32>)
  %r = tensor.collapse_shape %t [[0], [1, 2]] {target} : tensor<4x2x3xf32> into tensor<4x6xf32>
  return %x, %r : tensor<2x3x4xf32>, tensor<4x6xf32>
}

// CHECK-LABEL: func @dynamic_collapse_moves_up(
// CHECK: %[[RESULT:.+]] = linalg.generic{{.*}}outs({{.*}}: tensor<?x4xf32>)
// CHECK: return %[[RESULT]]
// shapes: 2x3x4
func.func @dynamic_collapse_moves_up(%a: tensor<?x?x4xf32>) -> tensor<?x4xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x?x4xf32>
  %c1 = arith.constant 1 : index
  %a_dim1 = tensor.dim %a, %c1 : tensor<?x?x4xf32>
  %x_init = tensor.empty(%a_dim0, %a_dim1) : tensor<?x?x4xf32>
  %x = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : tensor<?x?x4xf32>) outs(%x_init : tensor<?x?x4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = linalg.index 2 : index
    %code = affine.apply affine_map<(i, j, k) -> (i * 10000 + j * 100 + k)>(%i, %j, %k)
    %integer = arith.index_cast %code : index to i32
    %position = arith.sitofp %integer : i32 to f32
    %marked = arith.addf %in, %position : f32
    linalg.yield %marked : f32
  } -> tensor<?x?x4xf32>
  %r = tensor.collapse_shape %x [[0, 1], [2]] {target} : tensor<?x?x4xf32> into tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// CHECK-LABEL: func @from_rank_zero(
// CHECK: linalg.exp ins(%arg0 : tensor<f32>)
func.func @from_rank_zero(%a: tensor<f32>) -> tensor<1x1xf32> {
  %view = tensor.expand_shape %a [] output_shape [1, 1] {target} : tensor<f32> into tensor<1x1xf32>
  %r_init = tensor.empty() : tensor<1x1xf32>
  %r = linalg.exp ins(%view : tensor<1x1xf32>) outs(%r_init : tensor<1x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

// CHECK-LABEL: func @consumer_in_a_nested_region(
// CHECK: scf.if
// CHECK: linalg.exp ins(%arg0 : tensor<?xf32>)
// shapes: 6, 2, 1
func.func @consumer_in_a_nested_region(%a: tensor<?xf32>, %rows: index, %taken: i1) -> tensor<?x3xf32> {
  %view = tensor.expand_shape %a [[0, 1]] output_shape [%rows, 3] {target} : tensor<?xf32> into tensor<?x3xf32>
  %r = scf.if %taken -> tensor<?x3xf32> {
    %x_init = tensor.empty(%rows) : tensor<?x3xf32>
    %x = linalg.exp ins(%view : tensor<?x3xf32>) outs(%x_init : tensor<?x3xf32>) -> tensor<?x3xf32>
    scf.yield %x : tensor<?x3xf32>
  } else {
    scf.yield %view : tensor<?x3xf32>
  }
  return %r : tensor<?x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    %0:2 = transform.reshape.fuse_by_collapsing %target
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %narrowed = transform.structured.match attributes {narrowed} in %root
        : (!transform.any_op) -> !transform.any_op
    %chosen = transform.structured.match attributes {chosen} in %root
        : (!transform.any_op) -> !transform.any_op
    %1:2 = transform.reshape.fuse_by_collapsing %narrowed into %chosen
        : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
