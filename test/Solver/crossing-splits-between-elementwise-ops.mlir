// Rewritten: 6x4 and 4x6 have no common refinement, but both ops can run over 24 elements.

// RUN: %rewrite %s %apply=propagate | FileCheck %s --implicit-check-not="{interior"

// CHECK: %[[FIRST:.+]] = linalg.exp
// CHECK: linalg.negf ins(%[[FIRST]] :

func.func @main(%a: tensor<6x4xf32>) -> tensor<4x6xf32> {
  %first = tensor.empty() : tensor<6x4xf32>
  %x = linalg.exp ins(%a : tensor<6x4xf32>) outs(%first : tensor<6x4xf32>) -> tensor<6x4xf32>
  %c = tensor.collapse_shape %x [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %e = tensor.expand_shape %c [[0, 1]] output_shape [4, 6] {target} : tensor<24xf32> into tensor<4x6xf32>
  %second = tensor.empty() : tensor<4x6xf32>
  %r = linalg.negf ins(%e : tensor<4x6xf32>) outs(%second : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}
