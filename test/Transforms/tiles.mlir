// RUN: reshape-opt %s --transform-interpreter --mlir-print-local-scope -o %t
// RUN: FileCheck %s < %t
// RUN: reshape-check %s %t

!op = !transform.any_op

// The copy has the summed dims first, and the handle follows the op into its loops.
// CHECK-LABEL: func.func @panel
// CHECK:       %[[COPY:.*]] = linalg.transpose ins(%arg1 : tensor<?x3x5xf32>) outs({{.*}} : tensor<5x3x?xf32>)
// CHECK:       scf.for {{.*}} to %c5
// CHECK:         scf.for {{.*}} to %c3
// CHECK:           tensor.extract_slice %[[COPY]]
// CHECK:           linalg.generic {{.*}} attrs = {followed, target}
// shapes: -, 4x3x5, 2x4
func.func @panel(%a: tensor<2x5x3xf32>, %b: tensor<?x3x5xf32>, %c: tensor<2x?xf32>) -> tensor<2x?xf32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i, m, j, n) -> (m, i, j)>, affine_map<(i, m, j, n) -> (n, j, i)>,
                       affine_map<(i, m, j, n) -> (m, n)>],
      iterator_types = ["reduction", "parallel", "reduction", "parallel"]}
      ins(%a, %b : tensor<2x5x3xf32>, tensor<?x3x5xf32>) outs(%c : tensor<2x?xf32>) attrs = {target} {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<2x?xf32>
  return %0 : tensor<2x?xf32>
}

// CHECK-LABEL: func.func @own_init
// CHECK:       %[[SHARED:.*]] = tensor.empty
// CHECK:       linalg.exp {{.*}} outs(%[[SHARED]] :
// CHECK:       %[[OWN:.*]] = tensor.empty
// CHECK:       linalg.abs {{.*}} outs(%[[OWN]] :
func.func @own_init(%x: tensor<4xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %0 = linalg.exp ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.abs ins(%0 : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %product = transform.structured.match attributes {target} in %root : (!op) -> !op
    %copy = transform.reshape.copy_operand %product[1] : (!op) -> !op
    %loops = transform.reshape.loop_reductions %product : (!op) -> !op
    transform.annotate %product "followed" : !op

    %abs = transform.structured.match ops{["linalg.abs"]} in %root : (!op) -> !op
    %empty = transform.reshape.copy_operand %abs[-1] : (!op) -> !op
    %none = transform.reshape.loop_reductions %abs : (!op) -> !op
    transform.yield
  }
}
