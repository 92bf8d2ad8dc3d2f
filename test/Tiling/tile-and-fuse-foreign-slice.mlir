// A slice that tiling did not make is no place to fuse.
// RUN: reshape-opt %s --transform-interpreter | FileCheck %s
// CHECK: linalg.exp
// CHECK-NOT: linalg.exp
func.func @f(%x: tensor<8xf32>, %y: tensor<16xf32>) -> tensor<16xf32> {
  %e = tensor.empty() : tensor<8xf32>
  %p = linalg.exp {p} ins(%x : tensor<8xf32>) outs(%e : tensor<8xf32>) -> tensor<8xf32>
  %s = tensor.extract_slice %p[1] [3] [2] : tensor<8xf32> to tensor<3xf32>
  %o = tensor.empty() : tensor<16xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%y, %s : tensor<16xf32>, tensor<3xf32>) outs(%o : tensor<16xf32>) attrs = {t} {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %m = arith.mulf %a, %b : f32
    linalg.yield %m : f32
  } -> tensor<16xf32>
  return %r : tensor<16xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %t = transform.structured.match attributes {t} in %root : (!op) -> !op
    %p = transform.structured.match attributes {p} in %root : (!op) -> !op
    transform.reshape.tile_and_fuse %t producers %p {parallel = 4} : (!op, !op) -> !op
    transform.yield
  }
}
