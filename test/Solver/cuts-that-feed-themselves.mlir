// Rewritten or refused: every cut of the flat axis implies another one; propagation ends, and ranks
// stay within the limit.

// RUN: %rewrite %s %apply=propagate | FileCheck %s

// CHECK-NOT: tensor<{{[0-9]+x[0-9]+x[0-9]+x[0-9]+x[0-9]+x[0-9]+x[0-9]+x[0-9]+x[0-9]+x[0-9]+x[0-9]+x}}
// CHECK: return

func.func @main(%a: tensor<4096xf32>) -> tensor<4096xf32> {
  %flat = tensor.empty() : tensor<4096xf32>
  %x = linalg.exp ins(%a : tensor<4096xf32>) outs(%flat : tensor<4096xf32>) -> tensor<4096xf32>
  %pairs = tensor.expand_shape %x [[0, 1]] output_shape [2048, 2] {target}
      : tensor<4096xf32> into tensor<2048x2xf32>
  %turned = tensor.empty() : tensor<2x2048xf32>
  %t = linalg.transpose ins(%pairs : tensor<2048x2xf32>) outs(%turned : tensor<2x2048xf32>) permutation = [1, 0]
  %y = tensor.collapse_shape %t [[0, 1]] : tensor<2x2048xf32> into tensor<4096xf32>
  %r = linalg.sub ins(%x, %y : tensor<4096xf32>, tensor<4096xf32>)
      outs(%flat : tensor<4096xf32>) -> tensor<4096xf32>
  return %r : tensor<4096xf32>
}
