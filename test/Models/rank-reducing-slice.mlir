// Rewritten or refused: the result is still 1x1x5 with the same elements, although the slice drops
// unit dimensions on both sides.

// RUN: %rewrite %s %apply=fuse_by_expansion | FileCheck %s

// CHECK: tensor.extract_slice
// CHECK: return{{.*}}: tensor<1x1x5xf32>

func.func @main(%a: tensor<3x7x2xf32>) -> tensor<1x1x5xf32> {
  %s = tensor.extract_slice %a[2, 1, 1] [1, 5, 1] [1, 1, 1] : tensor<3x7x2xf32> to tensor<5xf32>
  %e = tensor.expand_shape %s [[0, 1, 2]] output_shape [1, 1, 5] {target}
      : tensor<5xf32> into tensor<1x1x5xf32>
  return %e : tensor<1x1x5xf32>
}
