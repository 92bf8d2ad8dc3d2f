// RUN: %rewrite %s --transform-interpreter --verify-diagnostics > %t
// RUN: FileCheck %s < %t
// RUN: reshape-check %s %t --bufferize

!t = tensor<8x4xf32>

// CHECK-LABEL: func.func @consumers
// CHECK:       scf.forall (%{{.*}}, %{{.*}}) in (4, 1)
// CHECK:         linalg.exp
// CHECK:         math.sin
// CHECK:         linalg.softmax {consumer} dimension(1)
// CHECK:         arith.addf
// CHECK:         in_parallel
// CHECK:       linalg.softmax {consumer} dimension(0)
func.func @consumers(%x: !t) -> !t {
  %empty = tensor.empty() : !t
  %e = linalg.exp {target} ins(%x : !t) outs(%empty : !t) -> !t
  %s = math.sin %x {producer} : !t
  %rows = linalg.softmax {consumer} dimension(1) ins(%e : !t) outs(%empty : !t) -> !t
  %sum = arith.addf %rows, %s {consumer} : !t
  // expected-remark @below {{'linalg.softmax' stays outside the loop, because it reads more than one tile}}
  %columns = linalg.softmax {consumer} dimension(0) ins(%sum : !t) outs(%empty : !t) -> !t
  return %columns : !t
}

// CHECK-LABEL: func.func @path_leaves_the_loop
// CHECK:       math.sin
// CHECK:       scf.forall
func.func @path_leaves_the_loop(%x: !t) -> !t {
  %empty = tensor.empty() : !t
  // expected-remark @below {{because the loop would need all of a result that it computes}}
  %s = math.sin %x {producer} : !t
  %other = math.cos %s : !t
  %y = linalg.add {target} ins(%s, %other : !t, !t) outs(%empty : !t) -> !t
  return %y : !t
}

// Each tile computes the rows of its windows again.
// CHECK-LABEL: func.func @window
// CHECK-NOT:   linalg.exp
// CHECK:       scf.forall
// CHECK:         linalg.exp {{.*}} -> tensor<10xf32>
// CHECK:         linalg.conv_1d
func.func @window(%x: tensor<18xf32>, %w: tensor<3xf32>, %init: tensor<16xf32>) -> tensor<16xf32> {
  %empty = tensor.empty() : tensor<18xf32>
  %e = linalg.exp {producer} ins(%x : tensor<18xf32>) outs(%empty : tensor<18xf32>) -> tensor<18xf32>
  %y = linalg.conv_1d {target} ins(%e, %w : tensor<18xf32>, tensor<3xf32>) outs(%init : tensor<16xf32>) -> tensor<16xf32>
  return %y : tensor<16xf32>
}

// The producer lacks the loop over columns, and is repeated along it.
// CHECK-LABEL: func.func @repeated
// CHECK-NOT:   math.exp
// CHECK:       scf.forall (%{{.*}}, %{{.*}}) in (8, 2)
// CHECK:         math.exp %{{.*}} : tensor<1x4xf32>
func.func @repeated(%x: !t, %w: tensor<4x16xf32>, %init: tensor<8x16xf32>) -> tensor<8x16xf32> {
  %e = math.exp %x {producer} : !t
  %y = linalg.matmul {target} ins(%e, %w : !t, tensor<4x16xf32>) outs(%init : tensor<8x16xf32>) -> tensor<8x16xf32>
  return %y : tensor<8x16xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %targets = transform.structured.match attributes {target} in %root : (!op) -> !op
    %producers = transform.structured.match attributes {producer} in %root : (!op) -> !op
    %consumers = transform.structured.match attributes {consumer} in %root : (!op) -> !op
    %size = transform.param.constant 8 : i64 -> !transform.param<i64>
    %loops = transform.reshape.tile_and_fuse %targets producers %producers consumers %consumers parallel = %size
        : (!op, !op, !op, !transform.param<i64>) -> !op
    transform.yield
  }
}
