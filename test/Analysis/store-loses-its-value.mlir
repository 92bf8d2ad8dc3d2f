// The reader of a stored value stays above the store. Below it, MLIR would store an
// unwritten buffer.
// RUN: reshape-opt %s --reshape-fuse -o %t
// RUN: %lower %t | mlir-runner --entry-point-result=f32 | FileCheck %s
// CHECK: 5.000000e+00
!t = tensor<16x16xf32>
ml_program.global private mutable @state(dense<0.0> : !t) : !t
func.func @step(%new: !t, %x: !t) -> !t {
  %empty = tensor.empty() : !t
  %e = linalg.exp ins(%new : !t) outs(%empty : !t) -> !t
  ml_program.global_store @state = %new : !t
  %r = arith.addf %e, %x : !t
  return %r : !t
}
func.func @f(%new: !t, %x: !t) -> !t {
  %unused = call @step(%new, %x) : (!t, !t) -> !t
  %now = ml_program.global_load @state : !t
  return %now : !t
}
func.func @main() -> f32 {
  %s0 = arith.constant 5.0 : f32
  %a0 = bufferization.alloc_tensor() : !t
  %v0 = linalg.fill ins(%s0 : f32) outs(%a0 : !t) -> !t
  %s1 = arith.constant 2.0 : f32
  %a1 = bufferization.alloc_tensor() : !t
  %v1 = linalg.fill ins(%s1 : f32) outs(%a1 : !t) -> !t
  %r = call @f(%v0, %v1) : (!t, !t) -> !t
  %c0 = arith.constant 0 : index
  %first = tensor.extract %r[%c0, %c0] : !t
  return %first : f32
}
