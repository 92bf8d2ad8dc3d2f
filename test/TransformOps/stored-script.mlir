// Users keep scripts as text. This one uses every op and clause, and must go on working: add to it,
// but do not change it.

// RUN: %rewrite %s | FileCheck %s

// The ops print as they are written, also after a trip through the generic form.
// RUN: grep -o '[t]ransform\.reshape\.[^:]*' %s | sed 's/%%[a-z_]*/%%/g; s/ *$//' > %t.written
// RUN: reshape-opt %s --mlir-print-op-generic | reshape-opt \
// RUN:   | grep -o '[t]ransform\.reshape\.[^:]*' | sed 's/%%[a-z_0-9]*/%%/g; s/ *$//' | diff %t.written -

// The same in stock mlir-opt, as bytecode, and with CRLF line ends.
// RUN: mlir-opt --load-dialect-plugin=%plugin %s --transform-interpreter | FileCheck %s
// RUN: reshape-opt %s --emit-bytecode -o %t.mlirbc
// RUN: mlir-opt --load-dialect-plugin=%plugin %t.mlirbc --transform-interpreter | FileCheck %s
// RUN: sed 's/$/\r/' %s > %t.crlf.mlir
// RUN: %rewrite %t.crlf.mlir | FileCheck %s

// The script and the payload may be different files.
// RUN: reshape-check %t.crlf.mlir --script %t.mlirbc
// RUN: reshape-check %t.mlirbc --script %t.crlf.mlir

// CHECK-LABEL: func @loops(
// CHECK: linalg.exp{{.*}}-> tensor<48xf32>
func.func @loops(%a: tensor<1x2x3x1x8xf32>) -> tensor<1x2x3x1x8xf32> {
  %r_init = tensor.empty() : tensor<1x2x3x1x8xf32>
  %r = linalg.exp {loops} ins(%a : tensor<1x2x3x1x8xf32>)
      outs(%r_init : tensor<1x2x3x1x8xf32>) -> tensor<1x2x3x1x8xf32>
  return %r : tensor<1x2x3x1x8xf32>
}

// CHECK-LABEL: func @fusions(
// CHECK: linalg.exp ins(%arg0 :
// CHECK: linalg.negf ins(%arg1 :
func.func @fusions(%a: tensor<6xf32>, %b: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<6xf32>) {
  %view = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] {down} : tensor<6xf32> into tensor<2x3xf32>
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.exp ins(%view : tensor<2x3xf32>) outs(%x_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %flat = tensor.collapse_shape %b [[0, 1]] {up} : tensor<2x3xf32> into tensor<6xf32>
  %y_init = tensor.empty() : tensor<6xf32>
  %y = linalg.negf ins(%flat : tensor<6xf32>) outs(%y_init : tensor<6xf32>) -> tensor<6xf32>
  return %x, %y : tensor<2x3xf32>, tensor<6xf32>
}

// CHECK-LABEL: func @narrowed_fusions(
// CHECK: linalg.exp {chosen} ins(%arg0 :
// CHECK: linalg.negf {chosen} ins(%arg1 :
func.func @narrowed_fusions(%a: tensor<6xf32>, %b: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<6xf32>) {
  %view = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] {down_into} : tensor<6xf32> into tensor<2x3xf32>
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.exp {chosen} ins(%view : tensor<2x3xf32>) outs(%x_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %flat = tensor.collapse_shape %b [[0, 1]] {up_into} : tensor<2x3xf32> into tensor<6xf32>
  %y_init = tensor.empty() : tensor<6xf32>
  %y = linalg.negf {chosen} ins(%flat : tensor<6xf32>) outs(%y_init : tensor<6xf32>) -> tensor<6xf32>
  return %x, %y : tensor<2x3xf32>, tensor<6xf32>
}

// CHECK-LABEL: func @reshapes(
// CHECK: tensor.expand_shape %arg0{{.*}}into tensor<2x3x4xf32>
// CHECK: tensor.expand_shape %arg1{{.*}}into tensor<2x3x4xf32>
// CHECK: tensor.collapse_shape %arg2{{.*}}into tensor<6xf32>
func.func @reshapes(
    %a: tensor<2x12xf32>, %b: tensor<24xf32>, %c: tensor<2x3xf32>)
    -> (tensor<6x4xf32>, tensor<2x3x4xf32>, tensor<?xf32>) {
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<2x12xf32> into tensor<24xf32>
  %bubbled = tensor.expand_shape %flat [[0, 1]] output_shape [6, 4] {bubbled}
      : tensor<24xf32> into tensor<6x4xf32>
  %view = tensor.expand_shape %b [[0, 1]] output_shape [6, 4] : tensor<24xf32> into tensor<6x4xf32>
  %composed = tensor.expand_shape %view [[0, 1], [2]] output_shape [2, 3, 4] {composed}
      : tensor<6x4xf32> into tensor<2x3x4xf32>
  %hidden = tensor.cast %c : tensor<2x3xf32> to tensor<?x3xf32>
  %folded = tensor.collapse_shape %hidden [[0, 1]] {folded} : tensor<?x3xf32> into tensor<?xf32>
  return %bubbled, %composed, %folded : tensor<6x4xf32>, tensor<2x3x4xf32>, tensor<?xf32>
}

// CHECK-LABEL: func @graph(
// CHECK: %[[FIRST:.+]] = linalg.exp{{.*}}-> tensor<24xf32>
// CHECK: linalg.negf {graph} ins(%[[FIRST]] :
func.func @graph(%a: tensor<2x3x4xf32>) -> tensor<6x4xf32> {
  %x_init = tensor.empty() : tensor<2x3x4xf32>
  %x = linalg.exp {graph} ins(%a : tensor<2x3x4xf32>) outs(%x_init : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %rows = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %r_init = tensor.empty() : tensor<6x4xf32>
  %r = linalg.negf {graph} ins(%rows : tensor<6x4xf32>) outs(%r_init : tensor<6x4xf32>) -> tensor<6x4xf32>
  return %r : tensor<6x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loops = transform.structured.match attributes {loops} in %root : (!transform.any_op) -> !transform.any_op
    %0:2 = transform.reshape.drop_unit_dims %loops dims = [0] {via_slices}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %1:2 = transform.reshape.drop_unit_dims %loops {allow_generic}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %2:2 = transform.reshape.collapse_dims %loops groups = [[0, 1]]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %3:2 = transform.reshape.expand_dim %loops dim = 1 sizes = [-1, 2]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %groups = transform.reshape.collapsible_dims %loops : (!transform.any_op) -> !transform.any_param
    %4:2 = transform.reshape.collapse_dims %loops groups = %groups {allow_generic}
        : (!transform.any_op, !transform.any_param) -> (!transform.any_op, !transform.any_op)
    %5:2 = transform.reshape.expand_dim %loops dim = 0 sizes = [6, 8] {allow_generic}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %generic_groups = transform.reshape.collapsible_dims %loops {allow_generic}
        : (!transform.any_op) -> !transform.any_param
    %6:2 = transform.reshape.collapse_dims %loops
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %down = transform.structured.match attributes {down} in %root : (!transform.any_op) -> !transform.any_op
    %7:2 = transform.reshape.fuse_by_collapsing %down
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %up = transform.structured.match attributes {up} in %root : (!transform.any_op) -> !transform.any_op
    %8:2 = transform.reshape.fuse_by_expansion %up
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %down_into = transform.structured.match attributes {down_into} in %root
        : (!transform.any_op) -> !transform.any_op
    %chosen = transform.structured.match attributes {chosen} in %root
        : (!transform.any_op) -> !transform.any_op
    %9:2 = transform.reshape.fuse_by_collapsing %down_into into %chosen {allow_generic}
        : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    %up_into = transform.structured.match attributes {up_into} in %root
        : (!transform.any_op) -> !transform.any_op
    %10:2 = transform.reshape.fuse_by_expansion %up_into into %chosen {allow_generic}
        : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    %bubbled = transform.structured.match attributes {bubbled} in %root
        : (!transform.any_op) -> !transform.any_op
    %11:2 = transform.reshape.bubble_expand %bubbled
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %composed = transform.structured.match attributes {composed} in %root
        : (!transform.any_op) -> !transform.any_op
    %12 = transform.reshape.compose %composed : (!transform.any_op) -> !transform.any_op
    %folded = transform.structured.match attributes {folded} in %root
        : (!transform.any_op) -> !transform.any_op
    %13:2 = transform.reshape.fold_cast %folded : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %graph = transform.structured.match attributes {graph} in %root : (!transform.any_op) -> !transform.any_op
    %14 = transform.reshape.match_interior %graph : (!transform.any_op) -> !transform.any_op
    %15 = transform.reshape.propagate %graph : (!transform.any_op) -> !transform.any_op
    %16 = transform.reshape.propagate %graph barriers %chosen {allow_generic}
        : (!transform.any_op, !transform.any_op) -> !transform.any_op
    %17 = transform.reshape.coalesce %graph : (!transform.any_op) -> !transform.any_op
    %18 = transform.reshape.coalesce %graph barriers %chosen {allow_generic}
        : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.reshape.explain %graph : (!transform.any_op) -> ()
    transform.reshape.explain %graph barriers %chosen {allow_generic}
        : (!transform.any_op, !transform.any_op) -> ()
    transform.yield
  }
}
