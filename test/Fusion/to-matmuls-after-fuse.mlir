// A matmul of the input must be a matmul again after @reshape_fuse and
// @reshape_to_matmuls, so that block packing and microkernels see it.
// RUN: reshape-run %s -o %t
// RUN: not grep linalg.contract %t
func.func @heads(%x: tensor<2x32x64xf32>, %w: tensor<64x64xf32>) -> tensor<2x4x32x16xf32> {
  %zero = arith.constant 0.0 : f32
  %rows = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x32x64xf32> into tensor<64x64xf32>
  %e0 = tensor.empty() : tensor<64x64xf32>
  %init = linalg.fill ins(%zero : f32) outs(%e0 : tensor<64x64xf32>) -> tensor<64x64xf32>
  %q = linalg.matmul ins(%rows, %w : tensor<64x64xf32>, tensor<64x64xf32>) outs(%init : tensor<64x64xf32>) -> tensor<64x64xf32>
  %split = tensor.expand_shape %q [[0, 1], [2, 3]] output_shape [2, 32, 4, 16] : tensor<64x64xf32> into tensor<2x32x4x16xf32>
  %e1 = tensor.empty() : tensor<2x4x32x16xf32>
  %r = linalg.transpose ins(%split : tensor<2x32x4x16xf32>) outs(%e1 : tensor<2x4x32x16xf32>) permutation = [0, 2, 1, 3]
  return %r : tensor<2x4x32x16xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence private @reshape_fuse(!op {transform.readonly})
  transform.named_sequence private @reshape_to_matmuls(!op {transform.readonly})
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.include @reshape_fuse failures(propagate) (%f) : (!op) -> ()
    transform.include @reshape_to_matmuls failures(propagate) (%f) : (!op) -> ()
    transform.yield
  }
}
