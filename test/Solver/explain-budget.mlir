// To stay linear, the solver stops retrying a dim whose splits keep failing, and explain says so.

// RUN: %python %S/Inputs/many_conflicts.py | reshape-opt -o /dev/null \
// RUN:   --transform-preload-library=transform-library-paths=%s --transform-interpreter 2>&1 | FileCheck %s

// CHECK: remark: stays: the slice
// CHECK: remark: stays: too many attempts to split a dim

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.reshape.explain %root : (!transform.any_op) -> ()
    transform.yield
  }
}
