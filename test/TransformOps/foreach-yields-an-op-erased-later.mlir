// foreach keeps what it has yielded in no handle. The sanitizers would see a use after free.
// RUN: %rewrite %s | FileCheck %s --implicit-check-not=retired
// CHECK-COUNT-3: arith.negf {{.*}} : tensor<6xf32>
func.func @f(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %a = arith.negf %x : tensor<2x3xf32>
  %b = arith.negf %a : tensor<2x3xf32>
  %c = arith.negf %b : tensor<2x3xf32>
  return %c : tensor<2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["arith.negf"]} in %root : (!transform.any_op) -> !transform.any_op
    %reshapes = transform.foreach %ops : !transform.any_op -> !transform.any_op {
    ^bb0(%op: !transform.any_op):
      %new, %views = transform.reshape.collapse_dims %op : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.yield %views : !transform.any_op
    }
    transform.debug.emit_remark_at %reshapes, "new reshape" : !transform.any_op
    transform.yield
  }
}
