// A pass loads the dialects of the ops that it creates: here affine and arith.

// RUN: %rewrite %s --reshape-propagate | FileCheck %s
// RUN: mlir-opt --load-dialect-plugin=%plugin --load-pass-plugin=%plugin %s \
// RUN:   --pass-pipeline='builtin.module(reshape-propagate)' | FileCheck %s

// CHECK-LABEL: func @only_tensor_ops(
// CHECK-NOT: _shape
// CHECK: tensor.extract
// shapes: 3x4, 9
func.func @only_tensor_ops(%a: tensor<?x4xf32>, %i: index) -> f32 {
  %x = tensor.concat dim(0) %a, %a : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %r = tensor.extract %flat[%i] : tensor<?xf32>
  return %r : f32
}
