// Two plans change the loop's type. The views that the first one made are dead
// after the second, and still valid while the walk goes on.
// RUN: reshape-opt %s --transform-interpreter | FileCheck %s

// CHECK:     scf.for {{.*}} -> (tensor<2x2x3xf32>)
// CHECK-NOT: _shape
// CHECK:     scf.yield
func.func @f(%x: tensor<4x3xf32>, %y: tensor<2x2x3xf32>) -> (tensor<4x3xf32>, tensor<2x2x3xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%state = %x) -> tensor<4x3xf32> {
    %e = tensor.expand_shape %state [[0, 1, 2], [3]] output_shape [1, 2, 2, 3] {tag = 0}
        : tensor<4x3xf32> into tensor<1x2x2x3xf32>
    %tile = tensor.extract_slice %e[0, 0, 0, %i] [1, 2, 2, 1] [1, 1, 1, 1] : tensor<1x2x2x3xf32> to tensor<1x2x2x1xf32>
    %next = tensor.insert_slice %tile into %e[0, 0, 0, %i] [1, 2, 2, 1] [1, 1, 1, 1]
        : tensor<1x2x2x1xf32> into tensor<1x2x2x3xf32>
    %k = tensor.collapse_shape %next [[0, 1, 2], [3]] {tag = 1} : tensor<1x2x2x3xf32> into tensor<4x3xf32>
    scf.yield %k : tensor<4x3xf32>
  }
  %split = tensor.expand_shape %r [[0, 1], [2]] output_shape [2, 2, 3] {tag = 2} : tensor<4x3xf32> into tensor<2x2x3xf32>
  %copy = linalg.copy ins(%split : tensor<2x2x3xf32>) outs(%y : tensor<2x2x3xf32>) -> tensor<2x2x3xf32>
  return %r, %copy : tensor<4x3xf32>, tensor<2x2x3xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @loop(%op: !op {transform.readonly}) -> !op {
    transform.match.operation_name %op ["scf.for"] : !op
    transform.yield %op : !op
  }
  transform.named_sequence @simplify(%op: !op {transform.readonly}) {
    %function = transform.get_parent_op %op {isolated_from_above} : (!op) -> !op
    %left = transform.reshape.propagate %op : (!op) -> !op
    transform.verify %function : !op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    %same = transform.foreach_match in %root @loop -> @simplify : (!op) -> !op
    transform.yield
  }
}
