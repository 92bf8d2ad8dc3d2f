// A pass stays inside the op that it runs on, since other threads work on the ops beside that.

// RUN: reshape-opt %s --pass-pipeline='builtin.module(func.func(builtin.module(func.func(reshape-propagate))))' \
// RUN:   | FileCheck %s

// CHECK-LABEL: func @outer(
// CHECK: math.exp
// CHECK-NEXT: tensor.collapse_shape
// CHECK-LABEL: func @inner(
// CHECK: math.exp
// CHECK-NEXT: math.sin
func.func @outer(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %a = math.exp %x : tensor<2x3xf32>
  %b = tensor.collapse_shape %a [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %c = math.sin %b : tensor<6xf32>
  builtin.module {
    func.func @inner(%y: tensor<2x3xf32>) -> tensor<6xf32> {
      %d = math.exp %y : tensor<2x3xf32>
      %e = tensor.collapse_shape %d [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
      %f = math.sin %e : tensor<6xf32>
      return %f : tensor<6xf32>
    }
  }
  return %c : tensor<6xf32>
}
