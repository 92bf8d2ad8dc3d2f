// The first softmax need not keep 3x4 apart. Merged, its shape is one expand
// from that of the second, where 3x4x8 would be two reshapes from it.

// RUN: %rewrite %s --reshape-propagate > %t
// RUN: FileCheck %s < %t
// RUN: %idempotent %s --reshape-propagate
// RUN: %interior 1 %t

// CHECK: linalg.softmax dimension(1) ins(%{{.*}} : tensor<12x8xf32>)
func.func @main(%x: tensor<3x4x8xf32>, %init: tensor<12x2x4xf32>) -> tensor<12x2x4xf32> {
  %empty = tensor.empty() : tensor<3x4x8xf32>
  %first = linalg.softmax dimension(2) ins(%x : tensor<3x4x8xf32>) outs(%empty : tensor<3x4x8xf32>) -> tensor<3x4x8xf32>
  %flat = tensor.collapse_shape %first [[0, 1, 2]] : tensor<3x4x8xf32> into tensor<96xf32>
  %exp = math.exp %flat : tensor<96xf32>
  %split = tensor.expand_shape %exp [[0, 1, 2]] output_shape [12, 2, 4] : tensor<96xf32> into tensor<12x2x4xf32>
  %second = linalg.softmax dimension(1) ins(%split : tensor<12x2x4xf32>) outs(%init : tensor<12x2x4xf32>)
      -> tensor<12x2x4xf32>
  return %second : tensor<12x2x4xf32>
}
