// Refused: a 0-d tensor has no dimension to pad; the pad must not vanish.

// RUN: not reshape-opt %s %apply=fuse_by_collapsing 2>&1 | FileCheck %s
// RUN: %unchanged %s %apply=fuse_by_collapsing --verify-diagnostics=only-expected

// CHECK: error: {{.*}}unit dims
// CHECK: pad-of-expanded-scalar.mlir:{{.*}} note:

func.func @main(%a: tensor<f32>) -> tensor<3xf32> {
  %zero = arith.constant 0.0 : f32
  %x = tensor.expand_shape %a [] output_shape [1] {target} : tensor<f32> into tensor<1xf32>
  %r = tensor.pad %x low[0] high[2] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<1xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}
