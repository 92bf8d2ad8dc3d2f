// Sums keep their order, also where a parallel loop shares a subscript with a
// reduction.
// RUN: reshape-opt %s --transform-interpreter -o %t
// RUN: reshape-check %s %t
func.func @f(%x: tensor<16xf32>, %w: tensor<5xf32>, %c: tensor<20xf32>) -> tensor<20xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i + k)>],
                       iterator_types = ["parallel", "reduction"]}
      ins(%x, %w : tensor<16xf32>, tensor<5xf32>) outs(%c : tensor<20xf32>) attrs = {t} {
  ^bb0(%a: f32, %b: f32, %o: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %o, %p : f32
    linalg.yield %s : f32
  } -> tensor<20xf32>
  return %r : tensor<20xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %t = transform.structured.match attributes {t} in %root : (!op) -> !op
    transform.sequence %t : !op failures(suppress) {
    ^bb0(%each: !op):
      transform.reshape.loop_reductions %each : (!op) -> !op
    }
    transform.yield
  }
}
