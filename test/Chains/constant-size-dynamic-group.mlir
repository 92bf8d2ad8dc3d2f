// Rewritten: one expand_shape remains, and its output_shape has a value exactly where its result type
// is dynamic.

// RUN: %rewrite %s %apply=compose | FileCheck %s

// CHECK-NOT: collapse_shape
// CHECK: tensor.expand_shape %arg0 {{\[}}[0, 1]] output_shape [6, %arg1]{{.*}}into tensor<6x?xf32>
// CHECK-NOT: _shape

// shapes: 30, 5
func.func @main(%a: tensor<?xf32>, %n: index) -> tensor<?x?xf32> {
  %two = arith.constant 2 : index
  %e = tensor.expand_shape %a [[0, 1, 2]] output_shape [%two, 3, %n]
      : tensor<?xf32> into tensor<?x3x?xf32>
  %c = tensor.collapse_shape %e [[0, 1], [2]] {target}
      : tensor<?x3x?xf32> into tensor<?x?xf32>
  return %c : tensor<?x?xf32>
}
