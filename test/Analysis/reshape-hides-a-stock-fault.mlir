// Without these reshapes, stock bufferization would be wrong.
// RUN: reshape-opt %s --reshape-propagate -o %t
// RUN: FileCheck %s < %t
// RUN: reshape-check %s %t --bufferize

func.func private @negate(%x: tensor<6x?xf32>) -> tensor<6x?xf32> {
  %0 = arith.negf %x : tensor<6x?xf32>
  return %0 : tensor<6x?xf32>
}

// CHECK-LABEL: func.func @slice_with_gaps
// CHECK:       %[[SLICE:.+]] = tensor.extract_slice
// CHECK-NEXT:  %[[DENSE:.+]] = tensor.collapse_shape %[[SLICE]]
// CHECK-NEXT:  return %[[DENSE]]
// shapes: 6x5
func.func @slice_with_gaps(%x: tensor<6x?xf32>) -> tensor<3x?xf32> {
  %c1 = arith.constant 1 : index
  %0 = call @negate(%x) : (tensor<6x?xf32>) -> tensor<6x?xf32>
  %n = tensor.dim %0, %c1 : tensor<6x?xf32>
  %1 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [3, 2, %n] : tensor<6x?xf32> into tensor<3x2x?xf32>
  %2 = tensor.extract_slice %1[0, 0, 0] [3, 1, %n] [1, 2, 1] : tensor<3x2x?xf32> to tensor<3x1x?xf32>
  %3 = tensor.collapse_shape %2 [[0], [1, 2]] : tensor<3x1x?xf32> into tensor<3x?xf32>
  return %3 : tensor<3x?xf32>
}

// CHECK-LABEL: func.func @whole_rows
// CHECK-NOT:   _shape
// CHECK:       return
// shapes: 6x5
func.func @whole_rows(%x: tensor<6x?xf32>) -> tensor<4x?xf32> {
  %c1 = arith.constant 1 : index
  %0 = call @negate(%x) : (tensor<6x?xf32>) -> tensor<6x?xf32>
  %n = tensor.dim %0, %c1 : tensor<6x?xf32>
  %1 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [3, 2, %n] : tensor<6x?xf32> into tensor<3x2x?xf32>
  %2 = tensor.extract_slice %1[0, 0, 0] [2, 2, %n] [1, 1, 1] : tensor<3x2x?xf32> to tensor<2x2x?xf32>
  %3 = tensor.collapse_shape %2 [[0, 1], [2]] : tensor<2x2x?xf32> into tensor<4x?xf32>
  return %3 : tensor<4x?xf32>
}

// CHECK-LABEL: func.func @computed_subscript
// CHECK:       %[[SPREAD:.+]] = linalg.generic
// CHECK:       tensor.expand_shape %[[SPREAD]]
// shapes: 2, 3, 3x1
func.func @computed_subscript(%x: tensor<?xf32>, %y: tensor<?xf32>, %z: tensor<?x1xf32>) -> (tensor<?x1xf32>, tensor<?x1xf32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %y, %c0 : tensor<?xf32>
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i * 2)>], iterator_types = ["parallel"]}
      ins(%x : tensor<?xf32>) outs(%y : tensor<?xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%n, 1] : tensor<?xf32> into tensor<?x1xf32>
  %2 = linalg.negf ins(%z : tensor<?x1xf32>) outs(%1 : tensor<?x1xf32>) -> tensor<?x1xf32>
  return %2, %1 : tensor<?x1xf32>, tensor<?x1xf32>
}
