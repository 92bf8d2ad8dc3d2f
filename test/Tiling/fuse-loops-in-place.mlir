// A carried tensor is still updated where it is.
// RUN: %rewrite %s %apply=fuse_loops > %t
// RUN: FileCheck %s < %t
// RUN: reshape-check %s %t --bufferize
// RUN: reshape-opt %t --convert-elementwise-to-linalg --one-shot-bufferize=bufferize-function-boundaries \
// RUN:   --cse --canonicalize | not grep memref.copy

!t = tensor<12x16xf32>

// CHECK-LABEL: func.func @own_tile
// CHECK:       scf.for {{.*}} iter_args(%[[STATE:.*]] = %{{.*}})
// CHECK:         scf.forall {{.*}} shared_outs(%{{.*}} = %[[STATE]])
func.func @own_tile(%start: !t, %x: !t) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %end = scf.for %i = %c0 to %c3 step %c1 iter_args(%state = %start) -> !t {
    %empty = tensor.empty() : !t
    %t = linalg.tanh ins(%state : !t) outs(%empty : !t) -> !t
    %next = linalg.add ins(%t, %x : !t, !t) outs(%state : !t) -> !t
    scf.yield %next : !t
  }
  return %end : !t
}

// Each row of the product reads all of the state, so only columns are shared.
// CHECK-LABEL: func.func @other_rows
// CHECK:       scf.forall
// CHECK:         linalg.matmul {{.*}} -> tensor<12x4xf32>
func.func @other_rows(%start: !t, %w: tensor<12x12xf32>) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  %end = scf.for %i = %c0 to %c3 step %c1 iter_args(%state = %start) -> !t {
    %empty = tensor.empty() : !t
    %init = linalg.fill ins(%zero : f32) outs(%empty : !t) -> !t
    %p = linalg.matmul ins(%w, %state : tensor<12x12xf32>, !t) outs(%init : !t) -> !t
    %next = linalg.tanh ins(%p : !t) outs(%state : !t) -> !t
    scf.yield %next : !t
  }
  return %end : !t
}
