// RUN: reshape-opt %s --split-input-file --verify-diagnostics --emit-bytecode -o /dev/null
// RUN: sed '/^[/][/] -----/,$d' %s | reshape-opt --emit-bytecode | reshape-opt | FileCheck %s

transform.sequence failures(propagate) {
^bb0(%t: !transform.any_op):
  %p = transform.param.constant 8 : i64 -> !transform.param<i64>
  // CHECK: tile_and_fuse %arg0 consumers %arg0 m = %0 n = %0 {batch = 1 : i64} :
  %loop = transform.reshape.tile_and_fuse %t consumers %t m = %p, n = %p {batch = 1}
      : (!transform.any_op, !transform.any_op, !transform.param<i64>, !transform.param<i64>) -> !transform.any_op
  // CHECK: tile_sizes %arg0 parallel = %0 :
  %sizes = transform.reshape.tile_sizes %t parallel = %p : (!transform.any_op, !transform.param<i64>) -> !transform.param<i64>
}

// -----

transform.sequence failures(propagate) {
^bb0(%t: !transform.any_op):
  %p = transform.param.constant 8 : i64 -> !transform.param<i64>
  // expected-error @below {{has 'n' twice}}
  transform.reshape.tile_and_fuse %t n = %p {n = 4} : (!transform.any_op, !transform.param<i64>) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%t: !transform.any_op):
  %p = transform.param.constant 8 : i64 -> !transform.param<i64>
  // expected-error @below {{has no clause 'k'}}
  transform.reshape.tile_and_fuse %t k = %p : (!transform.any_op, !transform.param<i64>) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%t: !transform.any_op):
  %p = transform.param.constant 8 : i64 -> !transform.param<i64>
  // expected-error @below {{expects 'n' to be a param}}
  transform.reshape.tile_sizes %t n = %t : (!transform.any_op, !transform.any_op) -> !transform.param<i64>
}

// -----

transform.sequence failures(propagate) {
^bb0(%t: !transform.any_op):
  %p = transform.param.constant 8 : i64 -> !transform.param<i64>
  // expected-error @below {{expects 'mapping' to list at least one device mapping}}
  transform.reshape.fuse_loops %t {mapping = [1]} : (!transform.any_op) -> !transform.any_op
}

// -----

transform.sequence failures(propagate) {
^bb0(%t: !transform.any_op):
  %p = transform.param.constant 8 : i64 -> !transform.param<i64>
  // expected-error @below {{only takes 'tile_bytes' together with 'loops'}}
  transform.reshape.explain %t {tile_bytes = 8} : (!transform.any_op) -> ()
}
