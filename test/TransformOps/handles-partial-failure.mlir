// A refusal leaves its own target alone. The other targets are still rewritten and returned.

// RUN: %rewrite %s | FileCheck %s

// CHECK-LABEL: func @before(
// CHECK: linalg.exp {rewritten, target}{{.*}}-> tensor<6xf32>
func.func @before(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.exp {target} ins(%a : tensor<2x3xf32>) outs(%r_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @refused(
// CHECK-NEXT: tensor.empty
// CHECK-NEXT: linalg.transpose ins(%arg0 :{{.*}}{target}
// CHECK-NEXT: return
func.func @refused(%a: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %r_init = tensor.empty() : tensor<3x2xf32>
  %r = linalg.transpose ins(%a : tensor<2x3xf32>) outs(%r_init : tensor<3x2xf32>) permutation = [1, 0] {target}
  return %r : tensor<3x2xf32>
}

// CHECK-LABEL: func @after(
// CHECK: linalg.exp {rewritten, target}{{.*}}-> tensor<6xf32>
func.func @after(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.exp {target} ins(%a : tensor<2x3xf32>) outs(%r_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%module: !transform.any_op):
      %target = transform.structured.match attributes {target} in %root
          : (!transform.any_op) -> !transform.any_op
      %ops, %new = transform.reshape.collapse_dims %target groups = [[0, 1]]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.annotate %ops "rewritten" : !transform.any_op
    }
    transform.yield
  }
}
