// Rewritten or refused: if the cast is absorbed, every tensor on the way keeps the encoding.

// RUN: %rewrite %s %apply=fold_cast | FileCheck %s

// CHECK-NOT: xf32>
// CHECK: return

func.func @main(%a: tensor<15xf32, "pinned">) -> tensor<?x5xf32, "pinned"> {
  %three = arith.constant 3 : index
  %d = tensor.cast %a : tensor<15xf32, "pinned"> to tensor<?xf32, "pinned">
  %e = tensor.expand_shape %d [[0, 1]] output_shape [%three, 5] {target}
      : tensor<?xf32, "pinned"> into tensor<?x5xf32, "pinned">
  return %e : tensor<?x5xf32, "pinned">
}
