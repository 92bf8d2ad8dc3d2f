// Rewritten: the result is 2x3x5; each output_shape value is matched to its own dimension even where
// the type is static.

// RUN: %rewrite %s %apply=fold_cast | FileCheck %s

// CHECK: %[[VIEW:.+]] = tensor.expand_shape %arg0{{.*}}output_shape [2, 3, 5]{{.*}}into tensor<2x3x5xf32>
// CHECK-NEXT: tensor.cast %[[VIEW]]

func.func @main(%a: tensor<6x5xf32>) -> tensor<2x?x?xf32> {
  %two = arith.constant 2 : index
  %three = arith.constant 3 : index
  %five = arith.constant 5 : index
  %d = tensor.cast %a : tensor<6x5xf32> to tensor<?x?xf32>
  %e = tensor.expand_shape %d [[0, 1], [2]] output_shape [%two, %three, %five] {target}
      : tensor<?x?xf32> into tensor<2x?x?xf32>
  return %e : tensor<2x?x?xf32>
}
