// A graph op keeps the names that the script counts on, and a targeted op warns.

// RUN: reshape-opt %s --transform-interpreter=entry-point=read_later 2>&1 | FileCheck %s --check-prefixes=TYPED,KEPT
// TYPED: remark: stays: {{.*}} it must keep its name, which is the type of a handle that the script reads later
// KEPT: = linalg.matmul

// RUN: reshape-opt %s --transform-interpreter=entry-point=read_before | FileCheck %s --check-prefix=RENAMED
// RENAMED: = linalg.contract

// RUN: reshape-opt %s --transform-interpreter=entry-point=yet_to_visit 2>&1 | FileCheck %s --check-prefix=LOOP
// LOOP: remark: stays: {{.*}} it must keep its name until a transform.foreach has visited it
// LOOP: remark: goes
// LOOP: = linalg.contract

// RUN: reshape-opt %s --transform-interpreter=entry-point=targeted 2>&1 | FileCheck %s --check-prefix=WARN
// WARN: warning: a handle of type '!transform.op<"linalg.matmul">' now holds a 'linalg.contract'
// WARN: = linalg.contract

// The trip's handle gets the new op although the rewrite is in another sequence.
// RUN: reshape-opt %s --transform-interpreter=entry-point=renamed_by_callee | FileCheck %s --check-prefix=TRIP
// TRIP: = linalg.contract {{.*}}visited

func.func @f(%x: tensor<6x4xf32>, %w: tensor<4x4xf32>, %z: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %a = arith.negf %x {listed} : tensor<6x4xf32>
  %q = linalg.matmul {listed} ins(%a, %w : tensor<6x4xf32>, tensor<4x4xf32>) outs(%x : tensor<6x4xf32>) -> tensor<6x4xf32>
  %e = tensor.expand_shape %q [[0, 1], [2]] output_shape [2, 3, 4] : tensor<6x4xf32> into tensor<2x3x4xf32>
  %r = linalg.softmax dimension(1) ins(%e : tensor<2x3x4xf32>) outs(%z : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

!op = !transform.any_op
!matmul = !transform.op<"linalg.matmul">
module attributes {transform.with_named_sequence} {
  transform.named_sequence @simplify(%root: !op {transform.readonly}) {
    transform.reshape.explain %root : (!op) -> ()
    %left = transform.reshape.propagate %root : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @fuse(%root: !op {transform.readonly}) {
    %reshapes = transform.structured.match ops{["tensor.expand_shape"]} in %root : (!op) -> !op
    %0:2 = transform.reshape.fuse_by_expansion %reshapes : (!op) -> (!op, !op)
    transform.yield
  }

  transform.named_sequence @read_later(%root: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !matmul
    transform.reshape.explain %root : (!op) -> ()
    %left = transform.reshape.propagate %root : (!op) -> !op
    transform.verify %matmul : !matmul
    transform.yield
  }
  transform.named_sequence @read_before(%root: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !matmul
    transform.verify %matmul : !matmul
    transform.include @simplify failures(propagate) (%root) : (!op) -> ()
    transform.yield
  }
  transform.named_sequence @yet_to_visit(%root: !op {transform.readonly}) {
    %ops = transform.structured.match attributes {listed} in %root : (!op) -> !op
    transform.foreach %ops : !op {
    ^bb0(%each: !op):
      transform.include @simplify failures(propagate) (%root) : (!op) -> ()
    }
    transform.yield
  }
  transform.named_sequence @targeted(%root: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !matmul
    transform.include @fuse failures(propagate) (%root) : (!op) -> ()
    transform.verify %matmul : !matmul
    transform.yield
  }
  transform.named_sequence @renamed_by_callee(%root: !op {transform.readonly}) {
    %ops = transform.structured.match attributes {listed} in %root : (!op) -> !op
    transform.foreach %ops : !op {
    ^bb0(%each: !op):
      transform.include @fuse failures(suppress) (%root) : (!op) -> ()
      transform.annotate %each "visited" : !op
    }
    transform.yield
  }
}
