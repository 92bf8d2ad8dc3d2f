// Rewritten or refused: every new tensor keeps the encoding, or the op refuses; the function result
// type is unchanged.

// RUN: not reshape-opt %s %apply=fuse_by_expansion 2>&1 | FileCheck %s
// RUN: %unchanged %s %apply=fuse_by_expansion --verify-diagnostics=only-expected

// CHECK: error: {{.*}}encoding
// CHECK: tagged-tensors-expansion.mlir:{{.*}} note:

func.func @main(%a: tensor<3x5xf32, "pinned">, %init: tensor<15xf32, "pinned">) -> tensor<15xf32, "pinned"> {
  %c = tensor.collapse_shape %a [[0, 1]] {target}
      : tensor<3x5xf32, "pinned"> into tensor<15xf32, "pinned">
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%c : tensor<15xf32, "pinned">)
      outs(%init : tensor<15xf32, "pinned">) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> tensor<15xf32, "pinned">
  return %r : tensor<15xf32, "pinned">
}
