// Elements 10 to 13 lie in row 1, so the slice can be taken before the
// collapse.

// RUN: %rewrite %s %apply=fuse_by_expansion > %t
// RUN: FileCheck %s < %t

// CHECK: tensor.extract_slice %arg0[1, 2] [1, 4] [1, 1]

func.func @main(%a: tensor<3x8xf32>) -> tensor<4xf32> {
  %c = tensor.collapse_shape %a [[0, 1]] {target} : tensor<3x8xf32> into tensor<24xf32>
  %s = tensor.extract_slice %c[10] [4] [1] : tensor<24xf32> to tensor<4xf32>
  return %s : tensor<4xf32>
}
