// A read that has moved below a store is the same on tensors, but not in buffers.

// RUN: split-file %s %t
// RUN: reshape-check %t/above.mlir %t/below.mlir | FileCheck %s --check-prefix=SAME
// RUN: reshape-check %t/above.mlir %t/above.mlir --bufferize | FileCheck %s --check-prefix=SAME
// RUN: %exits 1 reshape-check %t/above.mlir %t/below.mlir --bufferize | FileCheck %s

// SAME:  @step: same
// CHECK: @step: different

//--- above.mlir
!t = tensor<4xf32>
ml_program.global private mutable @state(dense<0.5> : !t) : !t
func.func @step(%x: !t) -> !t {
  %old = ml_program.global_load @state : !t
  %r = math.exp %old : !t
  %new = math.sin %x : !t
  ml_program.global_store @state = %new : !t
  return %r : !t
}

//--- below.mlir
!t = tensor<4xf32>
ml_program.global private mutable @state(dense<0.5> : !t) : !t
func.func @step(%x: !t) -> !t {
  %old = ml_program.global_load @state : !t
  %new = math.sin %x : !t
  ml_program.global_store @state = %new : !t
  %r = math.exp %old : !t
  return %r : !t
}
