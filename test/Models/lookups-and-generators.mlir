// RUN: %rewrite %s --reshape-propagate > %t
// RUN: FileCheck %s < %t
// RUN: %interior 0 %t

// CHECK-LABEL: @scatter
// CHECK:         tensor.scatter {{.*}} scatter_dims([2]) unique : (tensor<2x2x3xf32>, tensor<2x3x4xf32>,
func.func @scatter(%x: tensor<3x2x4xf32>, %values: tensor<2x6x1xf32>) -> tensor<6x4xf32> {
  %rows = arith.constant dense<[[3], [1]]> : tensor<2x1xindex>
  %e = tensor.empty() : tensor<2x3x4xf32>
  %t = linalg.transpose ins(%x : tensor<3x2x4xf32>) outs(%e : tensor<2x3x4xf32>) permutation = [1, 0, 2]
  %c = tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %r = tensor.scatter %values into %c[%rows] scatter_dims([1]) unique
      : (tensor<2x6x1xf32>, tensor<6x4xf32>, tensor<2x1xindex>) -> tensor<6x4xf32>
  return %r : tensor<6x4xf32>
}

// CHECK-LABEL: @generate
// CHECK:         tensor.generate
// CHECK:         } : tensor<?x3xindex>
// shapes: 4
func.func @generate(%n: index) -> tensor<3x?xindex> {
  %c3 = arith.constant 3 : index
  %size = arith.muli %n, %c3 overflow<nsw> : index
  %iota = tensor.generate %size {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  %rows = tensor.expand_shape %iota [[0, 1]] output_shape [%n, 3] : tensor<?xindex> into tensor<?x3xindex>
  %e = tensor.empty(%n) : tensor<3x?xindex>
  %r = linalg.transpose ins(%rows : tensor<?x3xindex>) outs(%e : tensor<3x?xindex>) permutation = [1, 0]
  return %r : tensor<3x?xindex>
}

// CHECK-LABEL: @roll_by_nothing
// CHECK-NOT:     tensor<0x
// CHECK:         tensor.concat dim(0) %{{[^,]*}} : (tensor<2x3x4xf32>)
func.func @roll_by_nothing(%x: tensor<3x2x4xf32>) -> tensor<6x4xf32> {
  %e = tensor.empty() : tensor<2x3x4xf32>
  %t = linalg.transpose ins(%x : tensor<3x2x4xf32>) outs(%e : tensor<2x3x4xf32>) permutation = [1, 0, 2]
  %c = tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %none = tensor.extract_slice %c[0, 0] [0, 4] [1, 1] : tensor<6x4xf32> to tensor<0x4xf32>
  %r = tensor.concat dim(0) %c, %none : (tensor<6x4xf32>, tensor<0x4xf32>) -> tensor<6x4xf32>
  return %r : tensor<6x4xf32>
}

// CHECK-LABEL: @buffer_destination
// CHECK:         %[[OUT:.*]] = memref.expand_shape %arg1
// CHECK:         bufferization.materialize_in_destination %{{.*}} in writable %[[OUT]]
func.func @buffer_destination(%x: tensor<3x2xf32>, %out: memref<6xf32>) {
  %e = tensor.empty() : tensor<2x3xf32>
  %t = linalg.transpose ins(%x : tensor<3x2xf32>) outs(%e : tensor<2x3xf32>) permutation = [1, 0]
  %c = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  bufferization.materialize_in_destination %c in writable %out : (tensor<6xf32>, memref<6xf32>) -> ()
  return
}
