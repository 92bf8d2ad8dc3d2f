// cpu.mlir must not move a matmul down to its epilogue past a store to what it reads:
// it is of the old zeros.
// RUN: reshape-run %s --script %scripts/cpu.mlir -o %t
// RUN: %lower %t | mlir-runner --entry-point-result=f32 | FileCheck %s
// CHECK: -1.000000e+00
!t = tensor<16x16xf32>
ml_program.global private mutable @state(dense<0.0> : !t) : !t
func.func @f(%new: !t, %x: !t, %bias: !t) -> !t {
  %old = ml_program.global_load @state : !t
  %p = linalg.matmul ins(%x, %old : !t, !t) outs(%bias : !t) -> !t
  ml_program.global_store @state = %new : !t
  %e = tensor.empty() : !t
  %r = linalg.negf ins(%p : !t) outs(%e : !t) -> !t
  return %r : !t
}
func.func @main() -> f32 {
  %s0 = arith.constant 5.0 : f32
  %a0 = bufferization.alloc_tensor() : !t
  %v0 = linalg.fill ins(%s0 : f32) outs(%a0 : !t) -> !t
  %s1 = arith.constant 2.0 : f32
  %a1 = bufferization.alloc_tensor() : !t
  %v1 = linalg.fill ins(%s1 : f32) outs(%a1 : !t) -> !t
  %s2 = arith.constant 1.0 : f32
  %a2 = bufferization.alloc_tensor() : !t
  %v2 = linalg.fill ins(%s2 : f32) outs(%a2 : !t) -> !t
  %r = call @f(%v0, %v1, %v2) : (!t, !t, !t) -> !t
  %c0 = arith.constant 0 : index
  %first = tensor.extract %r[%c0, %c0] : !t
  return %first : f32
}
