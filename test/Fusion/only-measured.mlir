// An op goes if only the sizes of its result are asked for.

// RUN: %rewrite %s %apply=fuse_elementwise | FileCheck %s --implicit-check-not=linalg

// CHECK: tensor.dim %arg1
// shapes: 3x4, 3x4
func.func @f(%x: tensor<?x4xf32>, %init: tensor<?x4xf32>) -> index {
  %c0 = arith.constant 0 : index
  %e = linalg.exp ins(%x : tensor<?x4xf32>) outs(%init : tensor<?x4xf32>) -> tensor<?x4xf32>
  %rows = tensor.dim %e, %c0 : tensor<?x4xf32>
  return %rows : index
}
