// RUN: %utils/run %s %scripts/vectorize-elementwise.mlir -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: reshape-check %s %t.mlir

// CHECK-LABEL: @chain_becomes_one_full_vector_loop
// CHECK:       scf.for
// CHECK:       arith.mulf {{.*}} : vector<16xf32>
// CHECK-NOT:   scf.for
// CHECK:       arith.addf {{.*}} : vector<16xf32>
// CHECK-NOT:   linalg
// CHECK:       return
func.func @chain_becomes_one_full_vector_loop(%a: tensor<4x8x3xf32>, %b: tensor<32x3xf32>)
    -> tensor<32x3xf32> {
  %image = tensor.empty() : tensor<4x8x3xf32>
  %squares = linalg.generic {indexing_maps = [affine_map<(y, x, c) -> (y, x, c)>, affine_map<(y, x, c) -> (y, x, c)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : tensor<4x8x3xf32>) outs(%image : tensor<4x8x3xf32>) {
  ^bb0(%in: f32, %out: f32):
    %square = arith.mulf %in, %in : f32
    linalg.yield %square : f32
  } -> tensor<4x8x3xf32>
  %pixels = tensor.collapse_shape %squares [[0, 1], [2]] : tensor<4x8x3xf32> into tensor<32x3xf32>
  %list = tensor.empty() : tensor<32x3xf32>
  %sums = linalg.generic {indexing_maps = [affine_map<(p, c) -> (p, c)>, affine_map<(p, c) -> (p, c)>, affine_map<(p, c) -> (p, c)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%pixels, %b : tensor<32x3xf32>, tensor<32x3xf32>) outs(%list : tensor<32x3xf32>) {
  ^bb0(%left: f32, %right: f32, %out: f32):
    %sum = arith.addf %left, %right : f32
    linalg.yield %sum : f32
  } -> tensor<32x3xf32>
  return %sums : tensor<32x3xf32>
}

// CHECK-LABEL: @static_remainder_is_a_shorter_vector
// CHECK:       arith.addf {{.*}} : vector<16xf32>
// CHECK:       arith.addf {{.*}} : vector<9xf32>
func.func @static_remainder_is_a_shorter_vector(%a: tensor<5x7x3xf32>) -> tensor<5x7x3xf32> {
  %sum = linalg.add ins(%a, %a : tensor<5x7x3xf32>, tensor<5x7x3xf32>)
      outs(%a : tensor<5x7x3xf32>) -> tensor<5x7x3xf32>
  return %sum : tensor<5x7x3xf32>
}

// CHECK-LABEL: @dynamic_remainder_stays_scalar
// CHECK:       arith.addf {{.*}} : vector<16xf32>
// CHECK:       linalg.add {{.*}} tensor<?xf32>
// shapes: 5x7x3
func.func @dynamic_remainder_stays_scalar(%a: tensor<?x7x3xf32>) -> tensor<?x7x3xf32> {
  %sum = linalg.add ins(%a, %a : tensor<?x7x3xf32>, tensor<?x7x3xf32>)
      outs(%a : tensor<?x7x3xf32>) -> tensor<?x7x3xf32>
  return %sum : tensor<?x7x3xf32>
}

// CHECK-LABEL: @value_for_each_channel_keeps_a_second_loop
// CHECK:       arith.subf {{.*}} : vector<16x3xf32>
// CHECK-NOT:   linalg
// CHECK:       return
func.func @value_for_each_channel_keeps_a_second_loop(%a: tensor<4x8x3xf32>, %mean: tensor<3xf32>)
    -> tensor<4x8x3xf32> {
  %image = tensor.empty() : tensor<4x8x3xf32>
  %centered = linalg.generic {indexing_maps = [affine_map<(y, x, c) -> (y, x, c)>, affine_map<(y, x, c) -> (c)>, affine_map<(y, x, c) -> (y, x, c)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a, %mean : tensor<4x8x3xf32>, tensor<3xf32>) outs(%image : tensor<4x8x3xf32>) {
  ^bb0(%in: f32, %offset: f32, %out: f32):
    %difference = arith.subf %in, %offset : f32
    linalg.yield %difference : f32
  } -> tensor<4x8x3xf32>
  return %centered : tensor<4x8x3xf32>
}

// CHECK-LABEL: @reduction_is_not_vectorized
// CHECK-NOT:   vector
// CHECK:       linalg.reduce
func.func @reduction_is_not_vectorized(%a: tensor<32x3xf32>, %init: tensor<3xf32>) -> tensor<3xf32> {
  %sum = linalg.reduce { arith.addf } ins(%a : tensor<32x3xf32>) outs(%init : tensor<3xf32>) dimensions = [0]
  return %sum : tensor<3xf32>
}
