// RUN: %rewrite %s %apply=match_vectorizable | FileCheck %s

// CHECK-LABEL: @words
// CHECK:         vectorizable
func.func @words(%a: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %r = linalg.add ins(%a, %a : tensor<4x8xf32>, tensor<4x8xf32>) outs(%a : tensor<4x8xf32>) -> tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}

// CHECK-LABEL: @bytes
// CHECK:         vectorizable
func.func @bytes(%a: tensor<4x8xi8>) -> tensor<4x8xi8> {
  %r = linalg.mul ins(%a, %a : tensor<4x8xi8>, tensor<4x8xi8>) outs(%a : tensor<4x8xi8>) -> tensor<4x8xi8>
  return %r : tensor<4x8xi8>
}

// CHECK-LABEL: @bits
// CHECK-NOT:     vectorizable
func.func @bits(%a: tensor<4x8xi1>) -> tensor<4x8xi1> {
  %r = linalg.add ins(%a, %a : tensor<4x8xi1>, tensor<4x8xi1>) outs(%a : tensor<4x8xi1>) -> tensor<4x8xi1>
  return %r : tensor<4x8xi1>
}

// CHECK-LABEL: @three_bytes
// CHECK-NOT:     vectorizable
func.func @three_bytes(%a: tensor<4x8xi24>) -> tensor<4x8xi24> {
  %r = linalg.add ins(%a, %a : tensor<4x8xi24>, tensor<4x8xi24>) outs(%a : tensor<4x8xi24>) -> tensor<4x8xi24>
  return %r : tensor<4x8xi24>
}

// CHECK-LABEL: @six_bytes
// CHECK-NOT:     vectorizable
func.func @six_bytes(%a: tensor<4x8xi48>) -> tensor<4x8xi48> {
  %r = linalg.add ins(%a, %a : tensor<4x8xi48>, tensor<4x8xi48>) outs(%a : tensor<4x8xi48>) -> tensor<4x8xi48>
  return %r : tensor<4x8xi48>
}

// CHECK-LABEL: @complex_numbers
// CHECK-NOT:     vectorizable
func.func @complex_numbers(%a: tensor<4x8xcomplex<f32>>) -> tensor<4x8xcomplex<f32>> {
  %r = linalg.add ins(%a, %a : tensor<4x8xcomplex<f32>>, tensor<4x8xcomplex<f32>>) outs(%a : tensor<4x8xcomplex<f32>>) -> tensor<4x8xcomplex<f32>>
  return %r : tensor<4x8xcomplex<f32>>
}

// CHECK-LABEL: @bf16_sum
// CHECK:         vectorizable
func.func @bf16_sum(%a: tensor<4x8xbf16>) -> tensor<4x8xbf16> {
  %r = linalg.add ins(%a, %a : tensor<4x8xbf16>, tensor<4x8xbf16>) outs(%a : tensor<4x8xbf16>) -> tensor<4x8xbf16>
  return %r : tensor<4x8xbf16>
}

// CHECK-LABEL: @bf16_comparison
// CHECK-NOT:     vectorizable
func.func @bf16_comparison(%a: tensor<4x8xbf16>) -> tensor<4x8xbf16> {
  %r = linalg.max ins(%a, %a : tensor<4x8xbf16>, tensor<4x8xbf16>) outs(%a : tensor<4x8xbf16>) -> tensor<4x8xbf16>
  return %r : tensor<4x8xbf16>
}

// CHECK-LABEL: @nine_of_bf16
// CHECK-NOT:     vectorizable
func.func @nine_of_bf16(%a: tensor<4x9xbf16>) -> tensor<4x9xbf16> {
  %r = linalg.add ins(%a, %a : tensor<4x9xbf16>, tensor<4x9xbf16>) outs(%a : tensor<4x9xbf16>) -> tensor<4x9xbf16>
  return %r : tensor<4x9xbf16>
}

// A mask that no buffer holds does no harm.
// CHECK-LABEL: @bits_in_the_body
// CHECK:         vectorizable
func.func @bits_in_the_body(%a: tensor<8xf32>, %b: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<8xf32>) outs(%b : tensor<8xf32>) {
  ^bb0(%x: f32, %y: f32):
    %less = arith.cmpf olt, %x, %y : f32
    %least = arith.select %less, %x, %y : f32
    linalg.yield %least : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: @lookup
// CHECK-NOT:     vectorizable
func.func @lookup(%table: tensor<16xf32>, %init: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%init : tensor<8xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %twice = arith.addi %i, %i : index
    %found = tensor.extract %table[%twice] : tensor<16xf32>
    linalg.yield %found : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: @strided_input
// CHECK-NOT:     vectorizable
func.func @strided_input(%a: tensor<4x3xf32>, %init: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %column = tensor.extract_slice %a[0, 1] [2, 1] [2, 2] : tensor<4x3xf32> to tensor<2xf32>
  %r = linalg.broadcast ins(%column : tensor<2xf32>) outs(%init : tensor<2x8xf32>) dimensions = [1]
  return %r : tensor<2x8xf32>
}
