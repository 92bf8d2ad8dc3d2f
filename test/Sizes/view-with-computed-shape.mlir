// Rewritten: the shape operand is built from the source's own extent and constants, so the view is an
// expansion.

// RUN: %rewrite %s %apply=propagate | FileCheck %s --implicit-check-not="{interior"

// CHECK-NOT: tensor.reshape
// CHECK: %[[FIRST:.+]] = linalg.exp{{.*}}-> tensor<?x3x4xf32>
// CHECK: linalg.negf ins(%[[FIRST]] :

// shapes: 5x12
func.func @main(%a: tensor<?x12xf32>) -> tensor<?x3x4xf32> {
  %zero = arith.constant 0 : index
  %three = arith.constant 3 : i64
  %four = arith.constant 4 : i64
  %n = tensor.dim %a, %zero : tensor<?x12xf32>
  %first = tensor.empty(%n) : tensor<?x12xf32>
  %x = linalg.exp ins(%a : tensor<?x12xf32>) outs(%first : tensor<?x12xf32>) -> tensor<?x12xf32>
  %m = tensor.dim %x, %zero : tensor<?x12xf32>
  %rows = arith.index_cast %m : index to i64
  %shape = tensor.from_elements %rows, %three, %four : tensor<3xi64>
  %v = tensor.reshape %x(%shape) {target} : (tensor<?x12xf32>, tensor<3xi64>) -> tensor<?x3x4xf32>
  %second = tensor.empty(%n) : tensor<?x3x4xf32>
  %r = linalg.negf ins(%v : tensor<?x3x4xf32>) outs(%second : tensor<?x3x4xf32>) -> tensor<?x3x4xf32>
  return %r : tensor<?x3x4xf32>
}
