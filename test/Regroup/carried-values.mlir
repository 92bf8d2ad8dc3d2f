// RUN: %rewrite %s --reshape-propagate | FileCheck %s
// RUN: %idempotent %s --reshape-propagate
// RUN: %rewrite %s --reshape-coalesce

// CHECK-LABEL: @while_loop
// CHECK:         scf.while {{.*}} : (tensor<2x3xf32>, index) -> (tensor<2x3xf32>, index)
// CHECK-NOT:       _shape
// CHECK:           scf.yield
// shapes: -, -, 2
func.func @while_loop(%x: tensor<6xf32>, %row: tensor<3xf32>, %trips: index) -> tensor<6xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.while (%h = %x, %i = %c0) : (tensor<6xf32>, index) -> (tensor<6xf32>, index) {
    %more = arith.cmpi slt, %i, %trips : index
    scf.condition(%more) %h, %i : tensor<6xf32>, index
  } do {
  ^bb0(%h: tensor<6xf32>, %i: index):
    %rows = tensor.expand_shape %h [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
    %e = tensor.empty() : tensor<2x3xf32>
    %b = linalg.broadcast ins(%row : tensor<3xf32>) outs(%e : tensor<2x3xf32>) dimensions = [0]
    %s = arith.mulf %rows, %b : tensor<2x3xf32>
    %flat = tensor.collapse_shape %s [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
    %next = arith.addi %i, %c1 : index
    scf.yield %flat, %next : tensor<6xf32>, index
  }
  return %r#0 : tensor<6xf32>
}

// The dynamic dim moves to another position, and its size is still asked for.
// CHECK-LABEL: @dynamic_dim
// CHECK:         scf.for {{.*}} -> (tensor<2x3x?xf32>, index)
// shapes: 6x5, 2
func.func @dynamic_dim(%x: tensor<6x?xf32>, %trips: index) -> (tensor<6x?xf32>, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %trips step %c1 iter_args(%h = %x, %last = %c0) -> (tensor<6x?xf32>, index) {
    %n = tensor.dim %h, %c1 : tensor<6x?xf32>
    %rows = tensor.expand_shape %h [[0, 1], [2]] output_shape [2, 3, %n] : tensor<6x?xf32> into tensor<2x3x?xf32>
    %e = tensor.empty(%n) : tensor<3x2x?xf32>
    %t = linalg.transpose ins(%rows : tensor<2x3x?xf32>) outs(%e : tensor<3x2x?xf32>) permutation = [1, 0, 2]
    %f = tensor.empty(%n) : tensor<2x3x?xf32>
    %u = linalg.transpose ins(%t : tensor<3x2x?xf32>) outs(%f : tensor<2x3x?xf32>) permutation = [1, 0, 2]
    %flat = tensor.collapse_shape %u [[0, 1], [2]] : tensor<2x3x?xf32> into tensor<6x?xf32>
    scf.yield %flat, %n : tensor<6x?xf32>, index
  }
  return %r#0, %r#1 : tensor<6x?xf32>, index
}

// Without a trip, nothing says that 4 divides the init.
// CHECK-LABEL: @split_that_only_a_trip_shows
// CHECK:         scf.for {{.*}} -> (tensor<?xf32>)
// shapes: 7, -, 0, 1
func.func @split_that_only_a_trip_shows(%x: tensor<?xf32>, %row: tensor<4xf32>, %trips: index, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %trips step %c1 iter_args(%h = %x) -> tensor<?xf32> {
    %rows = tensor.expand_shape %h [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
    %e = tensor.empty(%n) : tensor<?x4xf32>
    %b = linalg.broadcast ins(%row : tensor<4xf32>) outs(%e : tensor<?x4xf32>) dimensions = [0]
    %s = arith.mulf %rows, %b : tensor<?x4xf32>
    %flat = tensor.collapse_shape %s [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
    scf.yield %flat : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @loop_of_another_dialect
// CHECK:         affine.for {{.*}} -> (tensor<3x3xf32>)
func.func @loop_of_another_dialect(%x: tensor<9xf32>) -> tensor<9xf32> {
  %r = affine.for %i = 0 to 1 iter_args(%h = %x) -> tensor<9xf32> {
    %rows = tensor.expand_shape %h [[0, 1]] output_shape [3, 3] : tensor<9xf32> into tensor<3x3xf32>
    %e = tensor.empty() : tensor<3x3xf32>
    %t = linalg.transpose ins(%rows : tensor<3x3xf32>) outs(%e : tensor<3x3xf32>) permutation = [1, 0]
    %flat = tensor.collapse_shape %t [[0, 1]] : tensor<3x3xf32> into tensor<9xf32>
    affine.yield %flat : tensor<9xf32>
  }
  return %r : tensor<9xf32>
}

// CHECK-LABEL: @tile_loses_its_reshapes
// CHECK:         scf.forall {{.*}} shared_outs(%[[OUT:.*]] = %{{.*}}) -> (tensor<4x2x3xf32>)
// CHECK-NEXT:      %[[TILE:.*]] = tensor.extract_slice %[[OUT]]
// CHECK-NEXT:      %[[NEW:.*]] = linalg.broadcast {{.*}} outs(%[[TILE]] :
// CHECK:           tensor.parallel_insert_slice %[[NEW]] into %[[OUT]]
func.func @tile_loses_its_reshapes(%x: tensor<4x6xf32>, %row: tensor<3xf32>) -> tensor<4x6xf32> {
  %r = scf.forall (%i) in (4) shared_outs(%out = %x) -> tensor<4x6xf32> {
    %tile = tensor.extract_slice %out[%i, 0] [1, 6] [1, 1] : tensor<4x6xf32> to tensor<6xf32>
    %rows = tensor.expand_shape %tile [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
    %b = linalg.broadcast ins(%row : tensor<3xf32>) outs(%rows : tensor<2x3xf32>) dimensions = [0]
    %flat = tensor.collapse_shape %b [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %flat into %out[%i, 0] [1, 6] [1, 1] : tensor<6xf32> into tensor<4x6xf32>
    }
  }
  return %r : tensor<4x6xf32>
}
