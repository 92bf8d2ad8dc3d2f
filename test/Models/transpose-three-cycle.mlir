// Rewritten: the expanded permutation is right although equal extents would let a wrong one verify.

// RUN: %rewrite %s %apply=fuse_by_expansion | FileCheck %s

// CHECK: %[[RESULT:.+]] = linalg.transpose{{.*}}permutation = [1, 2, 3, 0]
// CHECK-NEXT: return %[[RESULT]]

func.func @main(%a: tensor<2x4x2xf32>, %init: tensor<4x2x2xf32>) -> tensor<2x2x2x2xf32> {
  %t = linalg.transpose ins(%a : tensor<2x4x2xf32>) outs(%init : tensor<4x2x2xf32>)
      permutation = [1, 2, 0]
  %e = tensor.expand_shape %t [[0, 1], [2], [3]] output_shape [2, 2, 2, 2] {target}
      : tensor<4x2x2xf32> into tensor<2x2x2x2xf32>
  return %e : tensor<2x2x2x2xf32>
}
