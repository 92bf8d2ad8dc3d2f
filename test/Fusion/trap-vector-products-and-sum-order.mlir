// A vecmat with its loops swapped and a dot get their names; the last sum runs
// over k first and the batch inside it, so it is no batch_reduce_matmul.

// RUN: %rewrite %s %apply=specialize | FileCheck %s

// CHECK: linalg.vecmat
// CHECK: linalg.dot
// CHECK-NOT: linalg.batch_reduce_matmul

func.func @main(%v: tensor<4xf32>, %w: tensor<4x4xf32>, %c: tensor<4xf32>, %z: tensor<f32>,
                %a: tensor<4x4x4xf32>, %b: tensor<4x4x4xf32>) -> (tensor<f32>, tensor<4x4xf32>) {
  %row = linalg.generic {indexing_maps = [affine_map<(k, n) -> (k)>, affine_map<(k, n) -> (k, n)>, affine_map<(k, n) -> (n)>],
                         iterator_types = ["reduction", "parallel"]}
      ins(%v, %w : tensor<4xf32>, tensor<4x4xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %sum, %p : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %form = linalg.contract indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>]
      ins(%row, %v : tensor<4xf32>, tensor<4xf32>) outs(%z : tensor<f32>) -> tensor<f32>
  %blocks = linalg.contract
      indexing_maps = [affine_map<(k, m, n, b) -> (b, m, k)>, affine_map<(k, m, n, b) -> (b, k, n)>, affine_map<(k, m, n, b) -> (m, n)>]
      ins(%a, %b : tensor<4x4x4xf32>, tensor<4x4x4xf32>) outs(%w : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %form, %blocks : tensor<f32>, tensor<4x4xf32>
}
