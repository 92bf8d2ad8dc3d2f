// The pooling fixes both an input and the init of the product. The product sees
// both before it places a spare unit dim, so that goes to the other input.

// RUN: %rewrite %s --reshape-propagate | FileCheck %s
// RUN: %idempotent %s --reshape-propagate

// CHECK: %[[POOLED:.*]] = linalg.pooling_nwc_sum
// CHECK-NOT: _shape %[[POOLED]]
// CHECK: ins(%[[POOLED]], {{.*}} outs(%[[POOLED]] :
func.func @main(%x: tensor<2x3x4xf32>, %window: tensor<3xf32>, %init: tensor<2x1x4xf32>, %w: tensor<2x4x4xf32>)
    -> tensor<2x4xf32> {
  %pooled = linalg.pooling_nwc_sum ins(%x, %window : tensor<2x3x4xf32>, tensor<3xf32>)
      outs(%init : tensor<2x1x4xf32>) -> tensor<2x1x4xf32>
  %rows = tensor.collapse_shape %pooled [[0], [1, 2]] : tensor<2x1x4xf32> into tensor<2x4xf32>
  %r = linalg.batch_vecmat ins(%rows, %w : tensor<2x4xf32>, tensor<2x4x4xf32>)
      outs(%rows : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
