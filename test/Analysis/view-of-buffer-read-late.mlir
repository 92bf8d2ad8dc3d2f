// A select may give a to_tensor, so the reader of its result must stay above a write to
// that buffer: exp(0) + 2 is 3.
// RUN: reshape-opt %s --reshape-fuse -o %t
// RUN: %lower %t | mlir-runner --entry-point-result=f32 | FileCheck %s
// CHECK: 3.000000e+00
!t = tensor<16x16xf32>
!m = memref<16x16xf32>
memref.global "private" @state : !m = dense<0.0>
func.func @step(%x: !t, %resume: i1) -> !t {
  %m = memref.get_global @state : !m
  %old = bufferization.to_tensor %m restrict writable : !m to !t
  %start = arith.select %resume, %old, %x : !t
  %empty = tensor.empty() : !t
  %e = linalg.exp ins(%start : !t) outs(%empty : !t) -> !t
  %five = arith.constant 5.0 : f32
  linalg.fill ins(%five : f32) outs(%m : !m)
  %r = arith.addf %e, %x : !t
  return %r : !t
}
func.func @main() -> f32 {
  %s0 = arith.constant 2.0 : f32
  %a0 = bufferization.alloc_tensor() : !t
  %v0 = linalg.fill ins(%s0 : f32) outs(%a0 : !t) -> !t
  %yes = arith.constant true
  %r = call @step(%v0, %yes) : (!t, i1) -> !t
  %c0 = arith.constant 0 : index
  %first = tensor.extract %r[%c0, %c0] : !t
  return %first : f32
}
