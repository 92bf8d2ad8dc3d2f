// Rewritten: the unit loop goes and the script gets a valid handle to the new linalg op, not to a
// reshape.

// RUN: %rewrite %s | FileCheck %s

// CHECK: linalg.generic{{.*}}ins({{.*}}: tensor<7xf32>){{.*}}{rewritten, target}

func.func @main(%a: tensor<7x1xf32>, %init: tensor<7x1xf32>) -> tensor<7x1xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<7x1xf32>)
      outs(%init : tensor<7x1xf32>) attrs = {target} {
  ^bb0(%x: f32, %o: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> tensor<7x1xf32>
  return %r : tensor<7x1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    %ops, %new = transform.reshape.drop_unit_dims %target
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.annotate %ops "rewritten" : !transform.any_op
    transform.yield
  }
}
