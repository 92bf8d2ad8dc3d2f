// A rewrite changes what can be proved of sizes, so one plan is not always the
// last. The exp has 6 * %rows elements, which no dim of the transpose provably
// divides. Once it reads the flat tensor, its size is %n * %m, and it can split.

// RUN: %rewrite %s --reshape-propagate | FileCheck %s
// RUN: %idempotent %s --reshape-propagate
// RUN: reshape-opt %s --transform-interpreter --verify-diagnostics -o /dev/null

// CHECK: %[[TRANSPOSED:.*]] = linalg.transpose
// CHECK: math.exp %[[TRANSPOSED]] : tensor<?x?xf32>
// shapes: 3x4, 4x3
func.func @main(%x: tensor<?x?xf32>, %init: tensor<?x?xf32>) -> tensor<?x6xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %n = tensor.dim %x, %c0 : tensor<?x?xf32>
  %m = tensor.dim %x, %c1 : tensor<?x?xf32>
  %size = arith.muli %n, %m : index
  %rows = arith.divui %size, %c6 : index
  %t = linalg.transpose ins(%x : tensor<?x?xf32>) outs(%init : tensor<?x?xf32>) permutation = [1, 0]
  // expected-remark @below {{goes}}
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  // expected-remark @below {{goes}}
  %grid = tensor.expand_shape %flat [[0, 1]] output_shape [%rows, 6] : tensor<?xf32> into tensor<?x6xf32>
  %exp = math.exp %grid : tensor<?x6xf32>
  return %exp : tensor<?x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.reshape.explain %root : (!transform.any_op) -> ()
    transform.yield
  }
}
