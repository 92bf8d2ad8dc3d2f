// RUN: %rewrite %s | FileCheck %s
// RUN: reshape-opt %s --transform-interpreter --mlir-print-op-on-diagnostic=false 2>&1 >/dev/null \
// RUN:   | FileCheck %s --check-prefix=HANDLES

!op = !transform.any_op
!count = !transform.param<i64>

// CHECK:      linalg.contract {{.*}}followed
// CHECK:      linalg.generic {{.*}}followed
// CHECK-NEXT: ^bb0
// CHECK-NEXT:   math.tanh
// CHECK-NEXT:   arith.negf
func.func @f(%a: tensor<4x2xf32>, %v: tensor<4xf32>, %c: tensor<2xf32>) -> tensor<2xf32> {
  %e = tensor.empty() : tensor<2x4xf32>
  %t = linalg.transpose ins(%a : tensor<4x2xf32>) outs(%e : tensor<2x4xf32>) permutation = [1, 0]
  %p = linalg.matvec ins(%t, %v : tensor<2x4xf32>, tensor<4xf32>) outs(%c : tensor<2xf32>) -> tensor<2xf32>
  %f = tensor.empty() : tensor<2xf32>
  %h = linalg.tanh ins(%p : tensor<2xf32>) outs(%f : tensor<2xf32>) -> tensor<2xf32>
  %r = linalg.negf ins(%h : tensor<2xf32>) outs(%f : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %consumers = transform.structured.match ops{["linalg.matvec", "linalg.negf"]} in %root : (!op) -> !op
    %producers = transform.structured.match ops{["linalg.transpose", "linalg.tanh"]} in %root : (!op) -> !op
    %absorbed = transform.reshape.absorb %root : (!op) -> !op
    %fused = transform.reshape.fuse_elementwise %root : (!op) -> !op
    transform.annotate %consumers "followed" : !op
    transform.match.operation_name %absorbed ["linalg.contract"] : !op
    transform.match.operation_name %fused ["linalg.generic"] : !op

    // HANDLES: remark: changed 2 : i64
    %changed = transform.merge_handles %absorbed, %fused : !op
    %0 = transform.num_associations %changed : (!op) -> !count
    transform.debug.emit_param_as_remark %0, "changed" : !count
    // HANDLES: remark: producers 0 : i64
    %1 = transform.num_associations %producers : (!op) -> !count
    transform.debug.emit_param_as_remark %1, "producers" : !count
    transform.yield
  }
}
