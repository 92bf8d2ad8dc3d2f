// Targets that an earlier target's rewrite changes, replaces or erases.

// RUN: %rewrite %s --transform-interpreter --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @producer_and_consumer(
// CHECK: %[[FIRST:.+]] = linalg.exp
// CHECK: linalg.negf {merged} ins(%[[FIRST]] : tensor<6xf32>)
func.func @producer_and_consumer(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.exp {merged} ins(%a : tensor<2x3xf32>) outs(%x_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.negf {merged} ins(%x : tensor<2x3xf32>) outs(%r_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @two_reshapes_into_one_op(
// CHECK: linalg.sub ins(%arg0, %arg1 :
func.func @two_reshapes_into_one_op(%a: tensor<6xf32>, %b: tensor<6xf32>) -> tensor<2x3xf32> {
  %first = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] {merges} : tensor<6xf32> into tensor<2x3xf32>
  %second = tensor.expand_shape %b [[0, 1]] output_shape [2, 3] {merges} : tensor<6xf32> into tensor<2x3xf32>
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.sub ins(%first, %second : tensor<2x3xf32>, tensor<2x3xf32>)
      outs(%r_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @reshapes_above_and_below(
// CHECK: %[[RESULT:.+]] = linalg.contract{{.*}}{chosen, rewritten}{{.*}}-> tensor<2x3x4x5xf32>
// CHECK-NEXT: return %[[RESULT]]
func.func @reshapes_above_and_below(%a: tensor<2x3x4xf32>, %b: tensor<4x20xf32>) -> tensor<2x3x4x5xf32> {
  %rows = tensor.collapse_shape %a [[0, 1], [2]] {splits} : tensor<2x3x4xf32> into tensor<6x4xf32>
  %zero = arith.constant 0.0 : f32
  %product_init_empty = tensor.empty() : tensor<6x20xf32>
  %product_init = linalg.fill ins(%zero : f32) outs(%product_init_empty : tensor<6x20xf32>) -> tensor<6x20xf32>
  %product = linalg.matmul {chosen} ins(%rows, %b : tensor<6x4xf32>, tensor<4x20xf32>)
      outs(%product_init : tensor<6x20xf32>) -> tensor<6x20xf32>
  %r = tensor.expand_shape %product [[0, 1], [2, 3]] output_shape [2, 3, 4, 5] {splits}
      : tensor<6x20xf32> into tensor<2x3x4x5xf32>
  return %r : tensor<2x3x4x5xf32>
}

// CHECK-LABEL: func @every_link_but_the_first(
// CHECK-NEXT: %[[VIEW:.+]] = tensor.expand_shape %arg0 {{\[}}[0, 1, 2, 3]]
// CHECK-NEXT: return %[[VIEW]]
func.func @every_link_but_the_first(%a: tensor<48xf32>) -> tensor<2x2x3x4xf32> {
  %x = tensor.expand_shape %a [[0, 1]] output_shape [2, 24] : tensor<48xf32> into tensor<2x24xf32>
  %y = tensor.expand_shape %x [[0], [1, 2]] output_shape [2, 2, 12] {composed}
      : tensor<2x24xf32> into tensor<2x2x12xf32>
  %r = tensor.expand_shape %y [[0], [1], [2, 3]] output_shape [2, 2, 3, 4] {composed}
      : tensor<2x2x12xf32> into tensor<2x2x3x4xf32>
  return %r : tensor<2x2x3x4xf32>
}

// CHECK-LABEL: func @one_cast_under_two_reshapes(
// CHECK-NEXT: tensor.collapse_shape %arg0
// CHECK: tensor.collapse_shape %arg0
func.func @one_cast_under_two_reshapes(%a: tensor<2x3x4xf32>) -> (tensor<?x4xf32>, tensor<?x12xf32>) {
  %hidden = tensor.cast %a : tensor<2x3x4xf32> to tensor<?x3x4xf32>
  %x = tensor.collapse_shape %hidden [[0, 1], [2]] {folded} : tensor<?x3x4xf32> into tensor<?x4xf32>
  %y = tensor.collapse_shape %hidden [[0], [1, 2]] {folded} : tensor<?x3x4xf32> into tensor<?x12xf32>
  return %x, %y : tensor<?x4xf32>, tensor<?x12xf32>
}

// CHECK-LABEL: func @fill_and_its_user(
// CHECK: %[[INIT:.+]] = linalg.fill {merged}{{.*}}-> tensor<6xf32>
// CHECK: linalg.reduce{{.*}}outs(%[[INIT]] :
func.func @fill_and_its_user(%a: tensor<2x3x4xf32>) -> tensor<2x3xf32> {
  %zero = arith.constant 0.0 : f32
  %init_empty = tensor.empty() : tensor<2x3xf32>
  %init = linalg.fill {merged} ins(%zero : f32) outs(%init_empty : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = linalg.reduce { arith.addf } ins(%a : tensor<2x3x4xf32>)
      outs(%init : tensor<2x3xf32>) dimensions = [2] {merged}
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @repeated_target(
// CHECK: linalg.exp{{.*}}-> tensor<4x2xf32>
func.func @repeated_target(%a: tensor<8xf32>) -> tensor<8xf32> {
  %r_init = tensor.empty() : tensor<8xf32>
  %r = linalg.exp {repeated} ins(%a : tensor<8xf32>) outs(%r_init : tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %merged = transform.structured.match attributes {merged} in %root
        : (!transform.any_op) -> !transform.any_op
    %merged_ops, %merged_views = transform.reshape.collapse_dims %merged
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %num_merged_ops = transform.num_associations %merged_ops : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{4 : i64}}
    transform.debug.emit_param_as_remark %num_merged_ops : !transform.param<i64>
    %num_merged = transform.num_associations %merged : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{4 : i64}}
    transform.debug.emit_param_as_remark %num_merged : !transform.param<i64>
    %merges = transform.structured.match attributes {merges} in %root
        : (!transform.any_op) -> !transform.any_op
    %0:2 = transform.reshape.fuse_by_collapsing %merges
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %splits = transform.structured.match attributes {splits} in %root
        : (!transform.any_op) -> !transform.any_op
    %chosen = transform.structured.match attributes {chosen} in %root
        : (!transform.any_op) -> !transform.any_op
    %ops, %new = transform.reshape.fuse_by_expansion %splits into %chosen
        : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    %num_ops = transform.num_associations %ops : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{1 : i64}}
    transform.debug.emit_param_as_remark %num_ops : !transform.param<i64>
    transform.annotate %ops "rewritten" : !transform.any_op
    %composed = transform.structured.match attributes {composed} in %root
        : (!transform.any_op) -> !transform.any_op
    %left = transform.reshape.compose %composed : (!transform.any_op) -> !transform.any_op
    %num_left = transform.num_associations %left : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{1 : i64}}
    transform.debug.emit_param_as_remark %num_left : !transform.param<i64>
    %folded = transform.structured.match attributes {folded} in %root
        : (!transform.any_op) -> !transform.any_op
    %1:2 = transform.reshape.fold_cast %folded : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %repeated = transform.structured.match attributes {repeated} in %root
        : (!transform.any_op) -> !transform.any_op
    %twice = transform.merge_handles %repeated, %repeated : !transform.any_op
    %2:2 = transform.reshape.expand_dim %twice dim = 0 sizes = [-1, 2]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %num_twice = transform.num_associations %twice : (!transform.any_op) -> !transform.param<i64>
    // expected-remark @below {{2 : i64}}
    transform.debug.emit_param_as_remark %num_twice : !transform.param<i64>
    transform.yield
  }
}
