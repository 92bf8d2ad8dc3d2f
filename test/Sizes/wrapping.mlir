// Integer arithmetic wraps unless its flags or its operands say otherwise.

// RUN: %rewrite %s --reshape-propagate | FileCheck %s

// The offset is 4, not 4 times 2^62 + 1. A power of two still divides it.
// CHECK-LABEL: func @power_of_two(
// CHECK: tensor.extract_slice {{.*}} to tensor<2x4xf32>
// shapes: -, -, 4611686018427387905
func.func @power_of_two(%a: tensor<4x6xf32>, %init: tensor<6x4xf32>, %row: index) -> tensor<8xf32> {
  %c4 = arith.constant 4 : index
  %x = linalg.transpose ins(%a : tensor<4x6xf32>) outs(%init : tensor<6x4xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %offset = arith.muli %row, %c4 : index
  %r = tensor.extract_slice %flat[%offset] [8] [1] : tensor<24xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}

// The offset is 2, which 3 does not divide.
// CHECK-LABEL: func @odd_factor(
// CHECK: tensor.extract_slice {{.*}} to tensor<6xf32>
// shapes: -, -, 6148914691236517206
func.func @odd_factor(%a: tensor<3x4xf32>, %init: tensor<4x3xf32>, %row: index) -> tensor<6xf32> {
  %c3 = arith.constant 3 : index
  %x = linalg.transpose ins(%a : tensor<3x4xf32>) outs(%init : tensor<4x3xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<4x3xf32> into tensor<12xf32>
  %offset = arith.muli %row, %c3 : index
  %r = tensor.extract_slice %flat[%offset] [6] [1] : tensor<12xf32> to tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @flagged(
// CHECK: tensor.extract_slice %{{.*}}[%arg2, 0] {{.*}} to tensor<2x3xf32>
// shapes: -, -, 1
func.func @flagged(%a: tensor<3x4xf32>, %init: tensor<4x3xf32>, %row: index) -> tensor<6xf32> {
  %c3 = arith.constant 3 : index
  %x = linalg.transpose ins(%a : tensor<3x4xf32>) outs(%init : tensor<4x3xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<4x3xf32> into tensor<12xf32>
  %offset = arith.muli %row, %c3 overflow<nsw> : index
  %r = tensor.extract_slice %flat[%offset] [6] [1] : tensor<12xf32> to tensor<6xf32>
  return %r : tensor<6xf32>
}

// The bounds of the loop show that the product fits.
// CHECK-LABEL: func @loop_index(
// CHECK: tensor.extract_slice {{.*}} to tensor<2x3xf32>
func.func @loop_index(%a: tensor<3x4xf32>, %init: tensor<4x3xf32>, %start: tensor<f32>) -> tensor<f32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %x = linalg.transpose ins(%a : tensor<3x4xf32>) outs(%init : tensor<4x3xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<4x3xf32> into tensor<12xf32>
  %r = scf.for %row = %c0 to %c3 step %c1 iter_args(%sum = %start) -> tensor<f32> {
    %offset = arith.muli %row, %c3 : index
    %rows = tensor.extract_slice %flat[%offset] [6] [1] : tensor<12xf32> to tensor<6xf32>
    %next = linalg.reduce { arith.addf } ins(%rows : tensor<6xf32>) outs(%sum : tensor<f32>) dimensions = [0]
    scf.yield %next : tensor<f32>
  }
  return %r : tensor<f32>
}

// To an unsigned division -2^61 is a large number: the offset is 7, not -1.
// CHECK-LABEL: func @unsigned_division(
// CHECK: arith.divui
// shapes: -, -1
func.func @unsigned_division(%x: tensor<9x6xf32>, %h: index) -> tensor<3x2x2xf32> {
  %large = arith.constant 2305843009213693952 : index
  %up = arith.muli %h, %large overflow<nsw> : index
  %row = arith.divui %up, %large : index
  %s = tensor.extract_slice %x[%row, 0] [2, 6] [1, 1] : tensor<9x6xf32> to tensor<2x6xf32>
  %e = tensor.expand_shape %s [[0], [1, 2]] output_shape [2, 3, 2] : tensor<2x6xf32> into tensor<2x3x2xf32>
  %init = tensor.empty() : tensor<3x2x2xf32>
  %r = linalg.transpose ins(%e : tensor<2x3x2xf32>) outs(%init : tensor<3x2x2xf32>) permutation = [1, 0, 2]
  return %r : tensor<3x2x2xf32>
}
