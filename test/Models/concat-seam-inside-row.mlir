// Refused: the seam of the concat falls inside a row of the expanded shape, so the pieces cannot be
// expanded separately.

// RUN: not reshape-opt %s %apply=fuse_by_expansion 2>&1 | FileCheck %s
// RUN: %unchanged %s %apply=fuse_by_expansion --verify-diagnostics=only-expected

// CHECK: error: {{.*}}is 4, which 5 does not provably divide
// CHECK: concat-seam-inside-row.mlir:{{.*}} note:

func.func @main(%a: tensor<4xf32>, %b: tensor<11xf32>) -> tensor<3x5xf32> {
  %j = tensor.concat dim(0) %a, %b : (tensor<4xf32>, tensor<11xf32>) -> tensor<15xf32>
  %e = tensor.expand_shape %j [[0, 1]] output_shape [3, 5] {target}
      : tensor<15xf32> into tensor<3x5xf32>
  return %e : tensor<3x5xf32>
}
