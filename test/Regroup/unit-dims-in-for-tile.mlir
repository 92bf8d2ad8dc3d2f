// The slice and the insert can both drop the unit dim; afterwards one-shot
// bufferization must still need no buffer and no copy.

// RUN: %rewrite %s --reshape-coalesce > %t
// RUN: %idempotent %s --reshape-coalesce
// RUN: %interior 0 %t
// RUN: FileCheck %s < %t
// RUN: reshape-opt %t --one-shot-bufferize=bufferize-function-boundaries --cse --canonicalize \
// RUN:   | not grep -E "memref.(alloc|copy)"

// CHECK: linalg.negf {{.*}} -> tensor<5xf32>

func.func @main(%a: tensor<3x5xf32>, %out: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%o = %out) -> tensor<3x5xf32> {
    %s = tensor.extract_slice %a[%i, 0] [1, 5] [1, 1] : tensor<3x5xf32> to tensor<1x5xf32>
    %d = tensor.extract_slice %o[%i, 0] [1, 5] [1, 1] : tensor<3x5xf32> to tensor<1x5xf32>
    %n = linalg.negf ins(%s : tensor<1x5xf32>) outs(%d : tensor<1x5xf32>) -> tensor<1x5xf32>
    %w = tensor.insert_slice %n into %o[%i, 0] [1, 5] [1, 1] : tensor<1x5xf32> into tensor<3x5xf32>
    scf.yield %w : tensor<3x5xf32>
  }
  return %r : tensor<3x5xf32>
}
