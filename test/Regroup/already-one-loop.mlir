// Rewritten or refused: there is nothing to merge; the payload stays as it is and a success still
// yields a handle to the op.

// RUN: %rewrite %s | FileCheck %s

// CHECK: linalg.generic{{.*}}ins(%arg0 : tensor<7xf32>) outs(%arg1 : tensor<7xf32>)
// CHECK-SAME: {rewritten, target}

func.func @main(%a: tensor<7xf32>, %init: tensor<7xf32>) -> tensor<7xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<7xf32>)
      outs(%init : tensor<7xf32>) attrs = {target} {
  ^bb0(%x: f32, %o: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> tensor<7xf32>
  return %r : tensor<7xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    %ops, %new = transform.reshape.collapse_dims %target
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.annotate %ops "rewritten" : !transform.any_op
    transform.yield
  }
}
