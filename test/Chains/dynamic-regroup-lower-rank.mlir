// Refused: with two dynamic extents on each side no single collapse is known to give the requested
// shape.

// RUN: not reshape-opt %s %apply=compose 2>&1 | FileCheck %s
// RUN: %unchanged %s %apply=compose --verify-diagnostics=only-expected

// CHECK: error: {{.*}}already the shortest
// CHECK: dynamic-regroup-lower-rank.mlir:{{.*}} note:

// shapes: 2x3x4, 8, 3
func.func @main(%a: tensor<?x3x?xf32>, %m: index, %n: index) -> tensor<?x?xf32> {
  %c = tensor.collapse_shape %a [[0, 1, 2]]
      : tensor<?x3x?xf32> into tensor<?xf32>
  %e = tensor.expand_shape %c [[0, 1]] output_shape [%m, %n] {target}
      : tensor<?xf32> into tensor<?x?xf32>
  return %e : tensor<?x?xf32>
}
