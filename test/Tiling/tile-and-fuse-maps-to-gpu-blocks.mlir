// The loop of tile_and_fuse must be able to become a GPU launch, as that of tile_using_forall can.
// RUN: reshape-opt %s --transform-interpreter -o %t
// RUN: grep -E '^ *\} \{mapping = \[#gpu.block<y>, #gpu.block<x>\]\}' %t
// RUN: grep -E 'scf.forall \(.*\) in \(4, 2\)' %t
func.func @product(%a: tensor<128x32xf32>, %b: tensor<32x128xf32>, %c: tensor<128x128xf32>) -> tensor<128x128xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<128x32xf32>, tensor<32x128xf32>) outs(%c : tensor<128x128xf32>) -> tensor<128x128xf32>
  return %r : tensor<128x128xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %mm = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %loop = transform.reshape.tile_and_fuse %mm {m = 32, n = 64, mapping = [#gpu.block<y>, #gpu.block<x>]} : (!op) -> !op
    transform.yield
  }
}
