// MLIR's tiling slices wrongly along a subscript that divides or reverses its
// loop, so the back end leaves such an op alone.

// RUN: reshape-opt %s --transform-preload-library=transform-library-paths=%library,%scripts/cpu.mlir \
// RUN:   --transform-interpreter=entry-point=cpu_back_end -o %t
// RUN: reshape-check %s %t
// RUN: FileCheck %s < %t

// CHECK-LABEL: func.func @divided(
// CHECK-NOT:   scf.forall
func.func @divided(%x: tensor<8x5xf32>, %w: tensor<5x32xf32>, %c: tensor<23x32xf32>) -> tensor<23x32xf32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i floordiv 3, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<8x5xf32>, tensor<5x32xf32>) outs(%c : tensor<23x32xf32>) {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %product = arith.mulf %a, %b : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<23x32xf32>
  return %0 : tensor<23x32xf32>
}

// CHECK-LABEL: func.func @reversed(
// CHECK-NOT:   scf.forall
func.func @reversed(%x: tensor<23x5xf32>, %w: tensor<5x32xf32>, %c: tensor<23x32xf32>) -> tensor<23x32xf32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (22 - i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<23x5xf32>, tensor<5x32xf32>) outs(%c : tensor<23x32xf32>) {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %product = arith.mulf %a, %b : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<23x32xf32>
  return %0 : tensor<23x32xf32>
}

// CHECK-LABEL: func.func @wrapped(
// CHECK-NOT:   scf.forall
func.func @wrapped(%x: tensor<5x5xf32>, %w: tensor<5x32xf32>, %c: tensor<23x32xf32>) -> tensor<23x32xf32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i mod 5, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<5x5xf32>, tensor<5x32xf32>) outs(%c : tensor<23x32xf32>) {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %product = arith.mulf %a, %b : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<23x32xf32>
  return %0 : tensor<23x32xf32>
}

// CHECK-LABEL: func.func @reversed_sum(
// CHECK-NOT:   scf.forall
func.func @reversed_sum(%x: tensor<23x5xf32>, %w: tensor<5x32xf32>, %c: tensor<23x32xf32>) -> tensor<23x32xf32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, 4 - k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<23x5xf32>, tensor<5x32xf32>) outs(%c : tensor<23x32xf32>) {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %product = arith.mulf %a, %b : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<23x32xf32>
  return %0 : tensor<23x32xf32>
}

// CHECK-LABEL: func.func @shifted(
// CHECK:       arith.addf {{.*}} : vector<
func.func @shifted(%x: tensor<25x14xf32>, %w: tensor<5x32xf32>, %c: tensor<23x32xf32>) -> tensor<23x32xf32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i + 2, 3 * k + 1)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<25x14xf32>, tensor<5x32xf32>) outs(%c : tensor<23x32xf32>) {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %product = arith.mulf %a, %b : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<23x32xf32>
  return %0 : tensor<23x32xf32>
}
