// Rewritten or refused: the reshapes may merge, but no constant with a dynamic type is ever built.

// RUN: %rewrite %s %apply=compose | FileCheck %s

// CHECK-NOT: arith.constant{{.*}}tensor<?
// CHECK: return

// shapes: 1
func.func @main(%n: index) -> tensor<?x1xf32> {
  %k = arith.constant dense<4.5> : tensor<f32>
  %e = tensor.expand_shape %k [] output_shape [%n]
      : tensor<f32> into tensor<?xf32>
  %f = tensor.expand_shape %e [[0, 1]] output_shape [%n, 1] {target}
      : tensor<?xf32> into tensor<?x1xf32>
  return %f : tensor<?x1xf32>
}
