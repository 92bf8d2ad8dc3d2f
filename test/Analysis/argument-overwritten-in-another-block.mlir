// Bufferization overlooks a write to the argument of another block, so the
// transpose must go on reading above it.

// RUN: %rewrite %s %apply=absorb > %t
// RUN: FileCheck %s < %t
// RUN: reshape-check %s %t --bufferize

// CHECK: linalg.transpose
// CHECK: cf.br

func.func @main(%x: tensor<4x3xf32>, %y: tensor<4x3xf32>) -> (tensor<4x3xf32>, tensor<3x4xf32>) {
  %empty = tensor.empty() : tensor<3x4xf32>
  %t = linalg.transpose ins(%x : tensor<4x3xf32>) outs(%empty : tensor<3x4xf32>) permutation = [1, 0]
  cf.br ^next
^next:
  %0 = linalg.exp ins(%y : tensor<4x3xf32>) outs(%x : tensor<4x3xf32>) -> tensor<4x3xf32>
  %fresh = tensor.empty() : tensor<3x4xf32>
  %1 = linalg.erf ins(%t : tensor<3x4xf32>) outs(%fresh : tensor<3x4xf32>) -> tensor<3x4xf32>
  return %0, %1 : tensor<4x3xf32>, tensor<3x4xf32>
}
