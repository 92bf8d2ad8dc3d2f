// No cut divides the offset of the slices, so they compete with the transposes
// as an op without a rule would. Two reshapes beside them beat three.

// RUN: %rewrite %s --reshape-propagate > %t
// RUN: FileCheck %s < %t
// RUN: %idempotent %s --reshape-propagate
// RUN: %interior 2 %t

// CHECK:      %[[PART:.*]] = tensor.extract_slice
// CHECK-NEXT: tensor.expand_shape %[[PART]]
// CHECK:      %[[DONE:.*]] = arith.subf {{.*}} : tensor<8x3xf32>
// CHECK-NEXT: tensor.collapse_shape %[[DONE]]
func.func @main(%x: tensor<3x8xf32>, %y: tensor<3x8xf32>, %z: tensor<3x8xf32>, %all: tensor<75xf32>) -> tensor<75xf32> {
  %empty = tensor.empty() : tensor<8x3xf32>
  %a = linalg.transpose ins(%x : tensor<3x8xf32>) outs(%empty : tensor<8x3xf32>) permutation = [1, 0]
  %b = linalg.transpose ins(%y : tensor<3x8xf32>) outs(%empty : tensor<8x3xf32>) permutation = [1, 0]
  %c = linalg.transpose ins(%z : tensor<3x8xf32>) outs(%empty : tensor<8x3xf32>) permutation = [1, 0]
  %a_flat = tensor.collapse_shape %a [[0, 1]] : tensor<8x3xf32> into tensor<24xf32>
  %b_flat = tensor.collapse_shape %b [[0, 1]] : tensor<8x3xf32> into tensor<24xf32>
  %c_flat = tensor.collapse_shape %c [[0, 1]] : tensor<8x3xf32> into tensor<24xf32>
  %part = tensor.extract_slice %all[25] [24] [1] : tensor<75xf32> to tensor<24xf32>
  %sum = arith.addf %part, %a_flat : tensor<24xf32>
  %product = arith.mulf %sum, %b_flat : tensor<24xf32>
  %done = arith.subf %product, %c_flat : tensor<24xf32>
  %r = tensor.insert_slice %done into %all[25] [24] [1] : tensor<24xf32> into tensor<75xf32>
  return %r : tensor<75xf32>
}
