// A reduction with two results must join a loop over whole rows, as with stock fuse.
// RUN: reshape-opt %s --transform-interpreter -o %t
// RUN: reshape-check %s %t
// RUN: FileCheck %s < %t
// CHECK-NOT: arith.maximumf
// CHECK: scf.forall
// CHECK: arith.maximumf
// CHECK-NOT: arith.maximumf
func.func @main(%x: tensor<12x16xf32>) -> tensor<12x16xf32> {
  %z_e = tensor.empty() : tensor<12xf32>
  %z_v = arith.constant 0.0 : f32
  %z = linalg.fill ins(%z_v : f32) outs(%z_e : tensor<12xf32>) -> tensor<12xf32>
  %m, %s = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<12x16xf32>) outs(%z, %z : tensor<12xf32>, tensor<12xf32>) {
  ^bb0(%a0: f32, %o0: f32, %o1: f32):
    %v = arith.maximumf %o0, %a0 : f32
    %w = arith.addf %o1, %a0 : f32
    linalg.yield %v, %w : f32, f32
  } -> (tensor<12xf32>, tensor<12xf32>)
  %y_e = tensor.empty() : tensor<12x16xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %m, %s : tensor<12x16xf32>, tensor<12xf32>, tensor<12xf32>) outs(%y_e : tensor<12x16xf32>) {
  ^bb0(%a0: f32, %a1: f32, %a2: f32, %o0: f32):
    %d = arith.subf %a0, %a1 : f32
    %v = arith.divf %d, %a2 : f32
    linalg.yield %v : f32
  } -> tensor<12x16xf32>
  return %y : tensor<12x16xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %return = transform.structured.match ops{["func.return"]} in %root : (!op) -> !op
    %last = transform.get_producer_of_operand %return[0] : (!op) -> !op
    %all = transform.structured.match interface{TilingInterface} in %root : (!op) -> !op
    %loop = transform.reshape.tile_and_fuse %last producers %all {parallel = 32} : (!op, !op) -> !op
    transform.yield
  }
}
