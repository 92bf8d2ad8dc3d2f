// coalesce gives every op the lowest rank, without unit dims, that adds no interior reshape.

// RUN: %rewrite %s | FileCheck %s --implicit-check-not="{interior"
// RUN: %idempotent %s --reshape-coalesce

// CHECK-LABEL: func @elementwise_chain(
// CHECK: %[[FIRST:.+]] = linalg.exp{{.*}}-> tensor<24xf32>
// CHECK: linalg.negf ins(%[[FIRST]] :
func.func @elementwise_chain(%a: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %x_init = tensor.empty() : tensor<2x3x4xf32>
  %x = linalg.exp ins(%a : tensor<2x3x4xf32>) outs(%x_init : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %r_init = tensor.empty() : tensor<2x3x4xf32>
  %r = linalg.negf ins(%x : tensor<2x3x4xf32>) outs(%r_init : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// CHECK-LABEL: func @required_cut_reaches_the_neighbors(
// CHECK: linalg.exp{{.*}}-> tensor<6x20xf32>
// CHECK: linalg.reduce{{.*}}dimensions = [1]
// CHECK: linalg.negf{{.*}}-> tensor<6xf32>
func.func @required_cut_reaches_the_neighbors(%a: tensor<2x3x4x5xf32>) -> tensor<2x3xf32> {
  %x_init = tensor.empty() : tensor<2x3x4x5xf32>
  %x = linalg.exp ins(%a : tensor<2x3x4x5xf32>) outs(%x_init : tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32>
  %zero = arith.constant 0.0 : f32
  %sums_init_empty = tensor.empty() : tensor<2x3xf32>
  %sums_init = linalg.fill ins(%zero : f32) outs(%sums_init_empty : tensor<2x3xf32>) -> tensor<2x3xf32>
  %sums = linalg.reduce { arith.addf } ins(%x : tensor<2x3x4x5xf32>)
      outs(%sums_init : tensor<2x3xf32>) dimensions = [2, 3]
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.negf ins(%sums : tensor<2x3xf32>) outs(%r_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @broadcast_edge(
// CHECK: linalg.generic{{.*}}: tensor<20x3xf32>, tensor<3xf32>)
func.func @broadcast_edge(%a: tensor<1x4x5x3xf32>, %bias: tensor<3xf32>) -> tensor<1x4x5x3xf32> {
  %r_init = tensor.empty() : tensor<1x4x5x3xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k, l)>,
                       affine_map<(i, j, k, l) -> (l)>,
                       affine_map<(i, j, k, l) -> (i, j, k, l)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%a, %bias : tensor<1x4x5x3xf32>, tensor<3xf32>) outs(%r_init : tensor<1x4x5x3xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<1x4x5x3xf32>
  return %r : tensor<1x4x5x3xf32>
}

// CHECK-LABEL: func @unit_dims_go(
// CHECK: linalg.generic
// CHECK-SAME: [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0, d1)>]
// CHECK-SAME: : tensor<4x5xf32>, tensor<4xf32>)
func.func @unit_dims_go(%a: tensor<1x4x1x5xf32>, %scale: tensor<1x4x1x1xf32>) -> tensor<1x4x1x5xf32> {
  %r_init = tensor.empty() : tensor<1x4x1x5xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k, l) -> (i, j, k, l)>,
                       affine_map<(i, j, k, l) -> (0, j, 0, 0)>,
                       affine_map<(i, j, k, l) -> (i, j, k, l)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%a, %scale : tensor<1x4x1x5xf32>, tensor<1x4x1x1xf32>) outs(%r_init : tensor<1x4x1x5xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %value = arith.subf %lhs, %rhs : f32
    linalg.yield %value : f32
  } -> tensor<1x4x1x5xf32>
  return %r : tensor<1x4x1x5xf32>
}

// CHECK-LABEL: func @transpose(
// CHECK: linalg.exp{{.*}}-> tensor<6x20xf32>
// CHECK: linalg.transpose{{.*}}permutation = [1, 0]
func.func @transpose(%a: tensor<2x3x4x5xf32>) -> tensor<4x5x2x3xf32> {
  %x_init = tensor.empty() : tensor<2x3x4x5xf32>
  %x = linalg.exp ins(%a : tensor<2x3x4x5xf32>) outs(%x_init : tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32>
  %r_init = tensor.empty() : tensor<4x5x2x3xf32>
  %r = linalg.transpose ins(%x : tensor<2x3x4x5xf32>)
      outs(%r_init : tensor<4x5x2x3xf32>) permutation = [2, 3, 0, 1]
  return %r : tensor<4x5x2x3xf32>
}

// CHECK-LABEL: func @transpose_of_a_unit_dim_requires_no_cut(
// CHECK: linalg.exp{{.*}}-> tensor<6xf32>
func.func @transpose_of_a_unit_dim_requires_no_cut(%a: tensor<2x1x3xf32>) -> tensor<1x2x3xf32> {
  %x_init = tensor.empty() : tensor<1x2x3xf32>
  %x = linalg.transpose ins(%a : tensor<2x1x3xf32>) outs(%x_init : tensor<1x2x3xf32>) permutation = [1, 0, 2]
  %r_init = tensor.empty() : tensor<1x2x3xf32>
  %r = linalg.exp ins(%x : tensor<1x2x3xf32>) outs(%r_init : tensor<1x2x3xf32>) -> tensor<1x2x3xf32>
  return %r : tensor<1x2x3xf32>
}

// CHECK-LABEL: func @contraction(
// CHECK: linalg.{{matmul|contract}}{{.*}}: tensor<6x4xf32>, tensor<4x5xf32>)
func.func @contraction(%a: tensor<2x3x4xf32>, %weights: tensor<4x5xf32>) -> tensor<2x3x5xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<2x3x5xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2x3x5xf32>) -> tensor<2x3x5xf32>
  %r = linalg.contract
      indexing_maps = [affine_map<(i, j, k, l) -> (i, j, l)>,
                       affine_map<(i, j, k, l) -> (l, k)>,
                       affine_map<(i, j, k, l) -> (i, j, k)>]
      ins(%a, %weights : tensor<2x3x4xf32>, tensor<4x5xf32>)
      outs(%r_init : tensor<2x3x5xf32>) -> tensor<2x3x5xf32>
  return %r : tensor<2x3x5xf32>
}

// CHECK-LABEL: func @crossing_splits(
// CHECK: linalg.exp{{.*}}-> tensor<24xf32>
// CHECK: linalg.negf{{.*}}-> tensor<24xf32>
func.func @crossing_splits(%a: tensor<6x4xf32>) -> tensor<4x6xf32> {
  %x_init = tensor.empty() : tensor<6x4xf32>
  %x = linalg.exp ins(%a : tensor<6x4xf32>) outs(%x_init : tensor<6x4xf32>) -> tensor<6x4xf32>
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %view = tensor.expand_shape %flat [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  %r_init = tensor.empty() : tensor<4x6xf32>
  %r = linalg.negf ins(%view : tensor<4x6xf32>) outs(%r_init : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}

// CHECK-LABEL: func @loops_that_index_reads_stay(
// CHECK: linalg.exp{{.*}}-> tensor<2x3x4xf32>
// CHECK-NOT: delinearize
// CHECK: return
func.func @loops_that_index_reads_stay(%a: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %x_init = tensor.empty() : tensor<2x3x4xf32>
  %x = linalg.exp ins(%a : tensor<2x3x4xf32>) outs(%x_init : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %r_init = tensor.empty() : tensor<2x3x4xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : tensor<2x3x4xf32>) outs(%r_init : tensor<2x3x4xf32>) {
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

// CHECK-LABEL: func @convolution_holds_its_neighbors(
// CHECK: linalg.conv_2d_nhwc_hwcf
// CHECK: linalg.exp{{.*}}-> tensor<1x3x3x4xf32>
func.func @convolution_holds_its_neighbors(
    %image: tensor<1x5x5x2xf32>, %filter: tensor<3x3x2x4xf32>) -> tensor<1x3x3x4xf32> {
  %zero = arith.constant 0.0 : f32
  %x_init_empty = tensor.empty() : tensor<1x3x3x4xf32>
  %x_init = linalg.fill ins(%zero : f32) outs(%x_init_empty : tensor<1x3x3x4xf32>) -> tensor<1x3x3x4xf32>
  %x = linalg.conv_2d_nhwc_hwcf ins(%image, %filter : tensor<1x5x5x2xf32>, tensor<3x3x2x4xf32>)
      outs(%x_init : tensor<1x3x3x4xf32>) -> tensor<1x3x3x4xf32>
  %r_init = tensor.empty() : tensor<1x3x3x4xf32>
  %r = linalg.exp ins(%x : tensor<1x3x3x4xf32>) outs(%r_init : tensor<1x3x3x4xf32>) -> tensor<1x3x3x4xf32>
  return %r : tensor<1x3x3x4xf32>
}

// CHECK-LABEL: func @slice_and_pad(
// CHECK: tensor.extract_slice{{.*}}: tensor<96xf32> to tensor<48xf32>
// CHECK: tensor.pad{{.*}}low[12] high[0]
func.func @slice_and_pad(%a: tensor<8x3x4xf32>) -> tensor<5x3x4xf32> {
  %part = tensor.extract_slice %a[2, 0, 0] [4, 3, 4] [1, 1, 1] : tensor<8x3x4xf32> to tensor<4x3x4xf32>
  %x_init = tensor.empty() : tensor<4x3x4xf32>
  %x = linalg.exp ins(%part : tensor<4x3x4xf32>) outs(%x_init : tensor<4x3x4xf32>) -> tensor<4x3x4xf32>
  %zero = arith.constant 0.0 : f32
  %r = tensor.pad %x low[1, 0, 0] high[0, 0, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %zero : f32
  } : tensor<4x3x4xf32> to tensor<5x3x4xf32>
  return %r : tensor<5x3x4xf32>
}

// CHECK-LABEL: func @one_dynamic_dim(
// CHECK: linalg.exp{{.*}}-> tensor<?xf32>
// shapes: 2x3x4
func.func @one_dynamic_dim(%a: tensor<?x3x4xf32>) -> tensor<?x3x4xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x3x4xf32>
  %r_init = tensor.empty(%a_dim0) : tensor<?x3x4xf32>
  %r = linalg.exp ins(%a : tensor<?x3x4xf32>) outs(%r_init : tensor<?x3x4xf32>) -> tensor<?x3x4xf32>
  return %r : tensor<?x3x4xf32>
}

// Restoring the result from one dim would take an expand that stock passes cannot lower.
// CHECK-LABEL: func @two_dynamic_dims_stay_apart(
// CHECK: linalg.exp{{.*}}-> tensor<?x?xf32>
// shapes: 2x3x4
func.func @two_dynamic_dims_stay_apart(%a: tensor<?x?x4xf32>) -> tensor<?x?x4xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x?x4xf32>
  %c1 = arith.constant 1 : index
  %a_dim1 = tensor.dim %a, %c1 : tensor<?x?x4xf32>
  %r_init = tensor.empty(%a_dim0, %a_dim1) : tensor<?x?x4xf32>
  %r = linalg.exp ins(%a : tensor<?x?x4xf32>) outs(%r_init : tensor<?x?x4xf32>) -> tensor<?x?x4xf32>
  return %r : tensor<?x?x4xf32>
}

// CHECK-LABEL: func @two_dynamic_dims_merge_when_nothing_expands_them(
// CHECK: linalg.exp{{.*}}-> tensor<?xf32>
// shapes: 2x3
func.func @two_dynamic_dims_merge_when_nothing_expands_them(%a: tensor<?x?xf32>) -> tensor<f32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x?xf32>
  %c1 = arith.constant 1 : index
  %a_dim1 = tensor.dim %a, %c1 : tensor<?x?xf32>
  %x_init = tensor.empty(%a_dim0, %a_dim1) : tensor<?x?xf32>
  %x = linalg.exp ins(%a : tensor<?x?xf32>) outs(%x_init : tensor<?x?xf32>) -> tensor<?x?xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<f32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<f32>) -> tensor<f32>
  %r = linalg.reduce { arith.addf } ins(%x : tensor<?x?xf32>) outs(%r_init : tensor<f32>) dimensions = [0, 1]
  return %r : tensor<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %left = transform.reshape.coalesce %root : (!transform.any_op) -> !transform.any_op
    transform.annotate %left "interior" : !transform.any_op
    transform.yield
  }
}
