// A script of one's own must be able to include the CPU schedule, as it includes @reshape_fuse.
// RUN: reshape-run %s | grep vector.transfer_write
func.func @product(%a: tensor<12x32xf32>, %b: tensor<32x32xf32>, %c: tensor<12x32xf32>) -> tensor<12x32xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<12x32xf32>, tensor<32x32xf32>) outs(%c : tensor<12x32xf32>) -> tensor<12x32xf32>
  return %r : tensor<12x32xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence private @reshape_cpu(!transform.any_op {transform.readonly})
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.include @reshape_cpu failures(propagate) (%f) : (!transform.any_op) -> ()
    transform.yield
  }
}
