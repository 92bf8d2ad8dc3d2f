// The input bufferizes with no buffer and no copy, and so must the output.
// RUN: reshape-opt %s --reshape-propagate --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --canonicalize --cse --canonicalize | not grep -E 'memref.(alloc|copy)'
// RUN: reshape-opt %s --reshape-propagate -o %t
// RUN: reshape-check %s %t
func.func @main(%w: tensor<4xf32>, %state: tensor<6x8xf32>) -> tensor<6x8xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %r = scf.for %i = %c0 to %c6 step %c2 iter_args(%o = %state) -> tensor<6x8xf32> {
    %d = tensor.extract_slice %o[%i, 0] [2, 8] [1, 1] : tensor<6x8xf32> to tensor<2x8xf32>
    %e = tensor.expand_shape %d [[0], [1, 2]] output_shape [2, 2, 4] : tensor<2x8xf32> into tensor<2x2x4xf32>
    %n = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (k)>, affine_map<(i, j, k) -> (i, j, k)>],
        iterator_types = ["parallel", "parallel", "parallel"]} ins(%w : tensor<4xf32>) outs(%e : tensor<2x2x4xf32>) {
    ^bb0(%x: f32, %y: f32):
      %v = arith.mulf %x, %y : f32
      linalg.yield %v : f32
    } -> tensor<2x2x4xf32>
    %c = tensor.collapse_shape %n [[0], [1, 2]] : tensor<2x2x4xf32> into tensor<2x8xf32>
    %u = tensor.insert_slice %c into %o[%i, 0] [2, 8] [1, 1] : tensor<2x8xf32> into tensor<6x8xf32>
    scf.yield %u : tensor<6x8xf32>
  }
  return %r : tensor<6x8xf32>
}
