// RUN: reshape-opt %s --transform-interpreter --verify-diagnostics -o /dev/null

!t = tensor<4xf32>
ml_program.global private mutable @state(dense<0.5> : !t) : !t
func.func @f(%x: !t) -> !t {
  %old = ml_program.global_load @state : !t {target}
  %empty = tensor.empty() : !t
  %above = linalg.exp {target} ins(%old : !t) outs(%empty : !t) -> !t
  // expected-remark @below {{may move}}
  %local = linalg.abs {target} ins(%above : !t) outs(%empty : !t) -> !t
  %new = math.cos %x : !t
  ml_program.global_store @state = %new : !t
  // expected-remark @below {{may move}}
  %below = linalg.negf {target} ins(%local : !t) outs(%empty : !t) -> !t
  %sum = arith.addf %local, %below {place} : !t
  %late = math.tanh %sum {target} : !t
  return %late : !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %targets = transform.structured.match attributes {target} in %root : (!op) -> !op
    %place = transform.structured.match attributes {place} in %root : (!op) -> !op
    transform.sequence %targets : !op failures(suppress) {
    ^bb0(%ops: !op):
      %movable = transform.reshape.match_movable %ops to %place : (!op, !op) -> !op
      transform.debug.emit_remark_at %movable, "may move" : !op
    }
    transform.yield
  }
}
