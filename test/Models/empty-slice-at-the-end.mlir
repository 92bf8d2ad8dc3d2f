// A slice that is empty at run time may start at the end.
// RUN: %rewrite %s | FileCheck %s
// CHECK: tensor.extract_slice %arg0[%c3{{.*}} to tensor<?x?xf32>
// shapes: 3x4, 0
func.func @f(%x: tensor<3x?xf32>, %rows: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c1 : tensor<3x?xf32>
  %k = tensor.collapse_shape %x [[0, 1]] : tensor<3x?xf32> into tensor<?xf32>
  %end = tensor.dim %k, %c0 : tensor<?xf32>
  %size = arith.muli %rows, %n overflow<nsw> : index
  %s = tensor.extract_slice %k[%end] [%size] [1] : tensor<?xf32> to tensor<?xf32>
  return %s : tensor<?xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %t = transform.structured.match ops{["tensor.collapse_shape"]} in %root : (!op) -> !op
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%unused: !op):
      %0:2 = transform.reshape.fuse_by_expansion %t : (!op) -> (!op, !op)
    }
    transform.yield
  }
}
