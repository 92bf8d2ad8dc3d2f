// RUN: reshape-opt %s %apply=make_lowerable -o %t
// RUN: FileCheck %s < %t \
// RUN:   '--implicit-check-not={{linalg.(softmax|pack|unpack)|tensor.(pad|concat)}}'
// RUN: reshape-check %s %t --bufferize
// RUN: %lower %t | mlir-translate --mlir-to-llvmir -o /dev/null

!t = tensor<8xf32>
ml_program.global private mutable @state(dense<0.5> : !t) : !t

// CHECK-LABEL: @softmax_of_mixed_shapes
// CHECK:         math.exp
// shapes: 4x10, 4x10
func.func @softmax_of_mixed_shapes(%x: tensor<?x10xf32>, %init: tensor<4x?xf32>) -> tensor<4x?xf32> {
  %r = linalg.softmax dimension(1) ins(%x : tensor<?x10xf32>) outs(%init : tensor<4x?xf32>) -> tensor<4x?xf32>
  return %r : tensor<4x?xf32>
}

// CHECK-LABEL: @padded_and_permuted
// CHECK:         tensor.insert_slice
// CHECK:         linalg.generic
func.func @padded_and_permuted(%x: tensor<7x5xi32>, %v: i32, %init: tensor<3x2x2x4xi32>) -> tensor<3x2x2x4xi32> {
  %r = linalg.pack %x padding_value(%v : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 4]
      into %init : tensor<7x5xi32> -> tensor<3x2x2x4xi32>
  return %r : tensor<3x2x2x4xi32>
}

// CHECK-LABEL: @dynamic_tiles
// CHECK:         linalg.generic
// CHECK:         tensor.extract_slice
// shapes: 2x3x4, 4, 7x3
func.func @dynamic_tiles(%x: tensor<?x3x?xf32>, %tile: index, %init: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %r = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [%tile] into %init : tensor<?x3x?xf32> -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

// CHECK-LABEL: @pieces
// CHECK-COUNT-3: tensor.insert_slice
// shapes: 3, -, -
func.func @pieces(%x: tensor<?xf32>, %y: !t, %v: f32) -> tensor<?xf32> {
  %padded = tensor.pad %x low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  %r = tensor.concat dim(0) %padded, %y : (tensor<?xf32>, !t) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @two_dynamic_dims
// CHECK-NOT:     tensor.expand_shape
// CHECK:         tensor.reshape
// shapes: 6, 2, 3
func.func @two_dynamic_dims(%x: tensor<?xf32>, %rows: index, %columns: index) -> tensor<?x?xf32> {
  %r = tensor.expand_shape %x [[0, 1]] output_shape [%rows, %columns] : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: @old_state_read_late
// CHECK:         %[[OLD:.*]] = ml_program.global_load
// CHECK-NEXT:    alloc_tensor() copy(%[[OLD]])
// CHECK-NOT:     alloc_tensor
func.func @old_state_read_late(%x: !t) -> !t {
  %old = ml_program.global_load @state : !t
  %new = math.sin %x : !t
  ml_program.global_store @state = %new : !t
  %r = arith.addf %old, %x : !t
  return %r : !t
}

// CHECK-LABEL: @new_state_read_late
// CHECK:         %[[COPY:.*]] = bufferization.alloc_tensor() copy
// CHECK-NEXT:    global_store @state = %[[COPY]]
func.func @new_state_read_late(%x: !t) -> (!t, !t) {
  %new = math.sin %x : !t
  ml_program.global_store @state = %new : !t
  %r = math.exp %new : !t
  %now = ml_program.global_load @state : !t
  %s = math.cos %now : !t
  return %r, %s : !t, !t
}

// CHECK-LABEL: @needs_no_copy
// CHECK-NOT:     alloc_tensor
func.func @needs_no_copy() -> !t {
  %old = ml_program.global_load @state : !t
  %new = math.sin %old : !t
  ml_program.global_store @state = %new : !t
  %now = ml_program.global_load @state : !t
  %r = math.cos %now : !t
  return %r : !t
}
