// RUN: %rewrite %s %apply=specialize | FileCheck %s

// CHECK-LABEL: @swapped_inputs
// CHECK-NEXT:    linalg.matmul ins(%arg1, %arg0 :
func.func @swapped_inputs(%a: tensor<4x3xf32>, %b: tensor<2x4xf32>, %c: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<4x3xf32>, tensor<2x4xf32>) outs(%c : tensor<2x3xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %sum, %p : f32
    linalg.yield %s : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @explicit_maps
// CHECK-NEXT:    linalg.matmul indexing_maps = [{{.*}} -> (d0, d2)>, {{.*}} -> (d1, d2)>,
func.func @explicit_maps(%a: tensor<2x4xf32>, %b: tensor<3x4xf32>, %c: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x4xf32>, tensor<3x4xf32>) outs(%c : tensor<2x3xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %sum, %p : f32
    linalg.yield %s : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @loops_in_another_order
// CHECK-NEXT:    linalg.batch_matmul ins(%arg0, %arg1 :
func.func @loops_in_another_order(%a: tensor<5x2x4xf32>, %b: tensor<5x4x3xf32>, %c: tensor<5x2x3xf32>) -> tensor<5x2x3xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(k, n, b, m) -> (b, m, k)>, affine_map<(k, n, b, m) -> (b, k, n)>, affine_map<(k, n, b, m) -> (b, m, n)>],
      iterator_types = ["reduction", "parallel", "parallel", "parallel"]}
      ins(%a, %b : tensor<5x2x4xf32>, tensor<5x4x3xf32>) outs(%c : tensor<5x2x3xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %sum, %p : f32
    linalg.yield %s : f32
  } -> tensor<5x2x3xf32>
  return %r : tensor<5x2x3xf32>
}

// CHECK-LABEL: @matrix_and_vector
// CHECK-NEXT:    linalg.matvec
func.func @matrix_and_vector(%a: tensor<2x4xf32>, %b: tensor<4xf32>, %c: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<2x4xf32>, tensor<4xf32>) outs(%c : tensor<2xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %sum, %p : f32
    linalg.yield %s : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @batched_vectors
// CHECK-NEXT:    linalg.batch_vecmat
func.func @batched_vectors(%a: tensor<5x4xf32>, %b: tensor<5x4x3xf32>, %c: tensor<5x3xf32>) -> tensor<5x3xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(b, n, k) -> (b, k)>, affine_map<(b, n, k) -> (b, k, n)>, affine_map<(b, n, k) -> (b, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<5x4xf32>, tensor<5x4x3xf32>) outs(%c : tensor<5x3xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %sum, %p : f32
    linalg.yield %s : f32
  } -> tensor<5x3xf32>
  return %r : tensor<5x3xf32>
}

// CHECK-LABEL: @two_loops_for_n
// CHECK-NEXT:    linalg.contract
func.func @two_loops_for_n(%a: tensor<2x4xf32>, %b: tensor<4x5x3xf32>, %c: tensor<2x5x3xf32>) -> tensor<2x5x3xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(m, h, n, k) -> (m, k)>, affine_map<(m, h, n, k) -> (k, h, n)>, affine_map<(m, h, n, k) -> (m, h, n)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<2x4xf32>, tensor<4x5x3xf32>) outs(%c : tensor<2x5x3xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %sum, %p : f32
    linalg.yield %s : f32
  } -> tensor<2x5x3xf32>
  return %r : tensor<2x5x3xf32>
}

// CHECK-LABEL: @window
// CHECK-NEXT:    linalg.generic
func.func @window(%a: tensor<6xf32>, %b: tensor<3xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<6xf32>, tensor<3xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %sum, %p : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @movers
// CHECK-NEXT:    linalg.copy
// CHECK-NEXT:    linalg.broadcast {{.*}} dimensions = [0]
func.func @movers(%x: tensor<3xf32>, %a: tensor<3xf32>, %b: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %copy = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<3xf32>) outs(%a : tensor<3xf32>) {
  ^bb0(%v: f32, %o: f32):
    linalg.yield %v : f32
  } -> tensor<3xf32>
  %rows = linalg.generic {indexing_maps = [affine_map<(j, i) -> (j)>, affine_map<(j, i) -> (i, j)>],
                          iterator_types = ["parallel", "parallel"]}
      ins(%copy : tensor<3xf32>) outs(%b : tensor<2x3xf32>) {
  ^bb0(%v: f32, %o: f32):
    linalg.yield %v : f32
  } -> tensor<2x3xf32>
  return %rows : tensor<2x3xf32>
}
