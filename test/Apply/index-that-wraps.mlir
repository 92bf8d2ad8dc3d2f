// 4 * 2^62 wraps to 0, whose half is not 2 * 2^62.

// RUN: %rewrite %s | FileCheck %s

// CHECK: arith.muli
// CHECK: affine.delinearize_index
// shapes: -, 4611686018427387904
func.func @f(%table: tensor<8xf32>, %huge: index) -> f32 {
  %c4 = arith.constant 4 : index
  %zero = arith.muli %huge, %c4 : index
  %r = tensor.extract %table[%zero] : tensor<8xf32>
  return %r : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %t = transform.structured.match ops{["tensor.extract"]} in %root : (!transform.any_op) -> !transform.any_op
    %0:2 = transform.reshape.expand_dim %t dim = 0 sizes = [-1, 2]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
