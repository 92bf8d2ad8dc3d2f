// A producer whose two readers are both in the loop must be computed once, in the loop.
// RUN: reshape-opt %s --transform-interpreter -o %t
// RUN: reshape-check %s %t
// RUN: FileCheck %s < %t
// CHECK-NOT: linalg.tanh
// CHECK: scf.forall
// CHECK: linalg.tanh
// CHECK-NOT: linalg.tanh
func.func @main(%x: tensor<12x16xf32>) -> tensor<12x16xf32> {
  %t_e = tensor.empty() : tensor<12x16xf32>
  %t = linalg.tanh ins(%x : tensor<12x16xf32>) outs(%t_e : tensor<12x16xf32>) -> tensor<12x16xf32>
  %a_e = tensor.empty() : tensor<12x16xf32>
  %a = linalg.exp ins(%t : tensor<12x16xf32>) outs(%a_e : tensor<12x16xf32>) -> tensor<12x16xf32>
  %b_e = tensor.empty() : tensor<12x16xf32>
  %b = linalg.abs ins(%t : tensor<12x16xf32>) outs(%b_e : tensor<12x16xf32>) -> tensor<12x16xf32>
  %y_e = tensor.empty() : tensor<12x16xf32>
  %y = linalg.add ins(%a, %b : tensor<12x16xf32>, tensor<12x16xf32>) outs(%y_e : tensor<12x16xf32>) -> tensor<12x16xf32>
  return %y : tensor<12x16xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %return = transform.structured.match ops{["func.return"]} in %root : (!op) -> !op
    %last = transform.get_producer_of_operand %return[0] : (!op) -> !op
    %all = transform.structured.match interface{TilingInterface} in %root : (!op) -> !op
    %loop = transform.reshape.tile_and_fuse %last producers %all {parallel = 32} : (!op, !op) -> !op
    transform.yield
  }
}
