// The tile is taken straight from the shared output. Through a cast,
// bufferization would copy it.

// RUN: %rewrite %s --reshape-coalesce > %t
// RUN: FileCheck %s < %t

// CHECK:     scf.forall {{.*}} shared_outs(%[[OUT:.*]] = %arg1)
// CHECK-NOT: tensor.cast
// CHECK:     tensor.extract_slice %[[OUT]]{{.*}} to tensor<?xf32>

// shapes: 3x5x1, 3x5x1
func.func @main(%x: tensor<3x?x1xf32>, %out: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = tensor.dim %x, %c1 : tensor<3x?x1xf32>
  %r = scf.forall (%i) in (3) shared_outs(%o = %out) -> tensor<?x?x?xf32> {
    %last = tensor.dim %o, %c2 : tensor<?x?x?xf32>
    %init = tensor.extract_slice %o[%i, 0, 0] [1, %n, %last] [1, 1, 1] : tensor<?x?x?xf32> to tensor<1x?x?xf32>
    %row = tensor.extract_slice %x[%i, 0, 0] [1, %n, 1] [1, 1, 1] : tensor<3x?x1xf32> to tensor<1x?x1xf32>
    %e = linalg.exp ins(%row : tensor<1x?x1xf32>) outs(%init : tensor<1x?x?xf32>) -> tensor<1x?x?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %e into %o[%i, 0, 0] [1, %n, %last] [1, 1, 1] : tensor<1x?x?xf32> into tensor<?x?x?xf32>
    }
  }
  return %r : tensor<?x?x?xf32>
}
