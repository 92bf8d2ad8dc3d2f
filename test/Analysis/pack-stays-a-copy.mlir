// A pack that moves nothing is a reshape, but it copies. As a view of a global it
// would show the next store.

// RUN: reshape-opt %s --reshape-propagate -o %t
// RUN: FileCheck %s < %t
// RUN: reshape-check %s %t --bufferize

ml_program.global private mutable @state(dense<0.5> : tensor<3x8xf32>) : tensor<3x8xf32>

// CHECK-LABEL: @read_after_the_store
// CHECK:         linalg.pack
// CHECK:         global_store
func.func @read_after_the_store(%x: tensor<3x8xf32>, %w: tensor<8x2xf32>, %c: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %old = ml_program.global_load @state : tensor<3x8xf32>
  %empty = tensor.empty() : tensor<3x2x4xf32>
  %packed = linalg.pack %old inner_dims_pos = [1] inner_tiles = [4] into %empty : tensor<3x8xf32> -> tensor<3x2x4xf32>
  %rows = tensor.collapse_shape %packed [[0], [1, 2]] : tensor<3x2x4xf32> into tensor<3x8xf32>
  %new = math.sin %x : tensor<3x8xf32>
  ml_program.global_store @state = %new : tensor<3x8xf32>
  %r = linalg.matmul ins(%rows, %w : tensor<3x8xf32>, tensor<8x2xf32>) outs(%c : tensor<3x2xf32>) -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

// CHECK-LABEL: @read_before_the_store
// CHECK-NOT:     linalg.pack
func.func @read_before_the_store(%x: tensor<3x8xf32>, %w: tensor<8x2xf32>, %c: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %old = ml_program.global_load @state : tensor<3x8xf32>
  %empty = tensor.empty() : tensor<3x2x4xf32>
  %packed = linalg.pack %old inner_dims_pos = [1] inner_tiles = [4] into %empty : tensor<3x8xf32> -> tensor<3x2x4xf32>
  %rows = tensor.collapse_shape %packed [[0], [1, 2]] : tensor<3x2x4xf32> into tensor<3x8xf32>
  %r = linalg.matmul ins(%rows, %w : tensor<3x8xf32>, tensor<8x2xf32>) outs(%c : tensor<3x2xf32>) -> tensor<3x2xf32>
  %new = math.sin %x : tensor<3x8xf32>
  ml_program.global_store @state = %new : tensor<3x8xf32>
  return %r : tensor<3x2xf32>
}
