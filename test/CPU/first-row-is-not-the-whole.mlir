// Bufferization takes a vector at the origin of a short tensor for all of it, and
// would not copy the rest of a destination that must stay.

// RUN: reshape-opt %s %apply=vectorize_for_avx512 -o %t
// RUN: FileCheck %s < %t
// RUN: reshape-check %s %t --bufferize

// CHECK:      %[[ROW:.+]] = tensor.extract_slice %cst[0, 0] [1, 16]
// CHECK-NEXT: vector.transfer_write %{{.+}}, %[[ROW]]

func.func @main(%x: tensor<2x17xf32>) -> tensor<2x17xf32> {
  %table = arith.constant dense<0.75> : tensor<2x17xf32>
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (0, i)>, affine_map<(i) -> (0, i)>],
                       iterator_types = ["parallel"]}
      ins(%x : tensor<2x17xf32>) outs(%table : tensor<2x17xf32>) {
  ^bb0(%in: f32, %out: f32):
    %sum = arith.addf %in, %out : f32
    linalg.yield %sum : f32
  } -> tensor<2x17xf32>
  return %0 : tensor<2x17xf32>
}
