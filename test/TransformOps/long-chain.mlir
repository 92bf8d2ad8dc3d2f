// Nothing recurses on the depth of the graph: a chain of 100,000 reshapes goes through.

// RUN: %python %S/Inputs/long_chain.py 100000 | reshape-opt --emit-bytecode -o %t
// DEFINE: %{run} = reshape-opt %t --transform-preload-library=transform-library-paths=%s \
// DEFINE:   --transform-interpreter=entry-point
// RUN: %{run}=compose_last | FileCheck %s
// RUN: %{run}=propagate | FileCheck %s
// RUN: %{run}=count -o /dev/null 2>&1 | FileCheck %s --check-prefix=COUNT

// CHECK: %[[FIRST:.+]] = math.exp %arg0
// CHECK-NEXT: math.absf %[[FIRST]]
// COUNT: remark: 100000 : i64

module attributes {transform.with_named_sequence} {
  transform.named_sequence @compose_last(%root: !transform.any_op {transform.readonly}) {
    %last = transform.structured.match attributes {last} in %root : (!transform.any_op) -> !transform.any_op
    %left = transform.reshape.compose %last : (!transform.any_op) -> !transform.any_op
    transform.yield
  }

  transform.named_sequence @propagate(%root: !transform.any_op {transform.readonly}) {
    %left = transform.reshape.propagate %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }

  transform.named_sequence @count(%root: !transform.any_op {transform.readonly}) {
    %reshapes = transform.reshape.match_interior %root : (!transform.any_op) -> !transform.any_op
    %count = transform.num_associations %reshapes : (!transform.any_op) -> !transform.param<i64>
    transform.debug.emit_param_as_remark %count : !transform.param<i64>
    transform.yield
  }
}
