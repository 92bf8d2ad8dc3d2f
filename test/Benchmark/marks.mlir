// Only a script with the remarks "start" and "stop" has a marked time.

// DEFINE: %{entry} = marked
// DEFINE: %{run} = reshape-measure '--pipeline=transform-interpreter{entry-point=%{entry}}' %s
// RUN: %{run} | FileCheck %s --check-prefix=MARKED
// REDEFINE: %{entry} = unmarked
// RUN: %{run} | FileCheck %s --check-prefix=UNMARKED

// MARKED: "marked_seconds":{{[0-9.]*[1-9]}}
// UNMARKED: "marked_seconds":0,

module attributes {transform.with_named_sequence} {
  transform.named_sequence @marked(%root: !transform.any_op {transform.readonly}) {
    transform.debug.emit_remark_at %root, "start" : !transform.any_op
    transform.debug.emit_remark_at %root, "stop" : !transform.any_op
    transform.yield
  }

  transform.named_sequence @unmarked(%root: !transform.any_op {transform.readonly}) {
    transform.debug.emit_remark_at %root, "other" : !transform.any_op
    transform.yield
  }
}
