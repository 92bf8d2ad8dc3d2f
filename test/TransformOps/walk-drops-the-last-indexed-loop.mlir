// The payload is valid between two actions.
// RUN: reshape-opt %s --transform-interpreter | FileCheck %s

// CHECK:     iterator_types = []
// CHECK-NOT: linalg.index
func.func @f(%x: tensor<1xf32>, %table: tensor<3xf32>) -> tensor<1xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%x : tensor<1xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %found = tensor.extract %table[%i] : tensor<3xf32>
    linalg.yield %found : f32
  } -> tensor<1xf32>
  return %r : tensor<1xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @generic(%op: !op {transform.readonly}) -> !op {
    transform.match.operation_name %op ["linalg.generic"] : !op
    transform.yield %op : !op
  }
  transform.named_sequence @drop(%op: !op {transform.readonly}) {
    %function = transform.get_parent_op %op {isolated_from_above} : (!op) -> !op
    %lookup = transform.structured.match ops{["tensor.extract"]} in %op : (!op) -> !op
    %ops, %new = transform.reshape.drop_unit_dims %op : (!op) -> (!op, !op)
    transform.verify %function : !op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    %same = transform.foreach_match in %root @generic -> @drop : (!op) -> !op
    transform.yield
  }
}
