// Rewritten: the two reduced dimensions merge, and the op stays a reduce.

// RUN: %rewrite %s %apply=collapse_dims | FileCheck %s

// CHECK: linalg.reduce{{.*}}: tensor<2x15xf32>){{.*}}dimensions = [1]

func.func @main(%a: tensor<2x3x5xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.reduce ins(%a : tensor<2x3x5xf32>) outs(%init : tensor<2xf32>)
      dimensions = [1, 2] {target}
    (%x: f32, %o: f32) {
      %v = arith.addf %x, %o : f32
      linalg.yield %v : f32
    }
  return %r : tensor<2xf32>
}
