// Each function of after.mlir has one fault that the verifier accepts.

// RUN: split-file %s %t
// RUN: %exits 1 reshape-check %t/before.mlir %t/after.mlir | FileCheck %s

// CHECK: @swapped_index: different: result #0 at [0, 1] is 1 before and 0 after
// CHECK: @wrong_reassociation: different: result #0 has the shape 6x4 before and 2x12 after
// CHECK: @reordered_sum: different: result #0 at [] is {{.*}} (0x{{.*}}) before and {{.*}} (0x{{.*}}) after
// CHECK: @dropped_fill: different: result #0 at [0] is {{.*}} before and {{-?}}nan (0xffffffff) after
// CHECK: @wrong_shape: different: result #0 has the shape 2x3 before and 3x2 after
// CHECK: @sign_of_zero: different: result #0 at [] is 0 (0x00000000) before and -0 (0x80000000) after
// CHECK: @written_argument: different: argument #1 at [0] is
// CHECK: @lost_result: different: there are 2 results before and 1 after

// A tolerance accepts the other order of the sum, and nothing else.
// RUN: reshape-check %t/before.mlir %t/after.mlir --entry reordered_sum --rtol 1e-3
// RUN: %exits 1 reshape-check %t/before.mlir %t/after.mlir --entry dropped_fill --rtol 1e-3

// The seed decides the data, and nothing else does.
// RUN: not reshape-check %t/before.mlir %t/after.mlir --seed 1 > %t/first
// RUN: not reshape-check %t/before.mlir %t/after.mlir --seed 1 > %t/again
// RUN: not reshape-check %t/before.mlir %t/after.mlir --seed 2 > %t/other
// RUN: cmp %t/first %t/again
// RUN: not cmp %t/first %t/other

//--- before.mlir
func.func @swapped_index(%init: tensor<3x3xindex>) -> tensor<3x3xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%init : tensor<3x3xindex>) {
  ^bb0(%o: index):
    %i = linalg.index 1 : index
    linalg.yield %i : index
  } -> tensor<3x3xindex>
  return %r : tensor<3x3xindex>
}

// shapes: 2x3x4
func.func @wrong_reassociation(%a: tensor<?x?x?xf32>) -> tensor<?x?xf32> {
  %r = tensor.collapse_shape %a [[0, 1], [2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @reordered_sum(%a: tensor<3x4xf32>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.reduce { arith.addf } ins(%a : tensor<3x4xf32>) outs(%init : tensor<f32>) dimensions = [0, 1]
  return %r : tensor<f32>
}

func.func @dropped_fill(%a: tensor<2x3xf32>, %x: tensor<3xf32>) -> tensor<2xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<2xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  %r = linalg.matvec ins(%a, %x : tensor<2x3xf32>, tensor<3xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// shapes: 6, 2, 3
func.func @wrong_shape(%a: tensor<?xf32>, %m: index, %n: index) -> tensor<?x?xf32> {
  %r = tensor.expand_shape %a [[0, 1]] output_shape [%m, %n] : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @sign_of_zero() -> f32 {
  %r = arith.constant 0.0 : f32
  return %r : f32
}

func.func @written_argument(%a: memref<4xf32>, %b: memref<4xf32>) {
  memref.copy %a, %b : memref<4xf32> to memref<4xf32>
  return
}

func.func @lost_result(%a: f32) -> (f32, f32) {
  return %a, %a : f32, f32
}

//--- after.mlir
func.func @swapped_index(%init: tensor<3x3xindex>) -> tensor<3x3xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%init : tensor<3x3xindex>) {
  ^bb0(%o: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<3x3xindex>
  return %r : tensor<3x3xindex>
}

func.func @wrong_reassociation(%a: tensor<?x?x?xf32>) -> tensor<?x?xf32> {
  %r = tensor.collapse_shape %a [[0], [1, 2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @reordered_sum(%a: tensor<3x4xf32>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(j, i) -> (i, j)>, affine_map<(j, i) -> ()>],
                       iterator_types = ["reduction", "reduction"]}
      ins(%a : tensor<3x4xf32>) outs(%init : tensor<f32>) {
  ^bb0(%x: f32, %sum: f32):
    %next = arith.addf %sum, %x : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}

func.func @dropped_fill(%a: tensor<2x3xf32>, %x: tensor<3xf32>) -> tensor<2xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  %r = linalg.matvec ins(%a, %x : tensor<2x3xf32>, tensor<3xf32>) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

func.func @wrong_shape(%a: tensor<?xf32>, %m: index, %n: index) -> tensor<?x?xf32> {
  %r = tensor.expand_shape %a [[0, 1]] output_shape [%n, %m] : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

func.func @sign_of_zero() -> f32 {
  %r = arith.constant -0.0 : f32
  return %r : f32
}

func.func @written_argument(%a: memref<4xf32>, %b: memref<4xf32>) {
  return
}

func.func @lost_result(%a: f32) -> f32 {
  return %a : f32
}
