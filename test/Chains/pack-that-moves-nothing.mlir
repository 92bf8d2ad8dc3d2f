// The pack only splits the last dim, and the collapse undoes that, so both can
// go.

// RUN: %rewrite %s --reshape-propagate > %t
// RUN: %idempotent %s --reshape-propagate
// RUN: %interior 0 %t
// RUN: FileCheck %s < %t

// CHECK-NOT: linalg.pack
// CHECK: linalg.matmul

func.func @main(%a: tensor<3x8xf32>, %w: tensor<8x2xf32>, %c: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %e0 = tensor.empty() : tensor<3x2x4xf32>
  %u = linalg.pack %a inner_dims_pos = [1] inner_tiles = [4] into %e0 : tensor<3x8xf32> -> tensor<3x2x4xf32>
  %x = tensor.collapse_shape %u [[0], [1, 2]] : tensor<3x2x4xf32> into tensor<3x8xf32>
  %r = linalg.matmul ins(%x, %w : tensor<3x8xf32>, tensor<8x2xf32>) outs(%c : tensor<3x2xf32>) -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
