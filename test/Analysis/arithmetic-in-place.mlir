// An arith op on tensors has a destination too: lowering gives it the first
// operand with the type of its result.
// RUN: reshape-opt %s --reshape-fuse -o %t
// RUN: reshape-check %s %t
// RUN: reshape-opt %t --convert-elementwise-to-linalg --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map allow-return-allocs-from-loops" | FileCheck %s
// RUN: reshape-opt %s --reshape-propagate --convert-elementwise-to-linalg --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map allow-return-allocs-from-loops" | FileCheck %s

// The buffer that the negf writes is the one that the loop yields.
// CHECK-LABEL: func @passes_on_a_destination(
// CHECK:     scf.for
// CHECK-NOT:   memref.copy
// CHECK:       scf.yield
func.func @passes_on_a_destination(%x: tensor<3x4xf32>, %init: tensor<3x4xf32>, %start: tensor<6x2xf32>)
    -> (tensor<3x4xf32>, tensor<6x2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%carried = %start) -> tensor<6x2xf32> {
    %y = linalg.negf ins(%x : tensor<3x4xf32>) outs(%init : tensor<3x4xf32>) -> tensor<3x4xf32>
    %flat = tensor.collapse_shape %y [[0, 1]] : tensor<3x4xf32> into tensor<12xf32>
    %pairs = tensor.expand_shape %flat [[0, 1]] output_shape [6, 2] : tensor<12xf32> into tensor<6x2xf32>
    %next = arith.subf %pairs, %carried : tensor<6x2xf32>
    scf.yield %next : tensor<6x2xf32>
  }
  return %init, %r : tensor<3x4xf32>, tensor<6x2xf32>
}

// Merged with the exp, the subf still updates the carried tensor.
// CHECK-LABEL: func @updates_what_is_carried(
// CHECK:     scf.while
// CHECK-NOT:   memref.copy
// CHECK:       scf.yield
// shapes: 5, 5
func.func @updates_what_is_carried(%x: tensor<?xf32>, %start: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r:2 = scf.while (%carried = %start, %i = %c0) : (tensor<?xf32>, index) -> (tensor<?xf32>, index) {
    %goes_on = arith.cmpi slt, %i, %c3 : index
    scf.condition(%goes_on) %carried, %i : tensor<?xf32>, index
  } do {
  ^bb0(%carried: tensor<?xf32>, %i: index):
    %n = tensor.dim %carried, %c0 : tensor<?xf32>
    %empty = tensor.empty(%n) : tensor<?xf32>
    %step = linalg.exp ins(%x : tensor<?xf32>) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
    %next = arith.subf %carried, %step : tensor<?xf32>
    %j = arith.addi %i, %c1 : index
    scf.yield %next, %j : tensor<?xf32>, index
  }
  return %r#0 : tensor<?xf32>
}
