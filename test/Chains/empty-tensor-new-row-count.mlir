// Refused: with a zero extent the element count says nothing about the dynamic one, so the pair is not
// an identity.

// RUN: not reshape-opt %s %apply=compose 2>&1 | FileCheck %s
// RUN: %unchanged %s %apply=compose --verify-diagnostics=only-expected

// CHECK: error: {{.*}}extent zero
// CHECK: empty-tensor-new-row-count.mlir:{{.*}} note:

// shapes: 3x0, 7
func.func @main(%a: tensor<?x0xf32>, %n: index) -> tensor<?x0xf32> {
  %c = tensor.collapse_shape %a [[0, 1]]
      : tensor<?x0xf32> into tensor<?xf32>
  %e = tensor.expand_shape %c [[0, 1]] output_shape [%n, 0] {target}
      : tensor<?xf32> into tensor<?x0xf32>
  return %e : tensor<?x0xf32>
}
