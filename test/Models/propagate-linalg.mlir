// propagate moves reshapes through each family of linalg ops. In each function the ops around the one
// under test need the finer shape.

// RUN: %rewrite %s | FileCheck %s --implicit-check-not="{interior"
// RUN: %idempotent %s --reshape-propagate

// CHECK-LABEL: func @matmul(
// CHECK: linalg.contract{{.*}}: tensor<2x3x4xf32>, tensor<4x5xf32>)
func.func @matmul(%a: tensor<3x2x4xf32>, %weights: tensor<4x5xf32>, %bias: tensor<3xf32>) -> tensor<2x3x5xf32> {
  %x_init = tensor.empty() : tensor<2x3x4xf32>
  %x = linalg.transpose ins(%a : tensor<3x2x4xf32>) outs(%x_init : tensor<2x3x4xf32>) permutation = [1, 0, 2]
  %rows = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %zero = arith.constant 0.0 : f32
  %product_init_empty = tensor.empty() : tensor<6x5xf32>
  %product_init = linalg.fill ins(%zero : f32) outs(%product_init_empty : tensor<6x5xf32>) -> tensor<6x5xf32>
  %product = linalg.matmul ins(%rows, %weights : tensor<6x4xf32>, tensor<4x5xf32>)
      outs(%product_init : tensor<6x5xf32>) -> tensor<6x5xf32>
  %view = tensor.expand_shape %product [[0, 1], [2]] output_shape [2, 3, 5]
      : tensor<6x5xf32> into tensor<2x3x5xf32>
  %r_init = tensor.empty() : tensor<2x3x5xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>,
                       affine_map<(i, j, k) -> (j)>,
                       affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%view, %bias : tensor<2x3x5xf32>, tensor<3xf32>) outs(%r_init : tensor<2x3x5xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<2x3x5xf32>
  return %r : tensor<2x3x5xf32>
}

// CHECK-LABEL: func @batch_matmul(
// CHECK: linalg.contract{{.*}}: tensor<2x3x4x5xf32>, tensor<2x3x5x4xf32>)
func.func @batch_matmul(
    %q: tensor<2x4x3x5xf32>, %k: tensor<2x3x5x4xf32>, %mask: tensor<3xf32>) -> tensor<2x3x4x4xf32> {
  %heads_init = tensor.empty() : tensor<2x3x4x5xf32>
  %heads = linalg.transpose ins(%q : tensor<2x4x3x5xf32>)
      outs(%heads_init : tensor<2x3x4x5xf32>) permutation = [0, 2, 1, 3]
  %queries = tensor.collapse_shape %heads [[0, 1], [2], [3]] : tensor<2x3x4x5xf32> into tensor<6x4x5xf32>
  %keys = tensor.collapse_shape %k [[0, 1], [2], [3]] : tensor<2x3x5x4xf32> into tensor<6x5x4xf32>
  %zero = arith.constant 0.0 : f32
  %scores_init_empty = tensor.empty() : tensor<6x4x4xf32>
  %scores_init = linalg.fill ins(%zero : f32) outs(%scores_init_empty : tensor<6x4x4xf32>) -> tensor<6x4x4xf32>
  %scores = linalg.batch_matmul ins(%queries, %keys : tensor<6x4x5xf32>, tensor<6x5x4xf32>)
      outs(%scores_init : tensor<6x4x4xf32>) -> tensor<6x4x4xf32>
  %view = tensor.expand_shape %scores [[0, 1], [2], [3]] output_shape [2, 3, 4, 4]
      : tensor<6x4x4xf32> into tensor<2x3x4x4xf32>
  %r_init = tensor.empty() : tensor<2x3x4x4xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k, l)>,
                       affine_map<(i, j, k, l) -> (j)>,
                       affine_map<(i, j, k, l) -> (i, j, k, l)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%view, %mask : tensor<2x3x4x4xf32>, tensor<3xf32>) outs(%r_init : tensor<2x3x4x4xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<2x3x4x4xf32>
  return %r : tensor<2x3x4x4xf32>
}

// CHECK-LABEL: func @contraction_over_merged_dims(
// CHECK: linalg.contract{{.*}}: tensor<2x3x4xf32>, tensor<3x4x5xf32>)
func.func @contraction_over_merged_dims(%a: tensor<2x4x3xf32>, %weights: tensor<12x5xf32>) -> tensor<2x5xf32> {
  %x_init = tensor.empty() : tensor<2x3x4xf32>
  %x = linalg.transpose ins(%a : tensor<2x4x3xf32>) outs(%x_init : tensor<2x3x4xf32>) permutation = [0, 2, 1]
  %flat = tensor.collapse_shape %x [[0], [1, 2]] : tensor<2x3x4xf32> into tensor<2x12xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<2x5xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2x5xf32>) -> tensor<2x5xf32>
  %r = linalg.matmul ins(%flat, %weights : tensor<2x12xf32>, tensor<12x5xf32>)
      outs(%r_init : tensor<2x5xf32>) -> tensor<2x5xf32>
  return %r : tensor<2x5xf32>
}

// CHECK-LABEL: func @matmul_keeps_its_kind_where_it_fits(
// CHECK: linalg.exp
// CHECK: linalg.{{matmul|contract}}
// CHECK: linalg.negf
func.func @matmul_keeps_its_kind_where_it_fits(
    %a: tensor<2x3x4xf32>, %weights: tensor<4x5xf32>) -> tensor<2x3x5xf32> {
  %x_init = tensor.empty() : tensor<2x3x4xf32>
  %x = linalg.exp ins(%a : tensor<2x3x4xf32>) outs(%x_init : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %rows = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %zero = arith.constant 0.0 : f32
  %product_init_empty = tensor.empty() : tensor<6x5xf32>
  %product_init = linalg.fill ins(%zero : f32) outs(%product_init_empty : tensor<6x5xf32>) -> tensor<6x5xf32>
  %product = linalg.matmul ins(%rows, %weights : tensor<6x4xf32>, tensor<4x5xf32>)
      outs(%product_init : tensor<6x5xf32>) -> tensor<6x5xf32>
  %view = tensor.expand_shape %product [[0, 1], [2]] output_shape [2, 3, 5]
      : tensor<6x5xf32> into tensor<2x3x5xf32>
  %r_init = tensor.empty() : tensor<2x3x5xf32>
  %r = linalg.negf ins(%view : tensor<2x3x5xf32>) outs(%r_init : tensor<2x3x5xf32>) -> tensor<2x3x5xf32>
  return %r : tensor<2x3x5xf32>
}

// CHECK-LABEL: func @broadcast_map_and_reduce(
// CHECK: linalg.broadcast{{.*}}dimensions = [2]
// CHECK: linalg.map
// CHECK: linalg.reduce{{.*}}dimensions = [0, 1]
func.func @broadcast_map_and_reduce(%a: tensor<3x2xf32>, %b: tensor<6x4xf32>) -> tensor<4xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %wide_init = tensor.empty() : tensor<6x4xf32>
  %wide = linalg.broadcast ins(%flat : tensor<6xf32>) outs(%wide_init : tensor<6x4xf32>) dimensions = [1]
  %difference_init = tensor.empty() : tensor<6x4xf32>
  %difference = linalg.map { arith.subf } ins(%wide, %b : tensor<6x4xf32>, tensor<6x4xf32>)
      outs(%difference_init : tensor<6x4xf32>)
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<4xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.reduce { arith.addf } ins(%difference : tensor<6x4xf32>)
      outs(%r_init : tensor<4xf32>) dimensions = [0]
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func @softmax(
// CHECK: linalg.softmax dimension(2)
func.func @softmax(%a: tensor<3x2x4xf32>) -> tensor<3x2x4xf32> {
  %x_init = tensor.empty() : tensor<2x3x4xf32>
  %x = linalg.transpose ins(%a : tensor<3x2x4xf32>) outs(%x_init : tensor<2x3x4xf32>) permutation = [1, 0, 2]
  %rows = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %weights_init = tensor.empty() : tensor<6x4xf32>
  %weights = linalg.softmax dimension(1) ins(%rows : tensor<6x4xf32>)
      outs(%weights_init : tensor<6x4xf32>) -> tensor<6x4xf32>
  %view = tensor.expand_shape %weights [[0, 1], [2]] output_shape [2, 3, 4]
      : tensor<6x4xf32> into tensor<2x3x4xf32>
  %r_init = tensor.empty() : tensor<3x2x4xf32>
  %r = linalg.transpose ins(%view : tensor<2x3x4xf32>) outs(%r_init : tensor<3x2x4xf32>) permutation = [1, 0, 2]
  return %r : tensor<3x2x4xf32>
}

// CHECK-LABEL: func @neighbors_adapt_to_a_convolution(
// CHECK: %[[IMAGE:.+]] = linalg.exp{{.*}}-> tensor<1x5x5x2xf32>
// CHECK: %[[FEATURES:.+]] = linalg.conv_2d_nhwc_hwcf ins(%[[IMAGE]],
// CHECK: linalg.negf ins(%[[FEATURES]] :
func.func @neighbors_adapt_to_a_convolution(
    %a: tensor<50xf32>, %filter: tensor<3x3x2x4xf32>) -> tensor<36xf32> {
  %x_init = tensor.empty() : tensor<50xf32>
  %x = linalg.exp ins(%a : tensor<50xf32>) outs(%x_init : tensor<50xf32>) -> tensor<50xf32>
  %image = tensor.expand_shape %x [[0, 1, 2, 3]] output_shape [1, 5, 5, 2]
      : tensor<50xf32> into tensor<1x5x5x2xf32>
  %zero = arith.constant 0.0 : f32
  %y_init_empty = tensor.empty() : tensor<1x3x3x4xf32>
  %y_init = linalg.fill ins(%zero : f32) outs(%y_init_empty : tensor<1x3x3x4xf32>) -> tensor<1x3x3x4xf32>
  %y = linalg.conv_2d_nhwc_hwcf ins(%image, %filter : tensor<1x5x5x2xf32>, tensor<3x3x2x4xf32>)
      outs(%y_init : tensor<1x3x3x4xf32>) -> tensor<1x3x3x4xf32>
  %flat = tensor.collapse_shape %y [[0, 1, 2, 3]] : tensor<1x3x3x4xf32> into tensor<36xf32>
  %r_init = tensor.empty() : tensor<36xf32>
  %r = linalg.negf ins(%flat : tensor<36xf32>) outs(%r_init : tensor<36xf32>) -> tensor<36xf32>
  return %r : tensor<36xf32>
}

// CHECK-LABEL: func @classifier_adapts_to_pooling(
// CHECK: %[[POOLED:.+]] = linalg.pooling_nchw_sum
// CHECK: linalg.contract{{.*}}ins(%[[POOLED]],
func.func @classifier_adapts_to_pooling(
    %image: tensor<2x3x4x4xf32>, %window: tensor<2x2xf32>, %weights: tensor<27x5xf32>) -> tensor<2x5xf32> {
  %zero = arith.constant 0.0 : f32
  %x_init_empty = tensor.empty() : tensor<2x3x3x3xf32>
  %x_init = linalg.fill ins(%zero : f32) outs(%x_init_empty : tensor<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
  %x = linalg.pooling_nchw_sum ins(%image, %window : tensor<2x3x4x4xf32>, tensor<2x2xf32>)
      outs(%x_init : tensor<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
  %flat = tensor.collapse_shape %x [[0], [1, 2, 3]] : tensor<2x3x3x3xf32> into tensor<2x27xf32>
  %r_init_empty = tensor.empty() : tensor<2x5xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2x5xf32>) -> tensor<2x5xf32>
  %r = linalg.matmul ins(%flat, %weights : tensor<2x27xf32>, tensor<27x5xf32>)
      outs(%r_init : tensor<2x5xf32>) -> tensor<2x5xf32>
  return %r : tensor<2x5xf32>
}

// CHECK-LABEL: func @pack_and_unpack(
// CHECK: linalg.pack{{.*}}-> tensor<2x3x2x4xf32>
// CHECK: linalg.unpack{{.*}}-> tensor<2x3x8xf32>
func.func @pack_and_unpack(
    %a: tensor<3x2x8xf32>, %tiles: tensor<6x2x4xf32>, %init: tensor<6x8xf32>) -> tensor<3x2x8xf32> {
  %x_init = tensor.empty() : tensor<2x3x8xf32>
  %x = linalg.transpose ins(%a : tensor<3x2x8xf32>) outs(%x_init : tensor<2x3x8xf32>) permutation = [1, 0, 2]
  %rows = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x8xf32> into tensor<6x8xf32>
  %packed = linalg.pack %rows inner_dims_pos = [1] inner_tiles = [4] into %tiles
      : tensor<6x8xf32> -> tensor<6x2x4xf32>
  %y_init = tensor.empty() : tensor<6x2x4xf32>
  %y = linalg.exp ins(%packed : tensor<6x2x4xf32>) outs(%y_init : tensor<6x2x4xf32>) -> tensor<6x2x4xf32>
  %plain = linalg.unpack %y inner_dims_pos = [1] inner_tiles = [4] into %init
      : tensor<6x2x4xf32> -> tensor<6x8xf32>
  %view = tensor.expand_shape %plain [[0, 1], [2]] output_shape [2, 3, 8]
      : tensor<6x8xf32> into tensor<2x3x8xf32>
  %r_init = tensor.empty() : tensor<3x2x8xf32>
  %r = linalg.transpose ins(%view : tensor<2x3x8xf32>) outs(%r_init : tensor<3x2x8xf32>) permutation = [1, 0, 2]
  return %r : tensor<3x2x8xf32>
}

// CHECK-LABEL: func @index(
// CHECK: linalg.generic{{.*}}: tensor<2x3xf32>)
func.func @index(%a: tensor<3x2xf32>) -> tensor<6xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %r_init = tensor.empty() : tensor<6xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%flat : tensor<6xf32>) outs(%r_init : tensor<6xf32>) {
  ^bb0(%in: f32, %out: f32):
    %i = linalg.index 0 : index
    %code = affine.apply affine_map<(i) -> (i)>(%i)
    %integer = arith.index_cast %code : index to i32
    %position = arith.sitofp %integer : i32 to f32
    %marked = arith.addf %in, %position : f32
    linalg.yield %marked : f32
  } -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @several_results(
// CHECK: linalg.generic{{.*}}outs({{.*}}: tensor<2x3x4xf32>, tensor<4x2x3xf32>)
func.func @several_results(%a: tensor<3x2x4xf32>) -> (tensor<6x4xf32>, tensor<4x3xf32>) {
  %x_init = tensor.empty() : tensor<2x3x4xf32>
  %x = linalg.transpose ins(%a : tensor<3x2x4xf32>) outs(%x_init : tensor<2x3x4xf32>) permutation = [1, 0, 2]
  %flat = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %y_init = tensor.empty() : tensor<6x4xf32>
  %t_init = tensor.empty() : tensor<4x6xf32>
  %y, %t = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (i, j)>,
                       affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%flat : tensor<6x4xf32>) outs(%y_init, %t_init : tensor<6x4xf32>, tensor<4x6xf32>) {
  ^bb0(%in: f32, %out: f32, %out2: f32):
    %value = arith.negf %in : f32
    %second = arith.maximumf %out2, %in : f32
    linalg.yield %value, %second : f32, f32
  } -> (tensor<6x4xf32>, tensor<4x6xf32>)
  %view = tensor.expand_shape %t [[0], [1, 2]] output_shape [4, 2, 3] : tensor<4x6xf32> into tensor<4x2x3xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<4x3xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<4x3xf32>) -> tensor<4x3xf32>
  %r = linalg.reduce { arith.addf } ins(%view : tensor<4x2x3xf32>)
      outs(%r_init : tensor<4x3xf32>) dimensions = [1]
  return %y, %r : tensor<6x4xf32>, tensor<4x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %left = transform.reshape.propagate %root : (!transform.any_op) -> !transform.any_op
    transform.annotate %left "interior" : !transform.any_op
    transform.yield
  }
}
