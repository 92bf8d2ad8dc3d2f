// RUN: split-file %s %t
// RUN: %utils/run %t/shared-init.mlir %scripts/tile-attention.mlir -o %t/tiled.mlir
// RUN: FileCheck %s --implicit-check-not=linalg.batch_matmul < %t/tiled.mlir
// RUN: reshape-opt %t/tiled.mlir --one-shot-bufferize=bufferize-function-boundaries -o %t/buffers.mlir
// RUN: reshape-check %t/shared-init.mlir %t/buffers.mlir
// RUN: %utils/run %t/flipped-values.mlir %scripts/tile-attention.mlir -o %t/flipped.mlir
// RUN: reshape-check %t/flipped-values.mlir %t/flipped.mlir
// RUN: %utils/run %t/state.mlir %scripts/tile-attention.mlir -o %t/state.out
// RUN: FileCheck %s --check-prefix=STATE < %t/state.out
// RUN: reshape-check %t/state.mlir %t/state.out --bufferize
// RUN: not %utils/run %t/no-attention.mlir %scripts/tile-attention.mlir 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: %utils/run %t/written-as-loops.mlir %scripts/tile-attention.mlir | FileCheck %s --check-prefix=LOOPS

//--- shared-init.mlir
// One sequence, a named softmax, and one init for both matmuls.
// CHECK:     scf.forall ({{.*}}) in (3)
// CHECK:     linalg.batch_matmul
// CHECK:     math.exp
// CHECK:     linalg.batch_matmul
// CHECK:     scf.forall.in_parallel
func.func @attention(%q: tensor<3x4x4xf32>, %k: tensor<3x4x4xf32>, %v: tensor<3x4x4xf32>)
    -> tensor<3x4x4xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<3x4x4xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<3x4x4xf32>) -> tensor<3x4x4xf32>
  %scores = linalg.batch_matmul ins(%q, %k : tensor<3x4x4xf32>, tensor<3x4x4xf32>)
      outs(%init : tensor<3x4x4xf32>) -> tensor<3x4x4xf32>
  %heads = tensor.expand_shape %scores [[0, 1], [2], [3]] output_shape [1, 3, 4, 4]
      : tensor<3x4x4xf32> into tensor<1x3x4x4xf32>
  %heads_empty = tensor.empty() : tensor<1x3x4x4xf32>
  %softmax = linalg.softmax dimension(3) ins(%heads : tensor<1x3x4x4xf32>)
      outs(%heads_empty : tensor<1x3x4x4xf32>) -> tensor<1x3x4x4xf32>
  %weights = tensor.collapse_shape %softmax [[0, 1], [2], [3]]
      : tensor<1x3x4x4xf32> into tensor<3x4x4xf32>
  %sum = linalg.batch_matmul ins(%weights, %v : tensor<3x4x4xf32>, tensor<3x4x4xf32>)
      outs(%init : tensor<3x4x4xf32>) -> tensor<3x4x4xf32>
  return %sum : tensor<3x4x4xf32>
}

//--- flipped-values.mlir
// MLIR would take the wrong slice of the values' source.
!t = tensor<3x4x4xf32>
func.func @attention(%q: !t, %k: !t, %v: !t, %a: !t, %b: !t) -> !t {
  %empty = tensor.empty() : !t
  %flipped = linalg.generic {
      indexing_maps = [affine_map<(h, i, j) -> (2 - h, i, j)>, affine_map<(h, i, j) -> (h, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel"]} ins(%v : !t) outs(%empty : !t) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> !t
  %scores = linalg.batch_matmul ins(%q, %k : !t, !t) outs(%a : !t) -> !t
  %weights = linalg.softmax dimension(2) ins(%scores : !t) outs(%empty : !t) -> !t
  %init = linalg.copy ins(%b : !t) outs(%empty : !t) -> !t
  %sum = linalg.batch_matmul ins(%weights, %flipped : !t, !t) outs(%init : !t) -> !t
  return %sum : !t
}

//--- no-attention.mlir
// NONE:      error:
// NONE-NEXT: there is no attention block
func.func @product(%a: tensor<3x4x4xf32>, %init: tensor<3x4x4xf32>) -> tensor<3x4x4xf32> {
  %product = linalg.batch_matmul ins(%a, %a : tensor<3x4x4xf32>, tensor<3x4x4xf32>)
      outs(%init : tensor<3x4x4xf32>) -> tensor<3x4x4xf32>
  return %product : tensor<3x4x4xf32>
}

//--- state.mlir
// The reader of the old state stays above the store.
// STATE: linalg.negf
// STATE: ml_program.global_store
// STATE: scf.forall
// STATE: linalg.batch_matmul
// STATE: linalg.batch_matmul
!t = tensor<3x4x4xf32>
ml_program.global private mutable @state(dense<0.5> : !t) : !t
func.func @attention(%x: !t, %k: !t, %v: !t) -> !t {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !t
  %old = ml_program.global_load @state : !t
  %q = linalg.negf ins(%old : !t) outs(%empty : !t) -> !t
  %new = math.sin %x : !t
  ml_program.global_store @state = %new : !t
  %init = linalg.fill ins(%zero : f32) outs(%empty : !t) -> !t
  %scores = linalg.batch_matmul ins(%q, %k : !t, !t) outs(%init : !t) -> !t
  %weights = linalg.softmax dimension(2) ins(%scores : !t) outs(%empty : !t) -> !t
  %r = linalg.batch_matmul ins(%weights, %v : !t, !t) outs(%init : !t) -> !t
  return %r : !t
}

//--- written-as-loops.mlir
// LOOPS-NOT:     scf.forall
// LOOPS-COUNT-2: affine.for
// LOOPS:         math.exp
func.func @weights(%scores: memref<4x8xf32>) {
  affine.for %head = 0 to 4 {
    affine.for %key = 0 to 8 {
      %score = affine.load %scores[%head, %key] : memref<4x8xf32>
      %weight = math.exp %score : f32
      affine.store %weight, %scores[%head, %key] : memref<4x8xf32>
    }
  }
  return
}
