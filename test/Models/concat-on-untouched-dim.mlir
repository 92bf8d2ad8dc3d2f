// Rewritten: the expansion moves above the concat, because it does not split the concatenated
// dimension.

// RUN: %rewrite %s %apply=fuse_by_expansion | FileCheck %s

// CHECK: tensor.concat dim(2){{.*}}(tensor<2x3x2xf32>, tensor<2x3x3xf32>) -> tensor<2x3x5xf32>
// CHECK-NEXT: return

func.func @main(%a: tensor<6x2xf32>, %b: tensor<6x3xf32>) -> tensor<2x3x5xf32> {
  %j = tensor.concat dim(1) %a, %b : (tensor<6x2xf32>, tensor<6x3xf32>) -> tensor<6x5xf32>
  %e = tensor.expand_shape %j [[0, 1], [2]] output_shape [2, 3, 5] {target}
      : tensor<6x5xf32> into tensor<2x3x5xf32>
  return %e : tensor<2x3x5xf32>
}
