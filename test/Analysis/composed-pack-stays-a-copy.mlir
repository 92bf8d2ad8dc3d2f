// As a view, the pack would show the write to its buffer.

// RUN: not reshape-opt %s %apply=compose 2>&1 | FileCheck %s
// CHECK: error: {{.*}}already the shortest

func.func @main(%buffer: memref<24xf32>, %x: tensor<24xf32>) -> tensor<4x3x2xf32> {
  %old = bufferization.to_tensor %buffer restrict : memref<24xf32> to tensor<24xf32>
  %empty = tensor.empty() : tensor<12x2xf32>
  %pack = linalg.pack %old inner_dims_pos = [0] inner_tiles = [2] into %empty : tensor<24xf32> -> tensor<12x2xf32>
  bufferization.materialize_in_destination %x in writable %buffer : (tensor<24xf32>, memref<24xf32>) -> ()
  %0 = tensor.expand_shape %pack [[0, 1], [2]] output_shape [4, 3, 2] {target} : tensor<12x2xf32> into tensor<4x3x2xf32>
  return %0 : tensor<4x3x2xf32>
}
