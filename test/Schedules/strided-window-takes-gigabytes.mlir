// UNSUPPORTED: sanitizers
// A decimating filter over 4 MB must run in 1.5 GB.
// RUN: reshape-run %s --script %scripts/cpu.mlir -o %t
// RUN: %lower %t -o %t.llvm
// RUN: sh -c 'ulimit -v 1500000; mlir-runner -O2 --entry-point-result=f32 %t.llvm' | FileCheck %s
// CHECK: 1.024000e+03
!x = tensor<1x1049598x1xf32>
!w = tensor<1024x1x1xf32>
!y = tensor<1x524288x1xf32>
func.func @f(%x: !x, %w: !w, %init: !y) -> !y {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>} ins(%x, %w : !x, !w) outs(%init : !y) -> !y
  return %r : !y
}
func.func @main() -> f32 {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %x = tensor.splat %one : !x
  %w = tensor.splat %one : !w
  %y = tensor.splat %zero : !y
  %r = call @f(%x, %w, %y) : (!x, !w, !y) -> !y
  %c0 = arith.constant 0 : index
  %first = tensor.extract %r[%c0, %c0, %c0] : !y
  return %first : f32
}
