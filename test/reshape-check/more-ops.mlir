// Each function of `forms.mlir` equals its namesake in `meanings.mlir`, which does without the op in
// question, and differs from it once that is spoiled.

// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: reshape-check forms.mlir meanings.mlir | FileCheck %s --check-prefix=SAME
// SAME-COUNT-9: : same: {{[1-9]}}

// RUN: sed -E 's|^.*// spoiled:||' meanings.mlir > spoiled.mlir
// RUN: %exits 1 reshape-check forms.mlir spoiled.mlir | FileCheck %s
// CHECK: @branch: different: result #0
// CHECK: @softmax: different: result #0
// CHECK: @complex: different: result #0 at [0] (imaginary part)
// CHECK: @small_float: different: result #0
// CHECK: @weights: different: result #0
// CHECK: @counter: different: the global @count at [] is 8 before and 14 after
// CHECK: @gather: different: result #0
// CHECK: @scatter: different: result #0
// CHECK: @affine_loop: different: result #0

//--- forms.mlir
func.func @branch(%x: tensor<6xf32>, %y: tensor<6xf32>) -> (tensor<6xf32>, tensor<6xf32>) {
  cf.br ^next(%x : tensor<6xf32>)
^next(%z: tensor<6xf32>):
  %r = linalg.copy ins(%y : tensor<6xf32>) outs(%z : tensor<6xf32>) -> tensor<6xf32>
  return %x, %r : tensor<6xf32>, tensor<6xf32>
}

// shapes: 4, -, -
func.func @softmax(%x: tensor<?xf32>, %o: tensor<4xf32>, %d: tensor<4x1xf32>) -> tensor<4x1xf32> {
  %r = linalg.softmax dimension(0) ins(%x : tensor<?xf32>) outs(%o : tensor<4xf32>) -> tensor<4xf32>
  %i = tensor.insert_slice %r into %d[0, 0] [4, 1] [1, 1] : tensor<4xf32> into tensor<4x1xf32>
  return %i : tensor<4x1xf32>
}

func.func @complex(%a: tensor<1xcomplex<f32>>, %b: tensor<1xcomplex<f32>>) -> tensor<1xcomplex<f32>> {
  %r = linalg.add ins(%a, %b : tensor<1xcomplex<f32>>, tensor<1xcomplex<f32>>)
      outs(%a : tensor<1xcomplex<f32>>) -> tensor<1xcomplex<f32>>
  return %r : tensor<1xcomplex<f32>>
}

func.func @small_float(%a: tensor<8xf8E4M3FN>) -> (tensor<2xf32>, tensor<8xf8E5M2>) {
  %x = arith.constant dense<[1.125, 3.0]> : tensor<2xf8E4M3FN>
  %square = arith.mulf %x, %x : tensor<2xf8E4M3FN>
  %r = arith.extf %square : tensor<2xf8E4M3FN> to tensor<2xf32>
  %wide = arith.extf %a : tensor<8xf8E4M3FN> to tensor<8xf16>
  %other = arith.truncf %wide : tensor<8xf16> to tensor<8xf8E5M2>
  return %r, %other : tensor<2xf32>, tensor<8xf8E5M2>
}

ml_program.global private @w(#ml_program.extern<tensor<4xf32>>) : tensor<4xf32>
func.func @weights() -> tensor<4xf32> {
  %w = ml_program.global_load_const @w : tensor<4xf32>
  return %w : tensor<4xf32>
}

ml_program.global private mutable @count(dense<7> : tensor<i32>) : tensor<i32>
func.func @counter() -> tensor<i32> {
  %old = ml_program.global_load @count : tensor<i32>
  %one = arith.constant dense<1> : tensor<i32>
  %new = arith.addi %old, %one : tensor<i32>
  ml_program.global_store @count = %new : tensor<i32>
  return %old : tensor<i32>
}

func.func @gather(%x: tensor<3x4xf32>) -> tensor<1x3xf32> {
  %where = arith.constant dense<2> : tensor<1x1xi32>
  %r = tensor.gather %x[%where] gather_dims([1]) : (tensor<3x4xf32>, tensor<1x1xi32>) -> tensor<1x3xf32>
  return %r : tensor<1x3xf32>
}

func.func @scatter(%row: tensor<1x1x4xf32>, %x: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %where = arith.constant dense<1> : tensor<1x1xindex>
  %r = tensor.scatter %row into %x[%where] scatter_dims([0]) unique
      : (tensor<1x1x4xf32>, tensor<3x4xf32>, tensor<1x1xindex>) -> tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}

func.func @affine_loop(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = affine.for %i = 0 to 2 iter_args(%sum = %x) -> tensor<4xf32> {
    %next = arith.addf %sum, %x : tensor<4xf32>
    affine.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}

//--- meanings.mlir
func.func @branch(%x: tensor<6xf32>, %y: tensor<6xf32>) -> (tensor<6xf32>, tensor<6xf32>) {
  return %x, %y : tensor<6xf32>, tensor<6xf32> // spoiled: return %y, %y : tensor<6xf32>, tensor<6xf32>
}

func.func @softmax(%x: tensor<4xf32>, %o: tensor<4xf32>, %d: tensor<4x1xf32>) -> tensor<4x1xf32> {
  %r = linalg.softmax dimension(0) ins(%x : tensor<4xf32>) outs(%o : tensor<4xf32>) -> tensor<4xf32>
  %i = tensor.expand_shape %r [[0, 1]] output_shape [4, 1] : tensor<4xf32> into tensor<4x1xf32>
  return %i : tensor<4x1xf32> // spoiled: return %d : tensor<4x1xf32>
}

func.func @complex(%a: tensor<1xcomplex<f32>>, %b: tensor<1xcomplex<f32>>) -> tensor<1xcomplex<f32>> {
  %c0 = arith.constant 0 : index
  %x = tensor.extract %a[%c0] : tensor<1xcomplex<f32>>
  %y = tensor.extract %b[%c0] : tensor<1xcomplex<f32>>
  %z = complex.add %x, %y : complex<f32>
  %mirrored = complex.conj %z : complex<f32>
  %r = tensor.splat %z : tensor<1xcomplex<f32>> // spoiled: %r = tensor.splat %mirrored : tensor<1xcomplex<f32>>
  return %r : tensor<1xcomplex<f32>>
}

func.func @small_float(%a: tensor<8xf8E4M3FN>) -> (tensor<2xf32>, tensor<8xf8E5M2>) {
  %r = arith.constant dense<[1.25, 9.0]> : tensor<2xf32> // spoiled: %r = arith.constant dense<[1.265625, 9.0]> : tensor<2xf32>
  %wide = arith.extf %a : tensor<8xf8E4M3FN> to tensor<8xf64>
  %other = arith.truncf %wide : tensor<8xf64> to tensor<8xf8E5M2>
  return %r, %other : tensor<2xf32>, tensor<8xf8E5M2>
}

memref.global @w : memref<4xf32>
memref.global @v : memref<4xf32>
func.func @weights() -> memref<4xf32> {
  %w = memref.get_global @w : memref<4xf32> // spoiled: %w = memref.get_global @v : memref<4xf32>
  return %w : memref<4xf32>
}

memref.global "private" @count : memref<i32> = dense<7>
func.func @counter() -> tensor<i32> {
  %count = memref.get_global @count : memref<i32>
  %old = memref.load %count[] : memref<i32>
  %one = arith.constant 1 : i32
  %new = arith.addi %old, %one : i32 // spoiled: %new = arith.addi %old, %old : i32
  memref.store %new, %count[] : memref<i32>
  %r = tensor.splat %old : tensor<i32>
  return %r : tensor<i32>
}

func.func @gather(%x: tensor<3x4xf32>) -> tensor<1x3xf32> {
  %where = arith.constant 2 : index // spoiled: %where = arith.constant 1 : index
  %column = tensor.extract_slice %x[0, %where] [3, 1] [1, 1] : tensor<3x4xf32> to tensor<3xf32>
  %r = tensor.expand_shape %column [[0, 1]] output_shape [1, 3] : tensor<3xf32> into tensor<1x3xf32>
  return %r : tensor<1x3xf32>
}

func.func @scatter(%row: tensor<1x1x4xf32>, %x: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %where = arith.constant 1 : index // spoiled: %where = arith.constant 2 : index
  %flat = tensor.collapse_shape %row [[0, 1, 2]] : tensor<1x1x4xf32> into tensor<4xf32>
  %r = tensor.insert_slice %flat into %x[%where, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}

func.func @affine_loop(%x: tensor<4xf32>) -> tensor<4xf32> {
  %twice = arith.addf %x, %x : tensor<4xf32>
  %thrice = arith.addf %twice, %x : tensor<4xf32>
  return %thrice : tensor<4xf32> // spoiled: return %twice : tensor<4xf32>
}
