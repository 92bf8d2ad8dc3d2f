// Programs on which loop fusion is easily wrong.
// RUN: %rewrite %s %apply=fuse_loops > %t
// RUN: FileCheck %s < %t
// RUN: reshape-check %s %t --bufferize
// RUN: reshape-opt %t --mlir-print-local-scope %apply=fuse_loops | diff %t -

// The bias is the init and must be written once: not in each step of the sum, and also if it has no step.
// CHECK-LABEL: func.func @bias_before_an_empty_sum
// CHECK:       scf.forall (
// shapes: 8x0, 0x16, -
func.func @bias_before_an_empty_sum(%a: tensor<8x?xf32>, %b: tensor<?x16xf32>, %bias: tensor<16xf32>) -> tensor<8x16xf32> {
  %z_e = tensor.empty() : tensor<8x16xf32>
  %z = linalg.broadcast ins(%bias : tensor<16xf32>) outs(%z_e : tensor<8x16xf32>) dimensions = [0]
  %p = linalg.matmul ins(%a, %b : tensor<8x?xf32>, tensor<?x16xf32>) outs(%z : tensor<8x16xf32>) -> tensor<8x16xf32>
  %y_e = tensor.empty() : tensor<8x16xf32>
  %y = linalg.tanh ins(%p : tensor<8x16xf32>) outs(%y_e : tensor<8x16xf32>) -> tensor<8x16xf32>
  return %y : tensor<8x16xf32>
}

// The product is an operand, and the body also reads its mirrored row, which lies in another tile.
// CHECK-LABEL: func.func @body_reads_another_tile
// CHECK-NOT:   scf.forall (
func.func @body_reads_another_tile(%x: tensor<12x4xf32>, %w: tensor<4x16xf32>) -> tensor<12x16xf32> {
  %z_e = tensor.empty() : tensor<12x16xf32>
  %z_v = arith.constant 0.0 : f32
  %z = linalg.fill ins(%z_v : f32) outs(%z_e : tensor<12x16xf32>) -> tensor<12x16xf32>
  %p = linalg.matmul ins(%x, %w : tensor<12x4xf32>, tensor<4x16xf32>) outs(%z : tensor<12x16xf32>) -> tensor<12x16xf32>
  %last = arith.constant 11 : index
  %y_e = tensor.empty() : tensor<12x16xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%p : tensor<12x16xf32>) outs(%y_e : tensor<12x16xf32>) {
  ^bb0(%a0: f32, %o0: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = arith.subi %last, %i : index
    %u = tensor.extract %p[%k, %j] : tensor<12x16xf32>
    %v = arith.subf %a0, %u : f32
    linalg.yield %v : f32
  } -> tensor<12x16xf32>
  return %y : tensor<12x16xf32>
}

// The last op sums over the dim that the layer is best tiled in. It must keep its order, and not start anew in each tile.
// CHECK-LABEL: func.func @column_sums_after_row_tiles
// CHECK:       scf.forall (
func.func @column_sums_after_row_tiles(%x: tensor<12x16xf32>, %w: tensor<16x16xf32>) -> (tensor<12x16xf32>, tensor<16xf32>) {
  %z_e = tensor.empty() : tensor<12x16xf32>
  %z_v = arith.constant 0.0 : f32
  %z = linalg.fill ins(%z_v : f32) outs(%z_e : tensor<12x16xf32>) -> tensor<12x16xf32>
  %p = linalg.matmul ins(%x, %w : tensor<12x16xf32>, tensor<16x16xf32>) outs(%z : tensor<12x16xf32>) -> tensor<12x16xf32>
  %y_e = tensor.empty() : tensor<12x16xf32>
  %y = linalg.tanh ins(%p : tensor<12x16xf32>) outs(%y_e : tensor<12x16xf32>) -> tensor<12x16xf32>
  %z2_e = tensor.empty() : tensor<16xf32>
  %z2_v = arith.constant 0.0 : f32
  %z2 = linalg.fill ins(%z2_v : f32) outs(%z2_e : tensor<16xf32>) -> tensor<16xf32>
  %s = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>],
      iterator_types = ["reduction", "parallel"]}
      ins(%y : tensor<12x16xf32>) outs(%z2 : tensor<16xf32>) {
  ^bb0(%a0: f32, %o0: f32):
    %v = arith.addf %o0, %a0 : f32
    linalg.yield %v : f32
  } -> tensor<16xf32>
  return %y, %s : tensor<12x16xf32>, tensor<16xf32>
}

// The row sums are read by row and by column. A tile of rows needs all of them, not its own.
// CHECK-LABEL: func.func @degree_on_both_sides
// CHECK-NOT:   scf.forall (
func.func @degree_on_both_sides(%x: tensor<16x16xf32>) -> tensor<16x16xf32> {
  %z_e = tensor.empty() : tensor<16xf32>
  %z_v = arith.constant 0.0 : f32
  %z = linalg.fill ins(%z_v : f32) outs(%z_e : tensor<16xf32>) -> tensor<16xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<16x16xf32>) outs(%z : tensor<16xf32>) {
  ^bb0(%a0: f32, %o0: f32):
    %v = arith.addf %o0, %a0 : f32
    linalg.yield %v : f32
  } -> tensor<16xf32>
  %y_e = tensor.empty() : tensor<16x16xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %r, %r : tensor<16x16xf32>, tensor<16xf32>, tensor<16xf32>) outs(%y_e : tensor<16x16xf32>) {
  ^bb0(%a0: f32, %a1: f32, %a2: f32, %o0: f32):
    %m = arith.mulf %a0, %a1 : f32
    %v = arith.subf %m, %a2 : f32
    linalg.yield %v : f32
  } -> tensor<16x16xf32>
  return %y : tensor<16x16xf32>
}

// The mean and the scale are results too, and three ops share one fill. 7 rows leave a partial tile.
// CHECK-LABEL: func.func @layer_norm_returns_its_statistics
// CHECK:       scf.forall (
// shapes: 7x20, -
func.func @layer_norm_returns_its_statistics(%x: tensor<?x20xf32>, %g: tensor<20xf32>) -> (tensor<?x20xf32>, tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x20xf32>
  %z_e = tensor.empty(%n) : tensor<?xf32>
  %z_v = arith.constant 0.0 : f32
  %z = linalg.fill ins(%z_v : f32) outs(%z_e : tensor<?xf32>) -> tensor<?xf32>
  %mu = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<?x20xf32>) outs(%z : tensor<?xf32>) {
  ^bb0(%a0: f32, %o0: f32):
    %v = arith.addf %o0, %a0 : f32
    linalg.yield %v : f32
  } -> tensor<?xf32>
  %d_e = tensor.empty(%n) : tensor<?x20xf32>
  %d = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %mu : tensor<?x20xf32>, tensor<?xf32>) outs(%d_e : tensor<?x20xf32>) {
  ^bb0(%a0: f32, %a1: f32, %o0: f32):
    %v = arith.subf %a0, %a1 : f32
    linalg.yield %v : f32
  } -> tensor<?x20xf32>
  %var = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%d, %d : tensor<?x20xf32>, tensor<?x20xf32>) outs(%z : tensor<?xf32>) {
  ^bb0(%a0: f32, %a1: f32, %o0: f32):
    %m = arith.mulf %a0, %a1 : f32
    %v = arith.addf %o0, %m : f32
    linalg.yield %v : f32
  } -> tensor<?xf32>
  %rs = linalg.rsqrt ins(%var : tensor<?xf32>) outs(%z : tensor<?xf32>) -> tensor<?xf32>
  %y_e = tensor.empty(%n) : tensor<?x20xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%d, %rs, %g : tensor<?x20xf32>, tensor<?xf32>, tensor<20xf32>) outs(%y_e : tensor<?x20xf32>) {
  ^bb0(%a0: f32, %a1: f32, %a2: f32, %o0: f32):
    %m = arith.mulf %a0, %a1 : f32
    %v = arith.mulf %m, %a2 : f32
    linalg.yield %v : f32
  } -> tensor<?x20xf32>
  return %y, %mu, %rs : tensor<?x20xf32>, tensor<?xf32>, tensor<?xf32>
}

// The last tile reads 6 elements of the producer, and its other 2 are the padding value.
// CHECK-LABEL: func.func @pack_pads_the_last_tile
// CHECK-NOT:   scf.forall (
func.func @pack_pads_the_last_tile(%x: tensor<30xf32>) -> tensor<4xf32> {
  %t_e = tensor.empty() : tensor<30xf32>
  %t = linalg.exp ins(%x : tensor<30xf32>) outs(%t_e : tensor<30xf32>) -> tensor<30xf32>
  %zero = arith.constant 0.0 : f32
  %d = tensor.empty() : tensor<4x8xf32>
  %p = linalg.pack %t padding_value(%zero : f32) inner_dims_pos = [0] inner_tiles = [8] into %d : tensor<30xf32> -> tensor<4x8xf32>
  %z_e = tensor.empty() : tensor<4xf32>
  %z_v = arith.constant 0.0 : f32
  %z = linalg.fill ins(%z_v : f32) outs(%z_e : tensor<4xf32>) -> tensor<4xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%p : tensor<4x8xf32>) outs(%z : tensor<4xf32>) {
  ^bb0(%a0: f32, %o0: f32):
    %v = arith.addf %o0, %a0 : f32
    linalg.yield %v : f32
  } -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// The producer writes only the diagonal. The rest of each tile comes from its init.
// CHECK-LABEL: func.func @producer_writes_a_diagonal
// CHECK-NOT:   scf.forall (
func.func @producer_writes_a_diagonal(%x: tensor<8xf32>, %o: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %d = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<8xf32>) outs(%o : tensor<8x8xf32>) {
  ^bb0(%a0: f32, %o0: f32):
    linalg.yield %a0 : f32
  } -> tensor<8x8xf32>
  %y_e = tensor.empty() : tensor<8x8xf32>
  %y = linalg.tanh ins(%d : tensor<8x8xf32>) outs(%y_e : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %y : tensor<8x8xf32>
}

// One producer is read through two maps. The tiles have the same type, but are not the same tile.
// CHECK-LABEL: func.func @product_minus_its_transpose
// CHECK-NOT:   scf.forall (
func.func @product_minus_its_transpose(%a: tensor<16x8xf32>, %b: tensor<8x16xf32>) -> tensor<16x16xf32> {
  %z_e = tensor.empty() : tensor<16x16xf32>
  %z_v = arith.constant 0.0 : f32
  %z = linalg.fill ins(%z_v : f32) outs(%z_e : tensor<16x16xf32>) -> tensor<16x16xf32>
  %p = linalg.matmul ins(%a, %b : tensor<16x8xf32>, tensor<8x16xf32>) outs(%z : tensor<16x16xf32>) -> tensor<16x16xf32>
  %y_e = tensor.empty() : tensor<16x16xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%p, %p : tensor<16x16xf32>, tensor<16x16xf32>) outs(%y_e : tensor<16x16xf32>) {
  ^bb0(%a0: f32, %a1: f32, %o0: f32):
    %v = arith.subf %a0, %a1 : f32
    linalg.yield %v : f32
  } -> tensor<16x16xf32>
  return %y : tensor<16x16xf32>
}

// Each dim is summed by one op, so no loop is parallel in all of them. Both sums start from one fill.
// CHECK-LABEL: func.func @row_sums_then_column_sums
// CHECK-NOT:   scf.forall (
func.func @row_sums_then_column_sums(%x: tensor<12x12xf32>) -> tensor<12x12xf32> {
  %z_e = tensor.empty() : tensor<12xf32>
  %z_v = arith.constant 0.0 : f32
  %z = linalg.fill ins(%z_v : f32) outs(%z_e : tensor<12xf32>) -> tensor<12xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<12x12xf32>) outs(%z : tensor<12xf32>) {
  ^bb0(%a0: f32, %o0: f32):
    %v = arith.addf %o0, %a0 : f32
    linalg.yield %v : f32
  } -> tensor<12xf32>
  %n_e = tensor.empty() : tensor<12x12xf32>
  %n = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %r : tensor<12x12xf32>, tensor<12xf32>) outs(%n_e : tensor<12x12xf32>) {
  ^bb0(%a0: f32, %a1: f32, %o0: f32):
    %v = arith.subf %a0, %a1 : f32
    linalg.yield %v : f32
  } -> tensor<12x12xf32>
  %c = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>],
      iterator_types = ["reduction", "parallel"]}
      ins(%n : tensor<12x12xf32>) outs(%z : tensor<12xf32>) {
  ^bb0(%a0: f32, %o0: f32):
    %v = arith.addf %o0, %a0 : f32
    linalg.yield %v : f32
  } -> tensor<12xf32>
  %y_e = tensor.empty() : tensor<12x12xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%n, %c : tensor<12x12xf32>, tensor<12xf32>) outs(%y_e : tensor<12x12xf32>) {
  ^bb0(%a0: f32, %a1: f32, %o0: f32):
    %v = arith.mulf %a0, %a1 : f32
    linalg.yield %v : f32
  } -> tensor<12x12xf32>
  return %y : tensor<12x12xf32>
}

// The consumer also depends on the producer through a scalar of its last tile, which no operand shows.
// CHECK-LABEL: func.func @scalar_taken_from_the_producer
// CHECK-NOT:   scf.forall (
func.func @scalar_taken_from_the_producer(%x: tensor<12x16xf32>) -> tensor<12x16xf32> {
  %t_e = tensor.empty() : tensor<12x16xf32>
  %t = linalg.tanh ins(%x : tensor<12x16xf32>) outs(%t_e : tensor<12x16xf32>) -> tensor<12x16xf32>
  %c0 = arith.constant 0 : index
  %last = arith.constant 11 : index
  %k = tensor.extract %t[%last, %c0] : tensor<12x16xf32>
  %y_e = tensor.empty() : tensor<12x16xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%t : tensor<12x16xf32>) outs(%y_e : tensor<12x16xf32>) {
  ^bb0(%a0: f32, %o0: f32):
    %v = arith.mulf %a0, %k : f32
    linalg.yield %v : f32
  } -> tensor<12x16xf32>
  return %y : tensor<12x16xf32>
}

// The softmax runs over the outer dim, so a tile of rows normalizes each tile by itself.
// CHECK-LABEL: func.func @softmax_down_the_columns
// CHECK:       scf.forall (
func.func @softmax_down_the_columns(%x: tensor<8x24xf32>, %s: tensor<24xf32>) -> tensor<8x24xf32> {
  %p = linalg.softmax dimension(0) ins(%x : tensor<8x24xf32>) outs(%x : tensor<8x24xf32>) -> tensor<8x24xf32>
  %y_e = tensor.empty() : tensor<8x24xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%p, %s : tensor<8x24xf32>, tensor<24xf32>) outs(%y_e : tensor<8x24xf32>) {
  ^bb0(%a0: f32, %a1: f32, %o0: f32):
    %v = arith.mulf %a0, %a1 : f32
    linalg.yield %v : f32
  } -> tensor<8x24xf32>
  return %y : tensor<8x24xf32>
}

// The windows skip every third row of the tanh, which is returned. The tiles that are read do not cover it.
// CHECK-LABEL: func.func @stride_skips_a_returned_producer
// CHECK-NOT:   scf.forall (
func.func @stride_skips_a_returned_producer(%x: tensor<1x12x4xf32>, %w: tensor<2x4x16xf32>) -> (tensor<1x4x16xf32>, tensor<1x12x4xf32>) {
  %t_e = tensor.empty() : tensor<1x12x4xf32>
  %t = linalg.tanh ins(%x : tensor<1x12x4xf32>) outs(%t_e : tensor<1x12x4xf32>) -> tensor<1x12x4xf32>
  %z_e = tensor.empty() : tensor<1x4x16xf32>
  %z_v = arith.constant 0.0 : f32
  %z = linalg.fill ins(%z_v : f32) outs(%z_e : tensor<1x4x16xf32>) -> tensor<1x4x16xf32>
  %y = linalg.conv_1d_nwc_wcf {dilations = dense<1> : tensor<1xi64>, strides = dense<3> : tensor<1xi64>} ins(%t, %w : tensor<1x12x4xf32>, tensor<2x4x16xf32>) outs(%z : tensor<1x4x16xf32>) -> tensor<1x4x16xf32>
  return %y, %t : tensor<1x4x16xf32>, tensor<1x12x4xf32>
}

// Four ops start from one fill, and the second product reads whole rows of the first. If a producer writes
// into the loop's result, the values only go wrong after bufferization.
// CHECK-LABEL: func.func @two_layers_on_one_fill
// CHECK:       scf.forall (
func.func @two_layers_on_one_fill(%x: tensor<12x16xf32>, %w: tensor<16x16xf32>) -> tensor<12x16xf32> {
  %z_e = tensor.empty() : tensor<12x16xf32>
  %z_v = arith.constant 0.0 : f32
  %z = linalg.fill ins(%z_v : f32) outs(%z_e : tensor<12x16xf32>) -> tensor<12x16xf32>
  %p = linalg.matmul ins(%x, %w : tensor<12x16xf32>, tensor<16x16xf32>) outs(%z : tensor<12x16xf32>) -> tensor<12x16xf32>
  %t = linalg.tanh ins(%p : tensor<12x16xf32>) outs(%z : tensor<12x16xf32>) -> tensor<12x16xf32>
  %q = linalg.matmul ins(%t, %w : tensor<12x16xf32>, tensor<16x16xf32>) outs(%z : tensor<12x16xf32>) -> tensor<12x16xf32>
  %y = linalg.add ins(%q, %p : tensor<12x16xf32>, tensor<12x16xf32>) outs(%z : tensor<12x16xf32>) -> tensor<12x16xf32>
  return %y : tensor<12x16xf32>
}

// One tile of the producer gives different tiles of its two results, and both inits are its input.
// CHECK-LABEL: func.func @two_results_one_transposed
// CHECK-NOT:   scf.forall (
func.func @two_results_one_transposed(%x: tensor<16x16xf32>) -> (tensor<16x16xf32>, tensor<16x16xf32>) {
  %p, %q = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<16x16xf32>) outs(%x, %x : tensor<16x16xf32>, tensor<16x16xf32>) {
  ^bb0(%a0: f32, %o0: f32, %o1: f32):
    %e = math.exp %a0 : f32
    %t = math.tanh %a0 : f32
    linalg.yield %e, %t : f32, f32
  } -> (tensor<16x16xf32>, tensor<16x16xf32>)
  %y_e = tensor.empty() : tensor<16x16xf32>
  %y = linalg.sub ins(%p, %q : tensor<16x16xf32>, tensor<16x16xf32>) outs(%y_e : tensor<16x16xf32>) -> tensor<16x16xf32>
  return %y, %q : tensor<16x16xf32>, tensor<16x16xf32>
}

// Each op updates the one before through its init, and all three are returned. They cannot share a buffer.
// CHECK-LABEL: func.func @updates_of_a_returned_sum
// CHECK-NOT:   scf.forall (
func.func @updates_of_a_returned_sum(%x: tensor<12x10xf32>, %y0: tensor<12xf32>) -> (tensor<12xf32>, tensor<12xf32>, tensor<12xf32>) {
  %z_e = tensor.empty() : tensor<12xf32>
  %z_v = arith.constant 0.0 : f32
  %z = linalg.fill ins(%z_v : f32) outs(%z_e : tensor<12xf32>) -> tensor<12xf32>
  %s = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<12x10xf32>) outs(%z : tensor<12xf32>) {
  ^bb0(%a0: f32, %o0: f32):
    %v = arith.addf %o0, %a0 : f32
    linalg.yield %v : f32
  } -> tensor<12xf32>
  %u = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%s : tensor<12xf32>) {
  ^bb0(%o0: f32):
    %v = arith.mulf %o0, %o0 : f32
    linalg.yield %v : f32
  } -> tensor<12xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%y0 : tensor<12xf32>) outs(%u : tensor<12xf32>) {
  ^bb0(%a0: f32, %o0: f32):
    %v = arith.addf %o0, %a0 : f32
    linalg.yield %v : f32
  } -> tensor<12xf32>
  return %s, %u, %w : tensor<12xf32>, tensor<12xf32>, tensor<12xf32>
}
