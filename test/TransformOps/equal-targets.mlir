// Equal ops share their plans for the length of a script. Whatever differs must keep them apart.

// RUN: %rewrite %s | FileCheck %s
// RUN: reshape-opt %s --transform-interpreter=entry-point=refuse --verify-diagnostics

!t = tensor<2x3x4xf32>
!m = tensor<6x6xf32>

// CHECK-LABEL: func @other_request(
// CHECK: linalg.exp {outer}{{.*}}-> tensor<6x4xf32>
// CHECK: linalg.exp {inner}{{.*}}-> tensor<2x12xf32>
// CHECK: linalg.exp {all}{{.*}}-> tensor<24xf32>
// CHECK: linalg.exp {halves}{{.*}}-> tensor<2x3x2x2xf32>
// CHECK: linalg.exp {unit}{{.*}}-> tensor<2x3x1x4xf32>
func.func @other_request(%a: !t) -> (!t, !t, !t, !t, !t) {
  %0 = linalg.exp {outer} ins(%a : !t) outs(%a : !t) -> !t
  %1 = linalg.exp {inner} ins(%a : !t) outs(%a : !t) -> !t
  %2 = linalg.exp {all} ins(%a : !t) outs(%a : !t) -> !t
  %3 = linalg.exp {halves} ins(%a : !t) outs(%a : !t) -> !t
  %4 = linalg.exp {unit} ins(%a : !t) outs(%a : !t) -> !t
  return %0, %1, %2, %3, %4 : !t, !t, !t, !t, !t
}

// CHECK-LABEL: func @other_property(
// CHECK: linalg.transpose{{.*}}tensor<2x4xf32>) permutation = [1, 0]
// CHECK: linalg.transpose{{.*}}tensor<4x2xf32>) permutation = [1, 0]
func.func @other_property(%a: tensor<2x2x2xf32>) -> (tensor<2x2x2xf32>, tensor<2x2x2xf32>) {
  %init = tensor.empty() : tensor<2x2x2xf32>
  %0 = linalg.transpose ins(%a : tensor<2x2x2xf32>) outs(%init : tensor<2x2x2xf32>) permutation = [2, 0, 1] {all}
  %1 = linalg.transpose ins(%a : tensor<2x2x2xf32>) outs(%init : tensor<2x2x2xf32>) permutation = [1, 2, 0] {all}
  return %0, %1 : tensor<2x2x2xf32>, tensor<2x2x2xf32>
}

#elementwise = {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}

// CHECK-LABEL: func @other_body(
// CHECK-COUNT-2: } -> tensor<6xindex>
func.func @other_body(%a: tensor<2x3xindex>) -> (tensor<2x3xindex>, tensor<2x3xindex>) {
  %0 = linalg.generic #elementwise outs(%a : tensor<2x3xindex>) attrs = {all} {
  ^bb0(%out: index):
    %square = arith.muli %out, %out : index
    linalg.yield %square : index
  } -> tensor<2x3xindex>
  %1 = linalg.generic #elementwise outs(%a : tensor<2x3xindex>) attrs = {all} {
  ^bb0(%out: index):
    %column = linalg.index 1 : index
    linalg.yield %column : index
  } -> tensor<2x3xindex>
  return %0, %1 : tensor<2x3xindex>, tensor<2x3xindex>
}

// CHECK-LABEL: func @new_name(
// CHECK: linalg.contract{{.*}}{first, rewritten, rows}{{.*}}-> tensor<2x3x6xf32>
// CHECK: linalg.contract{{.*}}{rewritten, rows, second}{{.*}}-> tensor<2x3x6xf32>
// CHECK: linalg.contract{{.*}}-> tensor<2x3x6xf32>
func.func @new_name(%a: !m, %b: !m, %c: !m) -> (!m, !m, !m) {
  %0 = linalg.matmul {first, rows} ins(%a, %b : !m, !m) outs(%c : !m) -> !m
  %1 = linalg.matmul {rows, second} ins(%b, %c : !m, !m) outs(%a : !m) -> !m
  %2 = linalg.matmul
      indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]
      {rows} ins(%a, %b : !m, !m) outs(%c : !m) -> !m
  return %0, %1, %2 : !m, !m, !m
}

func.func @each_refusal_names_its_op(%a: !t) -> (!t, !t) {
  // expected-note @below {{in this op}}
  %0 = linalg.exp {refused} ins(%a : !t) outs(%a : !t) -> !t
  // expected-note @below {{in this op}}
  %1 = linalg.exp {refused} ins(%a : !t) outs(%a : !t) -> !t
  return %0, %1 : !t, !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %outer = transform.structured.match attributes {outer} in %root : (!op) -> !op
    %0:2 = transform.reshape.collapse_dims %outer groups = [[0, 1]] : (!op) -> (!op, !op)
    %inner = transform.structured.match attributes {inner} in %root : (!op) -> !op
    %1:2 = transform.reshape.collapse_dims %inner groups = [[1, 2]] : (!op) -> (!op, !op)
    %all = transform.structured.match attributes {all} in %root : (!op) -> !op
    %2:2 = transform.reshape.collapse_dims %all : (!op) -> (!op, !op)
    %halves = transform.structured.match attributes {halves} in %root : (!op) -> !op
    %3:2 = transform.reshape.expand_dim %halves dim = 2 sizes = [2, 2] : (!op) -> (!op, !op)
    %unit = transform.structured.match attributes {unit} in %root : (!op) -> !op
    %4:2 = transform.reshape.expand_dim %unit dim = 2 sizes = [1, 4] : (!op) -> (!op, !op)
    %rows = transform.structured.match attributes {rows} in %root : (!op) -> !op
    transform.foreach %rows : !op {
    ^bb0(%matmul: !op):
      %contract, %views = transform.reshape.expand_dim %matmul dim = 0 sizes = [2, 3] : (!op) -> (!op, !op)
      transform.annotate %contract "rewritten" : !op
    }
    transform.yield
  }

  transform.named_sequence @refuse(%root: !op {transform.readonly}) {
    %refused = transform.structured.match attributes {refused} in %root : (!op) -> !op
    // expected-error @below {{loop 3 is out of range}}
    %0:2 = transform.reshape.expand_dim %refused dim = 3 sizes = [2, 2] : (!op) -> (!op, !op)
    transform.yield
  }
}
