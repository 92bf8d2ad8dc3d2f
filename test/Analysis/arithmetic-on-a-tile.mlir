// Lowering lets an arith op overwrite the first operand with the type of its
// result. That keeps a tile in place just as a linalg op's destination does.
// RUN: reshape-opt %s --reshape-fuse -o %t.fused
// RUN: reshape-opt %s --reshape-propagate -o %t.propagated
// RUN: reshape-check %s %t.fused
// RUN: reshape-check %s %t.propagated
// DEFINE: %{bufferize} = reshape-opt --convert-elementwise-to-linalg --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --cse --canonicalize
// RUN: %{bufferize} %s | FileCheck %s --implicit-check-not=memref.copy
// RUN: %{bufferize} %t.fused | FileCheck %s --implicit-check-not=memref.copy
// RUN: %{bufferize} %t.propagated | FileCheck %s --implicit-check-not=memref.copy
// RUN: FileCheck %s --check-prefix=FUSED < %t.fused

// CHECK-LABEL: func @merged(
// FUSED-LABEL: func @merged(
// FUSED:       %[[TILE:.*]] = tensor.extract_slice
// FUSED-NEXT:  linalg.generic {{.*}} outs(%[[TILE]] :
// FUSED-NOT:   linalg.generic
// FUSED:       scf.forall.in_parallel
func.func @merged(%x: tensor<6xf32>, %start: tensor<18xf32>) -> tensor<18xf32> {
  %r = scf.forall (%i) = (0) to (18) step (6) shared_outs(%all = %start) -> tensor<18xf32> {
    %tile = tensor.extract_slice %all[%i] [6] [1] : tensor<18xf32> to tensor<6xf32>
    %sum = arith.addf %tile, %x : tensor<6xf32>
    %done = math.tanh %sum : tensor<6xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %done into %all[%i] [6] [1] : tensor<6xf32> into tensor<18xf32>
    }
  }
  return %r : tensor<18xf32>
}

// The tanh must read the tile before the addf overwrites it.
// CHECK-LABEL: func @read_before(
func.func @read_before(%x: tensor<6xf32>, %start: tensor<18xf32>, %first: tensor<6xf32>)
    -> (tensor<18xf32>, tensor<6xf32>) {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %c18 = arith.constant 18 : index
  %r:2 = scf.for %i = %c0 to %c18 step %c6 iter_args(%all = %start, %product = %first)
      -> (tensor<18xf32>, tensor<6xf32>) {
    %tile = tensor.extract_slice %all[%i] [6] [1] : tensor<18xf32> to tensor<6xf32>
    %empty = tensor.empty() : tensor<6xf32>
    %old = linalg.tanh ins(%tile : tensor<6xf32>) outs(%empty : tensor<6xf32>) -> tensor<6xf32>
    %done = arith.addf %tile, %x : tensor<6xf32>
    %more = linalg.mul ins(%old, %product : tensor<6xf32>, tensor<6xf32>) outs(%product : tensor<6xf32>) -> tensor<6xf32>
    %next = tensor.insert_slice %done into %all[%i] [6] [1] : tensor<6xf32> into tensor<18xf32>
    scf.yield %next, %more : tensor<18xf32>, tensor<6xf32>
  }
  return %r#0, %r#1 : tensor<18xf32>, tensor<6xf32>
}

// Merged, the addf would read elements that it has overwritten.
// CHECK-LABEL: func @read_elsewhere(
func.func @read_elsewhere(%start: tensor<12x4xf32>) -> tensor<12x4xf32> {
  %r = scf.forall (%i) = (0) to (12) step (4) shared_outs(%all = %start) -> tensor<12x4xf32> {
    %tile = tensor.extract_slice %all[%i, 0] [4, 4] [1, 1] : tensor<12x4xf32> to tensor<4x4xf32>
    %empty = tensor.empty() : tensor<4x4xf32>
    %mirrored = linalg.transpose ins(%tile : tensor<4x4xf32>) outs(%empty : tensor<4x4xf32>) permutation = [1, 0]
    %done = arith.addf %tile, %mirrored : tensor<4x4xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %done into %all[%i, 0] [4, 4] [1, 1] : tensor<4x4xf32> into tensor<12x4xf32>
    }
  }
  return %r : tensor<12x4xf32>
}

// CHECK-LABEL: func @shrunk(
// FUSED-LABEL: func @shrunk(
// FUSED:       linalg.generic {{.*}} outs(%{{.*}} : tensor<4xf32>)
// FUSED:       linalg.broadcast
func.func @shrunk(%x: tensor<4xf32>, %start: tensor<12x6xf32>) -> tensor<12x6xf32> {
  %r = scf.forall (%i) = (0) to (12) step (4) shared_outs(%all = %start) -> tensor<12x6xf32> {
    %tile = tensor.extract_slice %all[%i, 0] [4, 6] [1, 1] : tensor<12x6xf32> to tensor<4x6xf32>
    %rows = linalg.broadcast ins(%x : tensor<4xf32>) outs(%tile : tensor<4x6xf32>) dimensions = [1]
    %done = math.tanh %rows : tensor<4x6xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %done into %all[%i, 0] [4, 6] [1, 1] : tensor<4x6xf32> into tensor<12x6xf32>
    }
  }
  return %r : tensor<12x6xf32>
}

// Only the copy ties the subf to the tile.
// CHECK-LABEL: func @absorbed(
func.func @absorbed(%x: tensor<6xf32>, %y: tensor<6xf32>, %start: tensor<18xf32>) -> tensor<18xf32> {
  %r = scf.forall (%i) = (0) to (18) step (6) shared_outs(%all = %start) -> tensor<18xf32> {
    %tile = tensor.extract_slice %all[%i] [6] [1] : tensor<18xf32> to tensor<6xf32>
    %same = linalg.copy ins(%x : tensor<6xf32>) outs(%tile : tensor<6xf32>) -> tensor<6xf32>
    %done = arith.subf %same, %y : tensor<6xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %done into %all[%i] [6] [1] : tensor<6xf32> into tensor<18xf32>
    }
  }
  return %r : tensor<18xf32>
}

// A tile of 8x3 would save a reshape, but part the two slices.
// CHECK-LABEL: func @reshaped(
func.func @reshaped(%x: tensor<3x8xf32>, %start: tensor<75xf32>) -> tensor<75xf32> {
  %empty = tensor.empty() : tensor<8x3xf32>
  %a = linalg.transpose ins(%x : tensor<3x8xf32>) outs(%empty : tensor<8x3xf32>) permutation = [1, 0]
  %b = math.tanh %x : tensor<3x8xf32>
  %c = linalg.transpose ins(%b : tensor<3x8xf32>) outs(%empty : tensor<8x3xf32>) permutation = [1, 0]
  %d = math.exp %x : tensor<3x8xf32>
  %e = linalg.transpose ins(%d : tensor<3x8xf32>) outs(%empty : tensor<8x3xf32>) permutation = [1, 0]
  %a_flat = tensor.collapse_shape %a [[0, 1]] : tensor<8x3xf32> into tensor<24xf32>
  %c_flat = tensor.collapse_shape %c [[0, 1]] : tensor<8x3xf32> into tensor<24xf32>
  %e_flat = tensor.collapse_shape %e [[0, 1]] : tensor<8x3xf32> into tensor<24xf32>
  %r = scf.forall (%i) = (0) to (75) step (25) shared_outs(%all = %start) -> tensor<75xf32> {
    %tile = tensor.extract_slice %all[%i] [24] [1] : tensor<75xf32> to tensor<24xf32>
    %sum = arith.addf %tile, %a_flat : tensor<24xf32>
    %product = arith.mulf %sum, %c_flat : tensor<24xf32>
    %done = arith.subf %product, %e_flat : tensor<24xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %done into %all[%i] [24] [1] : tensor<24xf32> into tensor<75xf32>
    }
  }
  return %r : tensor<75xf32>
}
