// Vectors of 8-bit floats get a verdict.

// RUN: reshape-opt %s --transform-preload-library=transform-library-paths=%library,%scripts/cpu.mlir \
// RUN:   --transform-interpreter -o %t
// RUN: FileCheck %s < %t
// RUN: reshape-check %s %t

// CHECK: arith.extf {{.*}} : vector<4x8xf8E4M3FN> to vector<4x8xf32>
func.func @widening_product(%x: tensor<4x3xf8E4M3FN>, %w: tensor<3x8xf8E4M3FN>, %c: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %0 = linalg.matmul ins(%x, %w : tensor<4x3xf8E4M3FN>, tensor<3x8xf8E4M3FN>) outs(%c : tensor<4x8xf32>) -> tensor<4x8xf32>
  return %0 : tensor<4x8xf32>
}
