// Named elementwise ops and a map form one chain with no sharing; the rounding
// to f16 in its middle must survive.

// RUN: %rewrite %s %apply=fuse_elementwise | FileCheck %s

// CHECK: linalg.generic
// CHECK: arith.truncf
// CHECK: arith.extf
// CHECK-NOT: linalg.{{generic|map|elementwise}}

func.func @main(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %e = tensor.empty() : tensor<2x3xf32>
  %h = tensor.empty() : tensor<2x3xf16>
  %q = linalg.mul ins(%a, %b : tensor<2x3xf32>, tensor<2x3xf32>) outs(%e : tensor<2x3xf32>) -> tensor<2x3xf32>
  %narrow = linalg.map { arith.truncf } ins(%q : tensor<2x3xf32>) outs(%h : tensor<2x3xf16>)
  %wide = linalg.copy ins(%narrow : tensor<2x3xf16>) outs(%e : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = linalg.elementwise kind=#linalg.elementwise_kind<sub> ins(%a, %wide : tensor<2x3xf32>, tensor<2x3xf32>)
      outs(%e : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
