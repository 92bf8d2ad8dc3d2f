// A join that is split in another way does not say `disjoint`, on which MLIR's
// canonicalizer may crash.

// RUN: %rewrite %s %apply=propagate > %t
// RUN: FileCheck %s < %t
// RUN: mlir-opt %t --cse --canonicalize | reshape-check %s -

// CHECK:      affine.linearize_index [
// CHECK-NEXT: affine.delinearize_index

// shapes: 3, 10x3
func.func @main(%n: index, %x: tensor<10x?xf32>) -> tensor<10x?xf32> {
  %numbers = tensor.generate %n {
  ^bb0(%i: index, %j: index, %k: index):
    %product = arith.muli %i, %j : index
    %sum = arith.addi %product, %k : index
    %integer = arith.index_cast %sum : index to i32
    %real = arith.sitofp %integer : i32 to f32
    tensor.yield %real : f32
  } : tensor<2x5x?xf32>
  %rows = tensor.collapse_shape %numbers [[0, 1], [2]] : tensor<2x5x?xf32> into tensor<10x?xf32>
  %0 = linalg.softmax dimension(0) ins(%rows : tensor<10x?xf32>) outs(%x : tensor<10x?xf32>) -> tensor<10x?xf32>
  return %0 : tensor<10x?xf32>
}
