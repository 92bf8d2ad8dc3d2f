// RUN: %rewrite %s %apply=fuse_loops > %t
// RUN: FileCheck %s < %t
// RUN: reshape-check %s %t --bufferize
// RUN: reshape-opt %t --mlir-print-local-scope %apply=fuse_loops | diff %t -

!t = tensor<12x16xf32>
#all = affine_map<(i, j) -> (i, j)>

// CHECK-LABEL: func.func @several_readers
// CHECK:       scf.forall (%{{.*}}) in (6)
// CHECK:         math.tanh %{{.*}} {mine} : tensor<2x16xf32>
// CHECK-NEXT:    math.exp
// CHECK-NEXT:    arith.mulf
// CHECK-NEXT:    in_parallel
func.func @several_readers(%x: !t) -> !t {
  %t = math.tanh %x {mine} : !t
  %e = math.exp %t : !t
  %y = arith.mulf %t, %e : !t
  return %y : !t
}

// CHECK-LABEL: func.func @user_between_moves_below
// CHECK:       %[[LOOP:.*]]:2 = scf.forall
// CHECK:         math.tanh
// CHECK-NEXT:    math.exp
// CHECK:       tensor.extract %[[LOOP]]#0
func.func @user_between_moves_below(%x: !t) -> (!t, f32) {
  %c0 = arith.constant 0 : index
  %t = math.tanh %x : !t
  %first = tensor.extract %t[%c0, %c0] : !t
  %e = math.exp %t : !t
  return %e, %first : !t, f32
}

// CHECK-LABEL: func.func @fits_as_it_is
// CHECK-NOT:   scf.forall
func.func @fits_as_it_is(%x: tensor<4x16xf32>) -> tensor<4x16xf32> {
  %t = math.tanh %x : tensor<4x16xf32>
  %e = math.exp %t : tensor<4x16xf32>
  return %e : tensor<4x16xf32>
}

// 13 rows leave a smaller last tile, and the index counts from the tile's start.
// CHECK-LABEL: func.func @index
// CHECK:       scf.forall (%{{.*}}) in (7)
// CHECK:         affine.min
// CHECK:         linalg.index 0
// CHECK-NEXT:    affine.apply
func.func @index(%x: tensor<13x16xindex>) -> tensor<13x16xindex> {
  %empty = tensor.empty() : tensor<13x16xindex>
  %rows = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel"]} outs(%empty : tensor<13x16xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<13x16xindex>
  %sum = arith.addi %rows, %x : tensor<13x16xindex>
  return %sum : tensor<13x16xindex>
}

// CHECK-LABEL: func.func @kept_unit_dim
// CHECK:       scf.forall
// CHECK:         arith.addf
// CHECK:         arith.divf
// CHECK:         in_parallel
func.func @kept_unit_dim(%x: !t) -> !t {
  %zero = arith.constant dense<0.0> : tensor<12x1xf32>
  %e = math.exp %x : !t
  %sum = linalg.generic {indexing_maps = [#all, affine_map<(i, j) -> (i, 0)>], iterator_types = ["parallel", "reduction"]}
      ins(%e : !t) outs(%zero : tensor<12x1xf32>) {
  ^bb0(%in: f32, %out: f32):
    %s = arith.addf %in, %out : f32
    linalg.yield %s : f32
  } -> tensor<12x1xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, 0)>, #all], iterator_types = ["parallel", "parallel"]}
      ins(%sum : tensor<12x1xf32>) outs(%e : !t) {
  ^bb0(%in: f32, %out: f32):
    %q = arith.divf %out, %in : f32
    linalg.yield %q : f32
  } -> !t
  return %y : !t
}

// CHECK-LABEL: func.func @slices_concat_pad_and_reshape
// CHECK-NOT:   math.
// CHECK:       scf.forall
// CHECK:         math.exp
// CHECK:         tensor.concat
// CHECK:         tensor.pad
// CHECK:         tensor.expand_shape
// CHECK:         linalg.softmax
// CHECK-NEXT:    in_parallel
func.func @slices_concat_pad_and_reshape(%x: !t) -> tensor<12x2x9xf32> {
  %zero = arith.constant 0.0 : f32
  %e = math.exp %x : !t
  %low = tensor.extract_slice %e[0, 0] [12, 8] [1, 1] : !t to tensor<12x8xf32>
  %high = tensor.extract_slice %e[0, 8] [12, 8] [1, 1] : !t to tensor<12x8xf32>
  %swapped = tensor.concat dim(1) %high, %low : (tensor<12x8xf32>, tensor<12x8xf32>) -> !t
  %padded = tensor.pad %swapped low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : !t to tensor<12x18xf32>
  %pairs = tensor.expand_shape %padded [[0], [1, 2]] output_shape [12, 2, 9] : tensor<12x18xf32> into tensor<12x2x9xf32>
  %empty = tensor.empty() : tensor<12x2x9xf32>
  %y = linalg.softmax dimension(2) ins(%pairs : tensor<12x2x9xf32>) outs(%empty : tensor<12x2x9xf32>) -> tensor<12x2x9xf32>
  return %y : tensor<12x2x9xf32>
}

// The window stays whole, and the batch is cut.
// CHECK-LABEL: func.func @convolution
// CHECK:       scf.forall (%{{.*}}) in (4)
// CHECK:         linalg.fill
// CHECK:         linalg.conv_1d_nwc_wcf {{.*}} -> tensor<1x6x4xf32>
// CHECK-NEXT:    math.tanh
func.func @convolution(%x: tensor<4x8x4xf32>, %w: tensor<3x4x4xf32>) -> tensor<4x6x4xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4x6x4xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<4x6x4xf32>) -> tensor<4x6x4xf32>
  %e = math.exp %x : tensor<4x8x4xf32>
  %c = linalg.conv_1d_nwc_wcf ins(%e, %w : tensor<4x8x4xf32>, tensor<3x4x4xf32>) outs(%init : tensor<4x6x4xf32>) -> tensor<4x6x4xf32>
  %y = math.tanh %c : tensor<4x6x4xf32>
  return %y : tensor<4x6x4xf32>
}

// A check of a size keeps nothing apart.
// CHECK-LABEL: func.func @checked_size
// CHECK-NOT:   math.
// CHECK:       cf.assert
// CHECK:       scf.forall
// CHECK:         math.tanh
// CHECK:         arith.addf
// shapes: 7x16, 7x16
func.func @checked_size(%x: tensor<?x16xf32>, %y: tensor<?x16xf32>) -> tensor<?x16xf32> {
  %c0 = arith.constant 0 : index
  %t = math.tanh %x : tensor<?x16xf32>
  %own = tensor.dim %t, %c0 : tensor<?x16xf32>
  %other = tensor.dim %y, %c0 : tensor<?x16xf32>
  %same = arith.cmpi eq, %own, %other : index
  cf.assert %same, "the rows differ"
  %sum = arith.addf %t, %y : tensor<?x16xf32>
  return %sum : tensor<?x16xf32>
}

// CHECK-LABEL: func.func @barrier
// CHECK-NOT:   scf.forall
func.func @barrier(%x: !t) -> !t {
  %t = math.tanh %x {barrier} : !t
  %e = math.exp %t : !t
  return %e : !t
}

ml_program.global private mutable @state(dense<0.5> : !t) : !t

// CHECK-LABEL: func.func @read_stays_above_store
// CHECK-NOT:   scf.forall
func.func @read_stays_above_store(%x: !t) -> !t {
  %old = ml_program.global_load @state : !t
  %t = math.tanh %old : !t
  %new = math.sin %x : !t
  ml_program.global_store @state = %new : !t
  %e = math.exp %t : !t
  return %e : !t
}
