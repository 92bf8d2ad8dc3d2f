// The user casts back to the static type, so no cast may be left: the output is
// to need no canonicalizer.

// RUN: %rewrite %s %apply=fold_cast > %t
// RUN: FileCheck %s < %t

// CHECK-NOT: tensor.cast

func.func @main(%a: tensor<4x6xf32>) -> tensor<24xf32> {
  %d = tensor.cast %a : tensor<4x6xf32> to tensor<?x?xf32>
  %c = tensor.collapse_shape %d [[0, 1]] {target} : tensor<?x?xf32> into tensor<?xf32>
  %s = tensor.cast %c : tensor<?xf32> to tensor<24xf32>
  return %s : tensor<24xf32>
}
