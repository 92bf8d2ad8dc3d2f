// A matmul above a loop is computed once.
// RUN: reshape-run %s --script %scripts/cpu.mlir | FileCheck %s
// CHECK: arith.mulf
// CHECK: scf.for {{.*}} to %arg3
!t = tensor<256x256xf32>
func.func @f(%a: !t, %b: !t, %h: !t, %trips: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : !t
  %z = linalg.fill ins(%zero : f32) outs(%e : !t) -> !t
  %p = linalg.matmul ins(%a, %b : !t, !t) outs(%z : !t) -> !t
  %r = scf.for %i = %c0 to %trips step %c1 iter_args(%x = %h) -> !t {
    %s = linalg.add ins(%p, %x : !t, !t) outs(%e : !t) -> !t
    scf.yield %s : !t
  }
  return %r : !t
}
