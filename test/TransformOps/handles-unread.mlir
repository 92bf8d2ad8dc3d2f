// A handle that nothing reads again is not updated. Every way to read one later must count.

// DEFINE: %{run} = %rewrite %s --transform-interpreter=entry-point
// RUN: %{run}=never_read 2>&1 | FileCheck %s --check-prefixes=CHECK,TILED
// RUN: %{run}=read_by_the_caller 2>&1 | FileCheck %s --check-prefixes=EMPTY,CHECK
// RUN: %{run}=read_after_the_yield 2>&1 | FileCheck %s --check-prefixes=EMPTY,CHECK
// RUN: %{run}=read_in_a_later_region 2>&1 | FileCheck %s --check-prefixes=EMPTY,CHECK
// RUN: %{run}=read_through_a_copy 2>&1 | FileCheck %s --check-prefixes=EMPTY,CHECK
// RUN: %{run}=read_in_the_next_iteration 2>&1 | FileCheck %s --check-prefixes=FULL,EMPTY,CHECK

// FULL: remark: 2 : i64
// EMPTY: remark: 0 : i64
// CHECK-LABEL: func @difference(
// CHECK-NOT: tensor.expand_shape
// TILED: scf.for
// CHECK: linalg.sub{{.*}}-> tensor<{{[36]}}xf32>
func.func @difference(%a: tensor<6xf32>, %b: tensor<6xf32>) -> tensor<2x3xf32> {
  %x = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %y = tensor.expand_shape %b [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.sub ins(%x, %y : tensor<2x3xf32>, tensor<2x3xf32>) outs(%init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @match(%root: !op {transform.readonly}) -> !op {
    %expands = transform.structured.match ops{["tensor.expand_shape"]} in %root : (!op) -> !op
    transform.yield %expands : !op
  }

  transform.named_sequence @count(%ops: !op {transform.readonly}) {
    %count = transform.num_associations %ops : (!op) -> !transform.param<i64>
    transform.debug.emit_param_as_remark %count : !transform.param<i64>
    transform.yield
  }

  transform.named_sequence @fuse(%expands: !op {transform.readonly}) {
    %0:2 = transform.reshape.fuse_by_collapsing %expands : (!op) -> (!op, !op)
    transform.yield
  }

  transform.named_sequence @match_and_fuse(%root: !op {transform.readonly}) -> !op {
    %expands = transform.include @match failures(propagate) (%root) : (!op) -> !op
    %0:2 = transform.reshape.fuse_by_collapsing %expands : (!op) -> (!op, !op)
    transform.yield %expands : !op
  }

  // To consume a handle, the interpreter looks through all the others.
  transform.named_sequence @never_read(%root: !op {transform.readonly}) {
    %expands = transform.include @match failures(propagate) (%root) : (!op) -> !op
    %sub, %views = transform.reshape.fuse_by_collapsing %expands : (!op) -> (!op, !op)
    %0:2 = transform.structured.tile_using_for %sub tile_sizes [3] : (!op) -> (!op, !op)
    %func = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %1 = transform.apply_registered_pass "cse" to %func : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @read_by_the_caller(%root: !op {transform.readonly}) {
    %expands = transform.include @match failures(propagate) (%root) : (!op) -> !op
    transform.include @fuse failures(propagate) (%expands) : (!op) -> ()
    transform.include @count failures(propagate) (%expands) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence @read_after_the_yield(%root: !op {transform.readonly}) {
    %expands = transform.include @match_and_fuse failures(propagate) (%root) : (!op) -> !op
    transform.include @count failures(propagate) (%expands) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence @read_in_a_later_region(%root: !op {transform.readonly}) {
    %expands = transform.include @match failures(propagate) (%root) : (!op) -> !op
    %0:2 = transform.reshape.fuse_by_collapsing %expands : (!op) -> (!op, !op)
    transform.foreach %root : !op {
    ^bb0(%once: !op):
      transform.include @count failures(propagate) (%expands) : (!op) -> ()
    }
    transform.yield
  }

  transform.named_sequence @read_through_a_copy(%root: !op {transform.readonly}) {
    %expands = transform.include @match failures(propagate) (%root) : (!op) -> !op
    %copy = transform.merge_handles %expands : !op
    %0:2 = transform.reshape.fuse_by_collapsing %expands : (!op) -> (!op, !op)
    transform.include @count failures(propagate) (%copy) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence @read_in_the_next_iteration(%root: !op {transform.readonly}) {
    %expands = transform.include @match failures(propagate) (%root) : (!op) -> !op
    %twice = transform.merge_handles %root, %root : !op
    transform.foreach %twice : !op {
    ^bb0(%each: !op):
      transform.include @count failures(propagate) (%expands) : (!op) -> ()
      %0:2 = transform.reshape.fuse_by_collapsing %expands : (!op) -> (!op, !op)
    }
    transform.yield
  }
}
