// RUN: %utils/run %s %scripts/simplify-buffers.mlir -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: reshape-check %s %t.mlir

// RUN: reshape-opt %examples/attention.mlir -o %t.buffers.mlir \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map'
// RUN: reshape-check %t.buffers.mlir --script %scripts/simplify-buffers.mlir

// CHECK-LABEL: @chain_and_loops_merge_through_a_cast
// CHECK-SAME:  (%[[IN:.*]]: memref<2x3x4xf32>, %[[OUT:.*]]: memref<4x6xf32>)
// CHECK-DAG:   %[[FLAT_IN:.*]] = memref.collapse_shape %[[IN]] {{\[\[}}0, 1, 2]]
// CHECK-DAG:   %[[FLAT_OUT:.*]] = memref.collapse_shape %[[OUT]] {{\[\[}}0, 1]]
// CHECK-DAG:   %[[HIDDEN:.*]] = memref.cast %[[FLAT_IN]]
// CHECK:       linalg.abs ins(%[[HIDDEN]] : {{.*}}) outs(%[[FLAT_OUT]] : memref<24xf32>)
func.func @chain_and_loops_merge_through_a_cast(%in: memref<2x3x4xf32>, %out: memref<4x6xf32>) {
  %hidden = memref.cast %in : memref<2x3x4xf32> to memref<2x3x4xf32, strided<[12, 4, 1], offset: ?>>
  %flat = memref.collapse_shape %hidden [[0, 1, 2]]
      : memref<2x3x4xf32, strided<[12, 4, 1], offset: ?>> into memref<24xf32, strided<[1], offset: ?>>
  %rows = memref.expand_shape %flat [[0, 1]] output_shape [4, 6]
      : memref<24xf32, strided<[1], offset: ?>> into memref<4x6xf32, strided<[6, 1], offset: ?>>
  linalg.abs ins(%rows : memref<4x6xf32, strided<[6, 1], offset: ?>>) outs(%out : memref<4x6xf32>)
  return
}

// CHECK-LABEL: @merging_would_add_reshapes
// CHECK-NEXT:  linalg.abs ins(%{{.*}} : memref<2x3x4xf32>)
func.func @merging_would_add_reshapes(%in: memref<2x3x4xf32>, %out: memref<2x3x4xf32>) {
  linalg.abs ins(%in : memref<2x3x4xf32>) outs(%out : memref<2x3x4xf32>)
  return
}

// CHECK-LABEL: @rows_with_gaps_keep_their_loop
// CHECK-NEXT:  linalg.abs ins(%{{.*}} : memref<2x12xf32, strided<[16, 1]>>)
func.func @rows_with_gaps_keep_their_loop(%in: memref<2x12xf32, strided<[16, 1]>>, %out: memref<2x12xf32>) {
  %a = memref.expand_shape %in [[0], [1, 2]] output_shape [2, 3, 4]
      : memref<2x12xf32, strided<[16, 1]>> into memref<2x3x4xf32, strided<[16, 4, 1]>>
  %b = memref.expand_shape %out [[0], [1, 2]] output_shape [2, 3, 4] : memref<2x12xf32> into memref<2x3x4xf32>
  linalg.abs ins(%a : memref<2x3x4xf32, strided<[16, 4, 1]>>) outs(%b : memref<2x3x4xf32>)
  return
}
