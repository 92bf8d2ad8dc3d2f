// Every trip splits the carried value and merges it again, so the loop can
// carry the split shape.

// RUN: %rewrite %s --reshape-propagate > %t
// RUN: %idempotent %s --reshape-propagate
// RUN: %interior 0 %t
// RUN: reshape-opt %t --cse --canonicalize \
// RUN:     --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' \
// RUN:   | not grep -E "memref.(alloc|copy)"

func.func @main(%a: tensor<6x8xf32>, %w: tensor<4xf32>) -> tensor<6x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%s = %a) -> tensor<6x8xf32> {
    %e = tensor.expand_shape %s [[0], [1, 2]] output_shape [6, 2, 4] : tensor<6x8xf32> into tensor<6x2x4xf32>
    %n = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (k)>, affine_map<(i, j, k) -> (i, j, k)>],
        iterator_types = ["parallel", "parallel", "parallel"]} ins(%w : tensor<4xf32>) outs(%e : tensor<6x2x4xf32>) {
    ^bb0(%x: f32, %o: f32):
      %v = arith.mulf %x, %o : f32
      linalg.yield %v : f32
    } -> tensor<6x2x4xf32>
    %c = tensor.collapse_shape %n [[0], [1, 2]] : tensor<6x2x4xf32> into tensor<6x8xf32>
    scf.yield %c : tensor<6x8xf32>
  }
  return %r : tensor<6x8xf32>
}
