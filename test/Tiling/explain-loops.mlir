// RUN: %unchanged %s
// RUN: reshape-opt %s --transform-interpreter -o /dev/null 2>&1 | FileCheck %s
// CHECK: note: this op reads it

!t = tensor<16x16xf32>

func.func private @opaque(!t) -> !t

func.func @causes(%x: !t, %small: tensor<4xf32>) -> (!t, tensor<4xf32>) {
  %empty = tensor.empty() : !t
  // expected-remark @below {{stays: the func.call that writes it can join no loop, because it writes to memory}}
  %a = call @opaque(%x) : (!t) -> !t
  // expected-note @below {{this op reads it}}
  %b = math.exp %a : !t
  // expected-remark @below {{stays: no loop is parallel both in the ops that write it and in those that read it}}
  %rows = linalg.softmax dimension(1) ins(%b : !t) outs(%empty : !t) -> !t
  // expected-note @below {{this op reads it}}
  %columns = linalg.softmax dimension(0) ins(%rows : !t) outs(%empty : !t) -> !t
  // expected-remark @below {{stays: its ops fit tile_bytes without a loop}}
  %c = math.exp %small : tensor<4xf32>
  // expected-note @below {{this op reads it}}
  %d = math.exp %c : tensor<4xf32>
  return %columns, %d : !t, tensor<4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.reshape.explain %root {loops, tile_bytes = 256} : (!op) -> ()
    transform.yield
  }
}
