// bubble_expand turns collapse-then-expand into expand-then-collapse.

// RUN: %rewrite %s | FileCheck %s

// CHECK-LABEL: func @different_dims(
// CHECK-NEXT: %[[VIEW:.+]] = tensor.expand_shape %arg0 {{\[}}[0], [1], [2, 3]] output_shape [2, 3, 4, 5]
// CHECK-NEXT: %[[RESULT:.+]] = tensor.collapse_shape %[[VIEW]] {{\[}}[0, 1], [2], [3]]
// CHECK-NEXT: return %[[RESULT]]
func.func @different_dims(%a: tensor<2x3x20xf32>) -> tensor<6x4x5xf32> {
  %flat = tensor.collapse_shape %a [[0, 1], [2]] : tensor<2x3x20xf32> into tensor<6x20xf32>
  %r = tensor.expand_shape %flat [[0], [1, 2]] output_shape [6, 4, 5] {target}
      : tensor<6x20xf32> into tensor<6x4x5xf32>
  return %r : tensor<6x4x5xf32>
}

// CHECK-LABEL: func @common_refinement(
// CHECK-NEXT: %[[VIEW:.+]] = tensor.expand_shape %arg0 {{\[}}[0], [1, 2]] output_shape [2, 3, 4]
// CHECK-NEXT: tensor.collapse_shape %[[VIEW]] {{\[}}[0, 1], [2]]
func.func @common_refinement(%a: tensor<2x12xf32>) -> tensor<6x4xf32> {
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<2x12xf32> into tensor<24xf32>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [6, 4] {target} : tensor<24xf32> into tensor<6x4xf32>
  return %r : tensor<6x4xf32>
}

// CHECK-LABEL: func @dynamic_common_refinement(
// CHECK: %[[VIEW:.+]] = tensor.expand_shape %arg0{{.*}}into tensor<?x3x4xf32>
// CHECK-NEXT: tensor.collapse_shape %[[VIEW]] {{\[}}[0, 1], [2]]
// shapes: 2x12, 6
func.func @dynamic_common_refinement(%a: tensor<?x12xf32>, %rows: index) -> tensor<?x4xf32> {
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<?x12xf32> into tensor<?xf32>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [%rows, 4] {target} : tensor<?xf32> into tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// CHECK-LABEL: func @same_split_needs_no_reshape(
// CHECK-NEXT: return %arg0
func.func @same_split_needs_no_reshape(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [2, 3] {target} : tensor<6xf32> into tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @same_split_with_one_dynamic_dim(
// CHECK-NEXT: return %arg0
// shapes: 2x3, 2
func.func @same_split_with_one_dynamic_dim(%a: tensor<?x3xf32>, %rows: index) -> tensor<?x3xf32> {
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<?x3xf32> into tensor<?xf32>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [%rows, 3] {target} : tensor<?xf32> into tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

// CHECK-LABEL: func @no_collapse_that_does_nothing(
// CHECK-NEXT: %[[VIEW:.+]] = tensor.expand_shape %arg0 {{\[}}[0], [1], [2, 3]]
// CHECK-NEXT: return %[[VIEW]]
func.func @no_collapse_that_does_nothing(%a: tensor<2x3x20xf32>) -> tensor<2x3x4x5xf32> {
  %flat = tensor.collapse_shape %a [[0, 1], [2]] : tensor<2x3x20xf32> into tensor<6x20xf32>
  %r = tensor.expand_shape %flat [[0, 1], [2, 3]] output_shape [2, 3, 4, 5] {target}
      : tensor<6x20xf32> into tensor<2x3x4x5xf32>
  return %r : tensor<2x3x4x5xf32>
}

// CHECK-LABEL: func @no_expand_that_does_nothing(
// CHECK-NEXT: %[[VIEW:.+]] = tensor.collapse_shape %arg0 {{\[}}[0], [1], [2, 3]]
// CHECK-NEXT: return %[[VIEW]]
func.func @no_expand_that_does_nothing(%a: tensor<2x3x4x5xf32>) -> tensor<2x3x20xf32> {
  %flat = tensor.collapse_shape %a [[0, 1], [2, 3]] : tensor<2x3x4x5xf32> into tensor<6x20xf32>
  %r = tensor.expand_shape %flat [[0, 1], [2]] output_shape [2, 3, 20] {target}
      : tensor<6x20xf32> into tensor<2x3x20xf32>
  return %r : tensor<2x3x20xf32>
}

// CHECK-LABEL: func @unit_dims_on_both_sides(
// CHECK-NEXT: %[[VIEW:.+]] = tensor.expand_shape %arg0{{.*}}into tensor<1x6x1xf32>
// CHECK-NEXT: tensor.collapse_shape %[[VIEW]]
func.func @unit_dims_on_both_sides(%a: tensor<1x6xf32>) -> tensor<6x1xf32> {
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<1x6xf32> into tensor<6xf32>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [6, 1] {target} : tensor<6xf32> into tensor<6x1xf32>
  return %r : tensor<6x1xf32>
}

// CHECK-LABEL: func @collapse_with_another_user(
// CHECK: %[[FLAT:.+]] = tensor.collapse_shape %arg0
// CHECK: tensor.expand_shape %arg0
// CHECK: return{{.*}}, %[[FLAT]]
func.func @collapse_with_another_user(%a: tensor<2x3x20xf32>) -> (tensor<6x4x5xf32>, tensor<6x20xf32>) {
  %flat = tensor.collapse_shape %a [[0, 1], [2]] : tensor<2x3x20xf32> into tensor<6x20xf32>
  %r = tensor.expand_shape %flat [[0], [1, 2]] output_shape [6, 4, 5] {target}
      : tensor<6x20xf32> into tensor<6x4x5xf32>
  return %r, %flat : tensor<6x4x5xf32>, tensor<6x20xf32>
}

// The chain has the fine tensor already, and the result above that.
// CHECK-LABEL: func @result_is_in_the_chain(
// CHECK: %[[RESULT:.+]] = tensor.reshape
// CHECK-NEXT: return %[[RESULT]]
func.func @result_is_in_the_chain(%a: tensor<4x6x8x2xf32>) -> tensor<24x4x4xf32> {
  %shape = arith.constant dense<[24, 4, 4]> : tensor<3xi64>
  %same = tensor.reshape %a(%shape) : (tensor<4x6x8x2xf32>, tensor<3xi64>) -> tensor<24x4x4xf32>
  %fine = tensor.expand_shape %same [[0], [1], [2, 3]] output_shape [24, 4, 2, 2]
      : tensor<24x4x4xf32> into tensor<24x4x2x2xf32>
  %pairs = tensor.collapse_shape %fine [[0], [1, 2], [3]] : tensor<24x4x2x2xf32> into tensor<24x8x2xf32>
  %flat = tensor.collapse_shape %pairs [[0, 1, 2]] : tensor<24x8x2xf32> into tensor<384xf32>
  %r = tensor.expand_shape %flat [[0, 1, 2]] output_shape [24, 4, 4] {target} : tensor<384xf32> into tensor<24x4x4xf32>
  return %r : tensor<24x4x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    %0:2 = transform.reshape.bubble_expand %target
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
