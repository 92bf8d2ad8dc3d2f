// A reshape or a fill that changes in place looks the same from outside as one that is made again.

// RUN: %rewrite %s
// RUN: reshape-opt %s --transform-interpreter --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   | FileCheck %s

// CHECK-LABEL: func @same_kind(
// CHECK-NEXT: tensor.collapse_shape %arg0 {{\[}}[0, 1, 2]] {followed, last, result}{{.*}} loc("flat")
// CHECK-NEXT: return
func.func @same_kind(%a: tensor<2x3x4xf32>) -> tensor<24xf32> {
  %rows = tensor.collapse_shape %a [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %r = tensor.collapse_shape %rows [[0, 1]] {last} : tensor<6x4xf32> into tensor<24xf32> loc("flat")
  return %r : tensor<24xf32>
}

// CHECK-LABEL: func @other_kind(
// CHECK-NEXT: tensor.expand_shape %arg0{{.*}}{followed, last, result}{{.*}} loc("rows")
// CHECK-NEXT: return
func.func @other_kind(%a: tensor<24xf32>) -> tensor<6x4xf32> {
  %fine = tensor.expand_shape %a [[0, 1, 2]] output_shape [2, 3, 4] : tensor<24xf32> into tensor<2x3x4xf32>
  %r = tensor.collapse_shape %fine [[0, 1], [2]] {last} : tensor<2x3x4xf32> into tensor<6x4xf32> loc("rows")
  return %r : tensor<6x4xf32>
}

// CHECK-LABEL: func @fill_with_one_use(
// CHECK: %[[FILL:.+]] = linalg.fill {followed, ones}{{.*}}-> tensor<6xf32> loc("ones")
// CHECK: linalg.exp {merged} ins(%[[FILL]] :
func.func @fill_with_one_use(%one: f32) -> tensor<2x3xf32> {
  %init = tensor.empty() : tensor<2x3xf32>
  %ones = linalg.fill {ones} ins(%one : f32) outs(%init : tensor<2x3xf32>) -> tensor<2x3xf32> loc("ones")
  %r = linalg.exp {merged} ins(%ones : tensor<2x3xf32>) outs(%init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @fill_with_two_uses(
// CHECK: %[[OLD:.+]] = linalg.fill {followed, ones}{{.*}}-> tensor<2x3xf32> loc("ones")
// CHECK: %[[NEW:.+]] = linalg.fill {ones}{{.*}}-> tensor<6xf32> loc("ones")
// CHECK: linalg.exp {merged} ins(%[[NEW]] :
// CHECK: return %{{.+}}, %[[OLD]] :
func.func @fill_with_two_uses(%one: f32) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %init = tensor.empty() : tensor<2x3xf32>
  %ones = linalg.fill {ones} ins(%one : f32) outs(%init : tensor<2x3xf32>) -> tensor<2x3xf32> loc("ones")
  %r = linalg.exp {merged} ins(%ones : tensor<2x3xf32>) outs(%init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r, %ones : tensor<2x3xf32>, tensor<2x3xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %last = transform.structured.match attributes {last} in %root : (!op) -> !op
    %composed = transform.reshape.compose %last : (!op) -> !op
    transform.annotate %last "followed" : !op
    transform.annotate %composed "result" : !op
    %ones = transform.structured.match attributes {ones} in %root : (!op) -> !op
    %merged = transform.structured.match attributes {merged} in %root : (!op) -> !op
    %0:2 = transform.reshape.collapse_dims %merged : (!op) -> (!op, !op)
    transform.annotate %ones "followed" : !op
    transform.yield
  }
}
