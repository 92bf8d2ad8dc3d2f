// Each function verifies, and is undefined for the shapes that it gets.

// RUN: %exits 2 reshape-check %s %s 2>&1 | FileCheck %s

// CHECK: @expand: no verdict: BEFORE traps: tensor.expand_shape at {{.*}}guards.mlir:[[@LINE+3]]: dim 0 is 7, but its parts multiply to 6
// shapes: 7, 2
func.func @expand(%a: tensor<?xf32>, %n: index) -> tensor<?x3xf32> {
  %r = tensor.expand_shape %a [[0, 1]] output_shape [%n, 3] : tensor<?xf32> into tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

// CHECK: @expand_scalar: {{.*}} one element is expanded into 3
// shapes: -, 3
func.func @expand_scalar(%a: tensor<f32>, %n: index) -> tensor<?xf32> {
  %r = tensor.expand_shape %a [] output_shape [%n] : tensor<f32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK: @reshape: {{.*}} 6 elements are reshaped into 4
// shapes: 6, 2
func.func @reshape(%a: tensor<?xf32>, %n: i64) -> tensor<?x?xf32> {
  %shape = tensor.from_elements %n, %n : tensor<2xi64>
  %r = tensor.reshape %a(%shape) : (tensor<?xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK: @collapse_with_gaps: {{.*}} the merged dims are not contiguous: stride 0 is 8 instead of 5
// shapes: 2x5
func.func @collapse_with_gaps(%a: memref<?x5xf32, strided<[8, 1]>>) -> memref<?xf32, strided<[1]>> {
  %d = memref.cast %a : memref<?x5xf32, strided<[8, 1]>> to memref<?x5xf32, strided<[?, 1]>>
  %r = memref.collapse_shape %d [[0, 1]] : memref<?x5xf32, strided<[?, 1]>> into memref<?xf32, strided<[1]>>
  return %r : memref<?xf32, strided<[1]>>
}

// CHECK: @operands_disagree: {{.*}} linalg.negf {{.*}} loop 0 runs to 3, but to 4 in operand #1
// shapes: 3, 4
func.func @operands_disagree(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.negf ins(%a : tensor<?xf32>) outs(%b : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK: @window: {{.*}} operand #0 is accessed at 4 in a dim of 4
// shapes: 4, -, -
func.func @window(%x: tensor<?xf32>, %w: tensor<3xf32>, %o: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.conv_1d ins(%x, %w : tensor<?xf32>, tensor<3xf32>) outs(%o : tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK: @cast: {{.*}} dim 0 of the result is 3, but its type says 4
// shapes: 3
func.func @cast(%a: tensor<?xf32>) -> tensor<4xf32> {
  %r = tensor.cast %a : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK: @slice: {{.*}} the slice reaches 5 in dim 0, which is 5
// shapes: -, 3
func.func @slice(%a: tensor<5xf32>, %start: index) -> tensor<2xf32> {
  %r = tensor.extract_slice %a[%start] [2] [2] : tensor<5xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK: @insertion: {{.*}} 2 elements go into a slice of 3 in dim 1
// shapes: 2, -, 3
func.func @insertion(%a: tensor<?xf32>, %b: tensor<2x5xf32>, %n: index) -> tensor<2x5xf32> {
  %r = tensor.insert_slice %a into %b[0, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<2x5xf32>
  return %r : tensor<2x5xf32>
}

// CHECK: @concat: {{.*}} dim 0 is 3 in one operand and 2 in another
// shapes: 3x2, 2x2
func.func @concat(%a: tensor<?x2xf32>, %b: tensor<?x2xf32>) -> tensor<?x4xf32> {
  %r = tensor.concat dim(1) %a, %b : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// CHECK: @pack: {{.*}} dim 0 is 7, but its tiles cover 8
// shapes: 7, 2x4
func.func @pack(%a: tensor<?xf32>, %b: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<?xf32> -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// CHECK: @extract: {{.*}} index -1 is outside dim 0, which is 5
// shapes: -, -1
func.func @extract(%a: tensor<5xf32>, %i: index) -> f32 {
  %r = tensor.extract %a[%i] : tensor<5xf32>
  return %r : f32
}

// CHECK: @division: {{.*}} division by zero
// shapes: 6, 0
func.func @division(%a: index, %b: index) -> index {
  %r = arith.divsi %a, %b : index
  return %r : index
}

// CHECK: @double_free: {{.*}} the buffer is not allocated
func.func @double_free() {
  %m = memref.alloc() : memref<4xf32>
  memref.dealloc %m : memref<4xf32>
  memref.dealloc %m : memref<4xf32>
  return
}
