// The slice passes the end, which only verifies while its source is dynamic.
// RUN: %rewrite %s | FileCheck %s
// CHECK: tensor.extract_slice {{.*}} [3, 1] : tensor<?x?xf32> to tensor<3x?xf32>
// shapes: 0, 1x1x2, -
!flat = tensor<1x1x?xf32>
func.func @f(%is_tall: i1, %x: !flat, %sum: tensor<f32>) -> (tensor<?x?xf32>, !flat) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %shares = linalg.softmax dimension(2) ins(%x : !flat) outs(%x : !flat) -> !flat
  %hidden = tensor.cast %shares : !flat to tensor<?x?x?xf32>
  %rows = tensor.collapse_shape %hidden [[0], [1, 2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
  %r = scf.if %is_tall -> tensor<?x?xf32> {
    %m = tensor.dim %rows, %c0 : tensor<?x?xf32>
    %n = tensor.dim %rows, %c1 : tensor<?x?xf32>
    %some = tensor.extract_slice %rows[0, 0] [3, %n] [3, 1] : tensor<?x?xf32> to tensor<3x?xf32>
    %total = linalg.reduce { arith.addf } ins(%some : tensor<3x?xf32>) outs(%sum : tensor<f32>) dimensions = [0, 1]
    %e = tensor.empty(%m, %n) : tensor<?x?xf32>
    %all = linalg.broadcast ins(%total : tensor<f32>) outs(%e : tensor<?x?xf32>) dimensions = [0, 1]
    scf.yield %all : tensor<?x?xf32>
  } else {
    scf.yield %rows : tensor<?x?xf32>
  }
  %negated = linalg.negf ins(%shares : !flat) outs(%x : !flat) -> !flat
  return %r, %negated : tensor<?x?xf32>, !flat
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %pinned = transform.structured.match ops{["linalg.softmax", "linalg.negf"]} in %root : (!op) -> !op
    %left = transform.reshape.propagate %root barriers %pinned : (!op, !op) -> !op
    transform.yield
  }
}
