// Refused: the split holds only when the branch is taken, so the producer outside it keeps its shape.

// RUN: not reshape-opt %s %apply=fuse_by_expansion 2>&1 | FileCheck %s
// RUN: %unchanged %s %apply=fuse_by_expansion --verify-diagnostics=only-expected

// CHECK: error: {{.*}}outside that region
// CHECK: split-inside-untaken-branch.mlir:{{.*}} note:

// shapes: 6, 1, 0
func.func @main(%a: tensor<?xf32>, %rows: index, %taken: index) -> (tensor<?xf32>, f32) {
  %zero = arith.constant 0 : index
  %g = linalg.negf ins(%a : tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  %c = arith.cmpi ne, %taken, %zero : index
  %r = scf.if %c -> f32 {
    %e = tensor.expand_shape %g [[0, 1]] output_shape [%rows, 4] {target}
        : tensor<?xf32> into tensor<?x4xf32>
    %v = tensor.extract %e[%zero, %zero] : tensor<?x4xf32>
    scf.yield %v : f32
  } else {
    %v = arith.constant 1.0 : f32
    scf.yield %v : f32
  }
  return %g, %r : tensor<?xf32>, f32
}
