// Two ops that MLIR would fold to other bits stay in two bodies.

// RUN: reshape-opt %s --reshape-fuse --canonicalize -o %t
// RUN: FileCheck %s < %t
// RUN: reshape-check %s %t

#id = affine_map<(i) -> (i)>
#unary = {indexing_maps = [#id, #id], iterator_types = ["parallel"]}

// CHECK-LABEL: @rounds_twice
// CHECK:         arith.sitofp
// CHECK-NEXT:    linalg.yield
func.func @rounds_twice(%x: tensor<8xi32>, %e0: tensor<8xf32>, %e1: tensor<8xbf16>) -> tensor<8xbf16> {
  %0 = linalg.generic #unary ins(%x : tensor<8xi32>) outs(%e0 : tensor<8xf32>) {
  ^bb0(%in: i32, %out: f32):
    %v = arith.sitofp %in : i32 to f32
    linalg.yield %v : f32
  } -> tensor<8xf32>
  %1 = linalg.generic #unary ins(%0 : tensor<8xf32>) outs(%e1 : tensor<8xbf16>) {
  ^bb0(%in: f32, %out: bf16):
    %v = arith.truncf %in : f32 to bf16
    linalg.yield %v : bf16
  } -> tensor<8xbf16>
  return %1 : tensor<8xbf16>
}

// CHECK-LABEL: @wraps_around
// CHECK:         arith.index_cast
// CHECK-NEXT:    linalg.yield
func.func @wraps_around(%x: tensor<8xindex>, %e0: tensor<8xi8>, %e1: tensor<8xindex>) -> tensor<8xindex> {
  %0 = linalg.generic #unary ins(%x : tensor<8xindex>) outs(%e0 : tensor<8xi8>) {
  ^bb0(%in: index, %out: i8):
    %v = arith.index_cast %in : index to i8
    linalg.yield %v : i8
  } -> tensor<8xi8>
  %1 = linalg.generic #unary ins(%0 : tensor<8xi8>) outs(%e1 : tensor<8xindex>) {
  ^bb0(%in: i8, %out: index):
    %v = arith.index_cast %in : i8 to index
    linalg.yield %v : index
  } -> tensor<8xindex>
  return %1 : tensor<8xindex>
}

// CHECK-LABEL: @log_of_exp
// CHECK:         complex.exp
// CHECK-NEXT:    linalg.yield
func.func @log_of_exp(%x: tensor<8xcomplex<f32>>, %e0: tensor<8xcomplex<f32>>, %e1: tensor<8xcomplex<f32>>) -> tensor<8xcomplex<f32>> {
  %0 = linalg.generic #unary ins(%x : tensor<8xcomplex<f32>>) outs(%e0 : tensor<8xcomplex<f32>>) {
  ^bb0(%in: complex<f32>, %out: complex<f32>):
    %v = complex.exp %in : complex<f32>
    linalg.yield %v : complex<f32>
  } -> tensor<8xcomplex<f32>>
  %1 = linalg.generic #unary ins(%0 : tensor<8xcomplex<f32>>) outs(%e1 : tensor<8xcomplex<f32>>) {
  ^bb0(%in: complex<f32>, %out: complex<f32>):
    %v = complex.log %in : complex<f32>
    linalg.yield %v : complex<f32>
  } -> tensor<8xcomplex<f32>>
  return %1 : tensor<8xcomplex<f32>>
}

// CHECK-LABEL: @log_of_negation
// CHECK:         complex.neg
// CHECK-NEXT:    complex.log
func.func @log_of_negation(%x: tensor<8xcomplex<f32>>, %e0: tensor<8xcomplex<f32>>, %e1: tensor<8xcomplex<f32>>) -> tensor<8xcomplex<f32>> {
  %0 = linalg.generic #unary ins(%x : tensor<8xcomplex<f32>>) outs(%e0 : tensor<8xcomplex<f32>>) {
  ^bb0(%in: complex<f32>, %out: complex<f32>):
    %v = complex.neg %in : complex<f32>
    linalg.yield %v : complex<f32>
  } -> tensor<8xcomplex<f32>>
  %1 = linalg.generic #unary ins(%0 : tensor<8xcomplex<f32>>) outs(%e1 : tensor<8xcomplex<f32>>) {
  ^bb0(%in: complex<f32>, %out: complex<f32>):
    %v = complex.log %in : complex<f32>
    linalg.yield %v : complex<f32>
  } -> tensor<8xcomplex<f32>>
  return %1 : tensor<8xcomplex<f32>>
}

// With its reshape gone, the op would add and subtract one value.
// CHECK-LABEL: @one_tensor_in_two_shapes
// CHECK:         complex.add
// CHECK-NEXT:    complex.sub
!c = complex<f32>
func.func @one_tensor_in_two_shapes(%a: tensor<2x4x!c>, %b: tensor<2x4x!c>) -> tensor<2x4x!c> {
  %same = tensor.expand_shape %b [[0, 1], [2]] output_shape [1, 2, 4] : tensor<2x4x!c> into tensor<1x2x4x!c>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (0, i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%b, %same : tensor<2x4x!c>, tensor<1x2x4x!c>) outs(%a : tensor<2x4x!c>) {
  ^bb0(%x: !c, %y: !c, %out: !c):
    %sum = complex.add %out, %x : !c
    %rest = complex.sub %sum, %y : !c
    linalg.yield %rest : !c
  } -> tensor<2x4x!c>
  return %r : tensor<2x4x!c>
}
