// A fused matmul that is also returned must be computed once, and yielded by the loop.
// RUN: reshape-opt %s --transform-interpreter -o %t
// RUN: reshape-check %s %t
// RUN: FileCheck %s < %t
// CHECK-NOT: linalg.matmul
// CHECK: scf.forall
// CHECK: linalg.matmul
// CHECK-NOT: linalg.matmul
func.func @main(%x: tensor<12x8xf32>, %w: tensor<8x16xf32>) -> (tensor<12x16xf32>, tensor<12x16xf32>) {
  %z_e = tensor.empty() : tensor<12x16xf32>
  %z_v = arith.constant 0.0 : f32
  %z = linalg.fill ins(%z_v : f32) outs(%z_e : tensor<12x16xf32>) -> tensor<12x16xf32>
  %p = linalg.matmul ins(%x, %w : tensor<12x8xf32>, tensor<8x16xf32>) outs(%z : tensor<12x16xf32>) -> tensor<12x16xf32>
  %y_e = tensor.empty() : tensor<12x16xf32>
  %y = linalg.tanh ins(%p : tensor<12x16xf32>) outs(%y_e : tensor<12x16xf32>) -> tensor<12x16xf32>
  return %y, %p : tensor<12x16xf32>, tensor<12x16xf32>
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
