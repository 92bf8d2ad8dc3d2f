// What a scope and barriers let the graph ops change.

// RUN: %rewrite %s | FileCheck %s --implicit-check-not="{interior"
// RUN: %idempotent %s --reshape-propagate

// CHECK-LABEL: func @listed_function(
// CHECK: linalg.exp{{.*}}-> tensor<2x3xf32>
func.func @listed_function(%a: tensor<3x2xf32>) -> tensor<6xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.transpose ins(%a : tensor<3x2xf32>)
      outs(%x_init : tensor<2x3xf32>) permutation = [1, 0] {in_listed_function}
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %r_init = tensor.empty() : tensor<6xf32>
  %r = linalg.exp ins(%flat : tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @other_function(
// CHECK: linalg.exp{{.*}}-> tensor<6xf32>
func.func @other_function(%a: tensor<3x2xf32>) -> tensor<6xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %r_init = tensor.empty() : tensor<6xf32>
  %r = linalg.exp ins(%flat : tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @listed_op_adapts(
// CHECK: %[[FIRST:.+]] = linalg.exp{{.*}}-> tensor<6xf32>
// CHECK: linalg.negf ins(%[[FIRST]] :
func.func @listed_op_adapts(%a: tensor<2x3xf32>) -> tensor<6xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.exp {scope} ins(%a : tensor<2x3xf32>) outs(%x_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %r_init = tensor.empty() : tensor<6xf32>
  %r = linalg.negf ins(%flat : tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @unlisted_op_does_not_adapt(
// CHECK: tensor.collapse_shape{{.*}}{interior}
// CHECK: linalg.exp{{.*}}-> tensor<6xf32>
func.func @unlisted_op_does_not_adapt(%a: tensor<3x2xf32>) -> tensor<6xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0] {scope}
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %r_init = tensor.empty() : tensor<6xf32>
  %r = linalg.exp ins(%flat : tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @listed_scf_op(
// CHECK: %[[FIRST:.+]] = linalg.exp{{.*}}-> tensor<6xf32>
// CHECK: linalg.reduce{{.*}}ins(%[[FIRST]] :
// CHECK: linalg.negf{{.*}}-> tensor<3x2xf32>
// shapes: -, -, 1
func.func @listed_scf_op(%a: tensor<6xf32>, %other: tensor<f32>, %taken: i1) -> (tensor<f32>, tensor<3x2xf32>) {
  %x_init = tensor.empty() : tensor<6xf32>
  %x = linalg.exp ins(%a : tensor<6xf32>) outs(%x_init : tensor<6xf32>) -> tensor<6xf32>
  %r = scf.if %taken -> tensor<f32> {
    %view = tensor.expand_shape %x [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
    %zero = arith.constant 0.0 : f32
    %sum_init_empty = tensor.empty() : tensor<f32>
    %sum_init = linalg.fill ins(%zero : f32) outs(%sum_init_empty : tensor<f32>) -> tensor<f32>
    %sum = linalg.reduce { arith.addf } ins(%view : tensor<2x3xf32>)
        outs(%sum_init : tensor<f32>) dimensions = [0, 1]
    scf.yield %sum : tensor<f32>
  } else {
    scf.yield %other : tensor<f32>
  } {scope}
  %wide = tensor.expand_shape %x [[0, 1]] output_shape [3, 2] : tensor<6xf32> into tensor<3x2xf32>
  %outside_init = tensor.empty() : tensor<3x2xf32>
  %outside = linalg.negf ins(%wide : tensor<3x2xf32>) outs(%outside_init : tensor<3x2xf32>) -> tensor<3x2xf32>
  return %r, %outside : tensor<f32>, tensor<3x2xf32>
}

// CHECK-LABEL: func @neighbors_adapt_to_a_barrier(
// CHECK: %[[INPUT:.+]] = linalg.exp{{.*}}-> tensor<6x4xf32>
// CHECK: %[[PRODUCT:.+]] = linalg.matmul {barrier} ins(%[[INPUT]], %arg1 :
// CHECK: linalg.negf ins(%[[PRODUCT]] :
func.func @neighbors_adapt_to_a_barrier(%a: tensor<2x3x4xf32>, %weights: tensor<4x5xf32>) -> tensor<2x3x5xf32> {
  %x_init = tensor.empty() : tensor<2x3x4xf32>
  %x = linalg.exp {in_listed_function} ins(%a : tensor<2x3x4xf32>)
      outs(%x_init : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %rows = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %zero = arith.constant 0.0 : f32
  %product_init_empty = tensor.empty() : tensor<6x5xf32>
  %product_init = linalg.fill ins(%zero : f32) outs(%product_init_empty : tensor<6x5xf32>) -> tensor<6x5xf32>
  %product = linalg.matmul {barrier} ins(%rows, %weights : tensor<6x4xf32>, tensor<4x5xf32>)
      outs(%product_init : tensor<6x5xf32>) -> tensor<6x5xf32>
  %view = tensor.expand_shape %product [[0, 1], [2]] output_shape [2, 3, 5]
      : tensor<6x5xf32> into tensor<2x3x5xf32>
  %r_init = tensor.empty() : tensor<2x3x5xf32>
  %r = linalg.negf ins(%view : tensor<2x3x5xf32>) outs(%r_init : tensor<2x3x5xf32>) -> tensor<2x3x5xf32>
  return %r : tensor<2x3x5xf32>
}

// CHECK-LABEL: func @barrier_keeps_its_unit_dims(
// CHECK: %[[INPUT:.+]] = linalg.exp{{.*}}-> tensor<1x3x4xf32>
// CHECK: linalg.batch_matmul {barrier} ins(%[[INPUT]], %arg1 :
func.func @barrier_keeps_its_unit_dims(%a: tensor<3x4xf32>, %b: tensor<1x4x5xf32>) -> tensor<1x3x5xf32> {
  %x_init = tensor.empty() : tensor<3x4xf32>
  %x = linalg.exp {in_listed_function} ins(%a : tensor<3x4xf32>)
      outs(%x_init : tensor<3x4xf32>) -> tensor<3x4xf32>
  %view = tensor.expand_shape %x [[0, 1], [2]] output_shape [1, 3, 4] : tensor<3x4xf32> into tensor<1x3x4xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<1x3x5xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<1x3x5xf32>) -> tensor<1x3x5xf32>
  %r = linalg.batch_matmul {barrier} ins(%view, %b : tensor<1x3x4xf32>, tensor<1x4x5xf32>)
      outs(%r_init : tensor<1x3x5xf32>) -> tensor<1x3x5xf32>
  return %r : tensor<1x3x5xf32>
}

// CHECK-LABEL: func @scf_op_as_a_barrier(
// CHECK: linalg.exp{{.*}}-> tensor<2x3xf32>
// CHECK: tensor.collapse_shape{{.*}}{interior}
// shapes: -, -, 1
func.func @scf_op_as_a_barrier(%a: tensor<2x3xf32>, %other: tensor<f32>, %taken: i1) -> tensor<f32> {
  %r = scf.if %taken -> tensor<f32> {
    %x_init = tensor.empty() : tensor<2x3xf32>
    %x = linalg.exp ins(%a : tensor<2x3xf32>) outs(%x_init : tensor<2x3xf32>) -> tensor<2x3xf32>
    %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
    %zero = arith.constant 0.0 : f32
    %sum_init_empty = tensor.empty() : tensor<f32>
    %sum_init = linalg.fill ins(%zero : f32) outs(%sum_init_empty : tensor<f32>) -> tensor<f32>
    %sum = linalg.reduce { arith.addf } ins(%flat : tensor<6xf32>)
        outs(%sum_init : tensor<f32>) dimensions = [0]
    scf.yield %sum : tensor<f32>
  } else {
    scf.yield %other : tensor<f32>
  } {barrier, in_listed_function}
  return %r : tensor<f32>
}

// CHECK-LABEL: func @barrier_outranks_the_scope(
// CHECK: tensor.collapse_shape{{.*}}{interior}
// CHECK: linalg.exp{{.*}}-> tensor<6xf32>
func.func @barrier_outranks_the_scope(%a: tensor<3x2xf32>) -> tensor<6xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0] {scope}
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %r_init = tensor.empty() : tensor<6xf32>
  %r = linalg.exp {barrier, scope} ins(%flat : tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @reshape_as_a_barrier(
// CHECK: tensor.collapse_shape{{.*}}{barrier, interior} : tensor<2x3xf32> into tensor<6xf32>
func.func @reshape_as_a_barrier(%a: tensor<2x3xf32>) -> tensor<6xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.exp {in_listed_function} ins(%a : tensor<2x3xf32>)
      outs(%x_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %flat = tensor.collapse_shape %x [[0, 1]] {barrier} : tensor<2x3xf32> into tensor<6xf32>
  %r_init = tensor.empty() : tensor<6xf32>
  %r = linalg.negf ins(%flat : tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @fill_as_a_barrier(
// CHECK: linalg.fill {barrier}{{.*}}-> tensor<6xf32>
// CHECK: tensor.{{.*}}_shape{{.*}}{interior}
func.func @fill_as_a_barrier(%a: tensor<3x2xf32>) -> tensor<6xf32> {
  %zero = arith.constant 0.0 : f32
  %init_empty = tensor.empty() : tensor<6xf32>
  %init = linalg.fill {barrier} ins(%zero : f32) outs(%init_empty : tensor<6xf32>) -> tensor<6xf32>
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.transpose ins(%a : tensor<3x2xf32>)
      outs(%x_init : tensor<2x3xf32>) permutation = [1, 0] {in_listed_function}
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %r = linalg.exp ins(%flat : tensor<6xf32>) outs(%init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @coalesce_stops_at_a_barrier(
// CHECK: linalg.exp{{.*}}-> tensor<2x3x4xf32>
// CHECK: linalg.negf{{.*}}-> tensor<2x3x4xf32>
// CHECK: linalg.tanh{{.*}}-> tensor<24xf32>
// CHECK: linalg.abs{{.*}}-> tensor<2x3x4xf32>
func.func @coalesce_stops_at_a_barrier(
    %a: tensor<2x3x4xf32>, %b: tensor<2x3x4xf32>) -> (tensor<2x3x4xf32>, tensor<2x3x4xf32>, tensor<2x3x4xf32>) {
  %x_init = tensor.empty() : tensor<2x3x4xf32>
  %x = linalg.exp {coalesced} ins(%a : tensor<2x3x4xf32>) outs(%x_init : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %pinned_init = tensor.empty() : tensor<2x3x4xf32>
  %pinned = linalg.negf {barrier, coalesced} ins(%x : tensor<2x3x4xf32>)
      outs(%pinned_init : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %free_init = tensor.empty() : tensor<2x3x4xf32>
  %free = linalg.tanh {coalesced} ins(%b : tensor<2x3x4xf32>)
      outs(%free_init : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %unlisted_init = tensor.empty() : tensor<2x3x4xf32>
  %unlisted = linalg.abs ins(%b : tensor<2x3x4xf32>)
      outs(%unlisted_init : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %pinned, %free, %unlisted : tensor<2x3x4xf32>, tensor<2x3x4xf32>, tensor<2x3x4xf32>
}

// CHECK-LABEL: func @allow_generic_rewrites_a_convolution(
// CHECK: %[[INPUT:.+]] = linalg.transpose
// CHECK: linalg.generic{{.*}}ins(%[[INPUT]],
func.func @allow_generic_rewrites_a_convolution(
    %a: tensor<3x2x5x2xf32>, %filter: tensor<3x2x4xf32>) -> tensor<6x3x4xf32> {
  %x_init = tensor.empty() : tensor<2x3x5x2xf32>
  %x = linalg.transpose ins(%a : tensor<3x2x5x2xf32>)
      outs(%x_init : tensor<2x3x5x2xf32>) permutation = [1, 0, 2, 3] {generic}
  %images = tensor.collapse_shape %x [[0, 1], [2], [3]] : tensor<2x3x5x2xf32> into tensor<6x5x2xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<6x3x4xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<6x3x4xf32>) -> tensor<6x3x4xf32>
  %r = linalg.conv_1d_nwc_wcf {generic} ins(%images, %filter : tensor<6x5x2xf32>, tensor<3x2x4xf32>)
      outs(%r_init : tensor<6x3x4xf32>) -> tensor<6x3x4xf32>
  return %r : tensor<6x3x4xf32>
}

// CHECK-LABEL: func @allow_generic_coalesces_a_convolution(
// CHECK: linalg.{{generic|contract|matmul}}{{.*}}: tensor<25x2xf32>, tensor<2x4xf32>)
func.func @allow_generic_coalesces_a_convolution(
    %image: tensor<1x5x5x2xf32>, %filter: tensor<1x1x2x4xf32>) -> tensor<1x5x5x4xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<1x5x5x4xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<1x5x5x4xf32>) -> tensor<1x5x5x4xf32>
  %r = linalg.conv_2d_nhwc_hwcf {lowest} ins(%image, %filter : tensor<1x5x5x2xf32>, tensor<1x1x2x4xf32>)
      outs(%r_init : tensor<1x5x5x4xf32>) -> tensor<1x5x5x4xf32>
  return %r : tensor<1x5x5x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %members = transform.structured.match attributes {in_listed_function} in %root
        : (!transform.any_op) -> !transform.any_op
    %functions = transform.get_parent_op %members : (!transform.any_op) -> !transform.any_op
    %scope = transform.structured.match attributes {scope} in %root : (!transform.any_op) -> !transform.any_op
    %both = transform.merge_handles %functions, %scope : !transform.any_op
    %barrier = transform.structured.match attributes {barrier} in %root
        : (!transform.any_op) -> !transform.any_op
    %left = transform.reshape.propagate %both barriers %barrier
        : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.annotate %left "interior" : !transform.any_op
    %coalesced = transform.structured.match attributes {coalesced} in %root
        : (!transform.any_op) -> !transform.any_op
    %0 = transform.reshape.coalesce %coalesced barriers %barrier
        : (!transform.any_op, !transform.any_op) -> !transform.any_op
    %generic = transform.structured.match attributes {generic} in %root
        : (!transform.any_op) -> !transform.any_op
    %1 = transform.reshape.propagate %generic {allow_generic} : (!transform.any_op) -> !transform.any_op
    %lowest = transform.structured.match attributes {lowest} in %root
        : (!transform.any_op) -> !transform.any_op
    %2 = transform.reshape.coalesce %lowest {allow_generic} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
