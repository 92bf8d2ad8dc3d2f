// A loop of no trips reads nothing, so its lookup stays inside.
// RUN: reshape-run %s --script %scripts/cpu.mlir -o %t
// RUN: %lower %t | mlir-runner --entry-point-result=f32 | FileCheck %s
// CHECK: 2.000000e+00
!t = tensor<8x8xf32>
func.func @f(%table: !t, %start: !t, %trips: index, %row: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %trips step %c1 iter_args(%x = %start) -> !t {
    %v = tensor.extract %table[%row, %c0] : !t
    %s = tensor.splat %v : !t
    %m = arith.mulf %x, %s : !t
    scf.yield %m : !t
  }
  return %r : !t
}
func.func @main() -> f32 {
  %c0 = arith.constant 0 : index
  %none = arith.constant 1099511627776 : index
  %two = arith.constant dense<2.0> : !t
  %r = call @f(%two, %two, %c0, %none) : (!t, !t, index, index) -> !t
  %first = tensor.extract %r[%c0, %c0] : !t
  return %first : f32
}
