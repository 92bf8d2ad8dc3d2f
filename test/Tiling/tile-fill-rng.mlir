// The tiles of a named op that reads linalg.index must mean the same once printed.
// RUN: reshape-opt %s --transform-interpreter -o %t
// RUN: reshape-check %s %t
func.func @f(%seed: i32) -> tensor<8x8xf32> {
  %lo = arith.constant 0.0 : f64
  %hi = arith.constant 1.0 : f64
  %e = tensor.empty() : tensor<8x8xf32>
  %r = linalg.fill_rng_2d {t} ins(%lo, %hi, %seed : f64, f64, i32) outs(%e : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %r : tensor<8x8xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %t = transform.structured.match attributes {t} in %root : (!op) -> !op
    transform.sequence %t : !op failures(suppress) {
    ^bb0(%each: !op):
      transform.reshape.tile_and_fuse %each {parallel = 4} : (!op) -> !op
    }
    transform.yield
  }
}
