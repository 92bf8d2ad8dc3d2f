// RUN: reshape-opt %s --transform-interpreter -o %t
// RUN: FileCheck %s < %t
// RUN: reshape-check %s %t

!op = !transform.any_op
#same = affine_map<(i, j) -> (i, j)>

// All three share one init, and 7 rows leave a smaller tile.
// CHECK-LABEL: func.func @chain
// CHECK-NOT:   linalg.
// CHECK:       scf.forall {{.*}} in (4, 2)
// CHECK:         linalg.fill {followed, producer}
// CHECK:         linalg.matmul {followed, producer}
// CHECK:         linalg.add {followed, target}
// CHECK:       } {loop}
// CHECK-NEXT:  return
func.func @chain(%a: tensor<7x3xf32>, %b: tensor<3x8xf32>, %c: tensor<7x8xf32>, %bias: f32) -> tensor<7x8xf32> {
  %empty = tensor.empty() : tensor<7x8xf32>
  %0 = linalg.fill {producer} ins(%bias : f32) outs(%empty : tensor<7x8xf32>) -> tensor<7x8xf32>
  %1 = linalg.matmul {producer} ins(%a, %b : tensor<7x3xf32>, tensor<3x8xf32>) outs(%0 : tensor<7x8xf32>) -> tensor<7x8xf32>
  %2 = linalg.add {target} ins(%1, %c : tensor<7x8xf32>, tensor<7x8xf32>) outs(%empty : tensor<7x8xf32>) -> tensor<7x8xf32>
  return %2 : tensor<7x8xf32>
}

// CHECK-LABEL: func.func @destination
// CHECK-SAME:  %[[C:[a-z0-9]+]]: tensor<?x8xf32>, %{{[a-z0-9]+}}: f32
// CHECK:       scf.forall {{.*}} shared_outs(%{{.*}} = %[[C]])
// CHECK:         linalg.fill
// CHECK:         linalg.matmul {followed, target}
// shapes: 5x3, -, 5x8, -
func.func @destination(%a: tensor<?x3xf32>, %b: tensor<3x8xf32>, %c: tensor<?x8xf32>, %bias: f32) -> tensor<?x8xf32> {
  %0 = linalg.fill {producer} ins(%bias : f32) outs(%c : tensor<?x8xf32>) -> tensor<?x8xf32>
  %1 = linalg.matmul {target} ins(%a, %b : tensor<?x3xf32>, tensor<3x8xf32>) outs(%0 : tensor<?x8xf32>) -> tensor<?x8xf32>
  return %1 : tensor<?x8xf32>
}

// CHECK-LABEL: func.func @unlisted_and_shared
// CHECK-NEXT:  linalg.exp ins
// CHECK-NEXT:  linalg.fill {followed, producer}
// CHECK:       scf.forall
// CHECK-NOT:     linalg.exp
// CHECK:         linalg.fill {producer}
func.func @unlisted_and_shared(%a: tensor<4x4xf32>, %bias: f32) -> (tensor<4x4xf32>, tensor<4x4xf32>) {
  %0 = linalg.exp ins(%a : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = linalg.fill {producer} ins(%bias : f32) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %2 = linalg.matmul {target} ins(%0, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%1 : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %1, %2 : tensor<4x4xf32>, tensor<4x4xf32>
}

// In the loop, the load would come after the store.
// CHECK-LABEL: func.func @producer_reads_memory
// CHECK:       memref.load
// CHECK:       memref.store
// CHECK:       scf.forall
// CHECK-NOT:     memref.load
// CHECK:       return
func.func @producer_reads_memory(%a: tensor<4x4xf32>, %cell: memref<f32>, %x: f32) -> tensor<4x4xf32> {
  %0 = linalg.generic {indexing_maps = [#same], iterator_types = ["parallel", "parallel"], producer}
      outs(%a : tensor<4x4xf32>) {
  ^bb0(%out: f32):
    %old = memref.load %cell[] : memref<f32>
    linalg.yield %old : f32
  } -> tensor<4x4xf32>
  memref.store %x, %cell[] : memref<f32>
  %1 = linalg.matmul {target} ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%0 : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %1 : tensor<4x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %targets = transform.structured.match attributes {target} in %root : (!op) -> !op
    %producers = transform.structured.match attributes {producer} in %root : (!op) -> !op
    %loops = transform.reshape.tile_and_fuse %targets producers %producers {m = 2, n = 4} : (!op, !op) -> !op
    transform.annotate %targets "followed" : !op
    transform.annotate %producers "followed" : !op
    transform.annotate %loops "loop" : !op
    transform.yield
  }
}
