// RUN: reshape-opt %s --transform-interpreter -o %t
// RUN: FileCheck %s < %t
// RUN: reshape-check %s %t

!op = !transform.any_op

// CHECK-LABEL: func.func @both_loops
// CHECK:       linalg.matmul {first, piece} {{.*}} -> tensor<12x16xf32>
// CHECK:       linalg.matmul {piece} {{.*}} -> tensor<12x3xf32>
// CHECK:       linalg.matmul {piece} {{.*}} -> tensor<5x16xf32>
// CHECK:       linalg.matmul {piece} {{.*}} -> tensor<5x3xf32>
func.func @both_loops(%a: tensor<17x7xf32>, %b: tensor<7x19xf32>, %c: tensor<17x19xf32>) -> tensor<17x19xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<17x7xf32>, tensor<7x19xf32>) outs(%c : tensor<17x19xf32>) -> tensor<17x19xf32>
  return %0 : tensor<17x19xf32>
}

// CHECK-LABEL: func.func @good_divisor_or_dynamic
// CHECK-NEXT:  linalg.matmul {first, piece} {{.*}} -> tensor<8x?xf32>
// shapes: -, 7x19, 8x19
func.func @good_divisor_or_dynamic(%a: tensor<8x7xf32>, %b: tensor<7x?xf32>, %c: tensor<8x?xf32>) -> tensor<8x?xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<8x7xf32>, tensor<7x?xf32>) outs(%c : tensor<8x?xf32>) -> tensor<8x?xf32>
  return %0 : tensor<8x?xf32>
}

// CHECK-LABEL: func.func @a_fill_for_each_piece
// CHECK-NOT:   linalg.fill {{.*}} -> tensor<7x4xf32>
// CHECK:       %[[WHOLE:.*]] = linalg.fill ins(%arg2 : {{.*}} -> tensor<6x4xf32>
// CHECK:       linalg.matmul {{.*}} outs(%[[WHOLE]] :
// CHECK:       %[[REST:.*]] = linalg.fill ins(%arg2 : {{.*}} -> tensor<1x4xf32>
// CHECK:       linalg.matmul {{.*}} outs(%[[REST]] :
func.func @a_fill_for_each_piece(%a: tensor<7x3xf32>, %b: tensor<3x4xf32>, %bias: f32) -> tensor<7x4xf32> {
  %empty = tensor.empty() : tensor<7x4xf32>
  %init = linalg.fill ins(%bias : f32) outs(%empty : tensor<7x4xf32>) -> tensor<7x4xf32>
  %0 = linalg.matmul ins(%a, %b : tensor<7x3xf32>, tensor<3x4xf32>) outs(%init : tensor<7x4xf32>) -> tensor<7x4xf32>
  return %0 : tensor<7x4xf32>
}

// CHECK-LABEL: func.func @splat
// CHECK-COUNT-2: linalg.fill
func.func @splat(%a: tensor<7x3xf32>, %b: tensor<3x4xf32>) -> tensor<7x4xf32> {
  %init = arith.constant dense<2.5> : tensor<7x4xf32>
  %0 = linalg.matmul ins(%a, %b : tensor<7x3xf32>, tensor<3x4xf32>) outs(%init : tensor<7x4xf32>) -> tensor<7x4xf32>
  return %0 : tensor<7x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %products = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %pieces = transform.reshape.split_remainders %products {m = 6, n = 16} : (!op) -> !op
    transform.annotate %products "first" : !op
    transform.annotate %pieces "piece" : !op
    transform.yield
  }
}
