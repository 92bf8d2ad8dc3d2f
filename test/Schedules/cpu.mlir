// Both entry points keep the bits, and their output lowers with stock passes.

// DEFINE: %{cpu} = --transform-preload-library=transform-library-paths=%library,%scripts/cpu.mlir
// RUN: reshape-opt %s %{cpu} --transform-interpreter=entry-point=cpu_back_end -o %t.back
// RUN: reshape-opt %s %{cpu} --transform-interpreter -o %t.main
// RUN: FileCheck %s --implicit-check-not=math.fma < %t.back
// RUN: reshape-check %s %t.back
// RUN: reshape-check %s %t.main
// RUN: %lower %t.back | FileCheck %s --check-prefix=LLVM
// RUN: %lower %t.main | FileCheck %s --check-prefix=LLVM

// LLVM-NOT: {{[ "](linalg|vector|tensor|memref|scf)\.}}
// LLVM:     llvm.func @dense_layer
// LLVM-NOT: {{[ "](linalg|vector|tensor|memref|scf)\.|unrealized}}

// CHECK-LABEL: func.func @dense_layer
// CHECK-NOT:   {{linalg\.[a-z]+ }}
func.func @dense_layer(%x: tensor<12x8xf32>, %w: tensor<32x8xf32>) -> tensor<12x32xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<12x32xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<12x32xf32>) -> tensor<12x32xf32>
  %0 = linalg.contract
      indexing_maps = [affine_map<(k, m, n) -> (m, k)>, affine_map<(k, m, n) -> (n, k)>, affine_map<(k, m, n) -> (m, n)>]
      ins(%x, %w : tensor<12x8xf32>, tensor<32x8xf32>) outs(%init : tensor<12x32xf32>) -> tensor<12x32xf32>
  %1 = linalg.tanh ins(%0 : tensor<12x32xf32>) outs(%empty : tensor<12x32xf32>) -> tensor<12x32xf32>
  return %1 : tensor<12x32xf32>
}

// CHECK-LABEL: func.func @one_token
// CHECK-NOT:   {{linalg\.[a-z]+ }}
func.func @one_token(%x: tensor<1x8xf32>, %w: tensor<8x64xf32>, %c: tensor<1x64xf32>) -> tensor<1x64xf32> {
  %0 = linalg.matmul ins(%x, %w : tensor<1x8xf32>, tensor<8x64xf32>) outs(%c : tensor<1x64xf32>) -> tensor<1x64xf32>
  return %0 : tensor<1x64xf32>
}

// CHECK-LABEL: func.func @prime_extents
// CHECK-NOT:   {{linalg\.[a-z]+ }}
func.func @prime_extents(%x: tensor<17x3xf32>, %w: tensor<3x37xf32>) -> tensor<17x37xf32> {
  %init = arith.constant dense<0.0> : tensor<17x37xf32>
  %0 = linalg.matmul ins(%x, %w : tensor<17x3xf32>, tensor<3x37xf32>) outs(%init : tensor<17x37xf32>) -> tensor<17x37xf32>
  return %0 : tensor<17x37xf32>
}

// CHECK-LABEL: func.func @dynamic_rows
// CHECK-NOT:   {{linalg\.[a-z]+ }}
// shapes: 7x8, -, 7x64
func.func @dynamic_rows(%x: tensor<?x8xf32>, %w: tensor<8x64xf32>, %c: tensor<?x64xf32>) -> tensor<?x64xf32> {
  %0 = linalg.matmul ins(%x, %w : tensor<?x8xf32>, tensor<8x64xf32>) outs(%c : tensor<?x64xf32>) -> tensor<?x64xf32>
  return %0 : tensor<?x64xf32>
}

// CHECK-LABEL: func.func @sums_of_rows
// CHECK-NOT:   {{linalg\.[a-z]+ }}
func.func @sums_of_rows(%x: tensor<64x9xf32>, %c: tensor<64xf32>) -> tensor<64xf32> {
  %0 = linalg.reduce { arith.addf } ins(%x : tensor<64x9xf32>) outs(%c : tensor<64xf32>) dimensions = [1]
  return %0 : tensor<64xf32>
}

// CHECK-LABEL: func.func @transposes
// CHECK-NOT:   linalg.transpose ins(%arg0
func.func @transposes(%x: tensor<32x48xf32>, %y: tensor<5x16xf32>) -> (tensor<48x32xf32>, tensor<16x5xf32>) {
  %large = tensor.empty() : tensor<48x32xf32>
  %0 = linalg.transpose ins(%x : tensor<32x48xf32>) outs(%large : tensor<48x32xf32>) permutation = [1, 0]
  %small = tensor.empty() : tensor<16x5xf32>
  %1 = linalg.transpose ins(%y : tensor<5x16xf32>) outs(%small : tensor<16x5xf32>) permutation = [1, 0]
  return %0, %1 : tensor<48x32xf32>, tensor<16x5xf32>
}

// CHECK-LABEL: func.func @strided_pooling
// CHECK-NOT:   {{linalg\.[a-z]+ }}
func.func @strided_pooling(%x: tensor<1x9x9x8xf32>, %c: tensor<1x4x4x8xf32>) -> tensor<1x4x4x8xf32> {
  %window = tensor.empty() : tensor<3x3xf32>
  %0 = linalg.pooling_nhwc_max {strides = dense<2> : vector<2xi64>}
      ins(%x, %window : tensor<1x9x9x8xf32>, tensor<3x3xf32>) outs(%c : tensor<1x4x4x8xf32>) -> tensor<1x4x4x8xf32>
  return %0 : tensor<1x4x4x8xf32>
}

// CHECK-LABEL: func.func @convolution
// CHECK-NOT:   {{linalg\.[a-z]+ }}
func.func @convolution(%x: tensor<1x3x10x10xf32>, %w: tensor<4x3x3x3xf32>) -> tensor<1x4x8x8xf32> {
  %init = arith.constant dense<0.0> : tensor<1x4x8x8xf32>
  %0 = linalg.conv_2d_nchw_fchw ins(%x, %w : tensor<1x3x10x10xf32>, tensor<4x3x3x3xf32>)
      outs(%init : tensor<1x4x8x8xf32>) -> tensor<1x4x8x8xf32>
  return %0 : tensor<1x4x8x8xf32>
}

// CHECK-LABEL: func.func @dynamic_in_a_loop
// CHECK-NOT:   {{linalg\.[a-z]+ }}
// shapes: 7x16, -, 3
func.func @dynamic_in_a_loop(%x: tensor<?x16xf32>, %w: tensor<16x16xf32>, %trips: index) -> tensor<?x16xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %trips step %c1 iter_args(%state = %x) -> tensor<?x16xf32> {
    %next = linalg.matmul ins(%state, %w : tensor<?x16xf32>, tensor<16x16xf32>)
        outs(%state : tensor<?x16xf32>) -> tensor<?x16xf32>
    scf.yield %next : tensor<?x16xf32>
  }
  return %r : tensor<?x16xf32>
}

// One short sum in order gains nothing from vectors.
// CHECK-LABEL: func.func @dot
// CHECK:       linalg.dot
func.func @dot(%a: tensor<5xf32>, %c: tensor<f32>) -> tensor<f32> {
  %0 = linalg.dot ins(%a, %a : tensor<5xf32>, tensor<5xf32>) outs(%c : tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func.func @hidden_unit_dim
// CHECK-NOT:   {{linalg\.[a-z]+ }}
// shapes: 1x2x5, 1x2
func.func @hidden_unit_dim(%x: tensor<1x2x?xf32>, %c: tensor<1x2xf32>) -> tensor<?x2xf32> {
  %0 = tensor.cast %x : tensor<1x2x?xf32> to tensor<?x2x?xf32>
  %1 = tensor.cast %c : tensor<1x2xf32> to tensor<?x2xf32>
  %2 = linalg.reduce { arith.addf } ins(%0 : tensor<?x2x?xf32>) outs(%1 : tensor<?x2xf32>) dimensions = [2]
  return %2 : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @every_other_column
// CHECK-NOT:   {{linalg\.[a-z]+ }}
func.func @every_other_column(%x: tensor<4x10xf32>, %w: tensor<5x16xf32>, %c: tensor<4x16xf32>) -> tensor<4x16xf32> {
  %0 = tensor.extract_slice %x[0, 1] [4, 5] [1, 2] : tensor<4x10xf32> to tensor<4x5xf32>
  %1 = linalg.matmul ins(%0, %w : tensor<4x5xf32>, tensor<5x16xf32>) outs(%c : tensor<4x16xf32>) -> tensor<4x16xf32>
  return %1 : tensor<4x16xf32>
}

// CHECK-LABEL: func.func @no_rows
// CHECK-NOT:   scf.forall
// shapes: 0x4, -, -
func.func @no_rows(%a: tensor<?x4xf32>, %b: tensor<4x3xf32>, %c: tensor<0x3xf32>) -> tensor<0x3xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x4xf32>, tensor<4x3xf32>) outs(%c : tensor<0x3xf32>) -> tensor<0x3xf32>
  return %0 : tensor<0x3xf32>
}

// CHECK-LABEL: func.func @not_for_bufferization
// CHECK-NOT:   {{linalg.softmax|linalg.pack|tensor.concat}}
func.func @not_for_bufferization(%x: tensor<4x6xf32>, %none: tensor<0x6xf32>) -> tensor<2x3x2x2xf32> {
  %all = tensor.concat dim(0) %x, %none : (tensor<4x6xf32>, tensor<0x6xf32>) -> tensor<4x6xf32>
  %empty = tensor.empty() : tensor<4x6xf32>
  %0 = linalg.softmax dimension(1) ins(%all : tensor<4x6xf32>) outs(%empty : tensor<4x6xf32>) -> tensor<4x6xf32>
  %tiles = tensor.empty() : tensor<2x3x2x2xf32>
  %1 = linalg.pack %0 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %tiles : tensor<4x6xf32> -> tensor<2x3x2x2xf32>
  return %1 : tensor<2x3x2x2xf32>
}

// CHECK-LABEL: func.func @narrow_columns
// CHECK-NOT:   {{linalg\.[a-z]+ }}
func.func @narrow_columns(%x: tensor<6x8xf32>, %w: tensor<8x8x2xf32>, %c: tensor<6x8x2xf32>) -> tensor<6x8x2xf32> {
  %0 = linalg.contract
      indexing_maps = [affine_map<(m, n, o, k) -> (m, k)>, affine_map<(m, n, o, k) -> (k, n, o)>,
                       affine_map<(m, n, o, k) -> (m, n, o)>]
      ins(%x, %w : tensor<6x8xf32>, tensor<8x8x2xf32>) outs(%c : tensor<6x8x2xf32>) -> tensor<6x8x2xf32>
  return %0 : tensor<6x8x2xf32>
}

// Merged rows would need an expand that MLIR cannot lower.
// CHECK-LABEL: func.func @narrow_and_dynamic
// CHECK-NOT:   tensor.expand_shape
// shapes: 3x5x8, -, 3x5x2
func.func @narrow_and_dynamic(%x: tensor<?x?x8xf32>, %w: tensor<8x2xf32>, %c: tensor<?x?x2xf32>) -> tensor<?x?x2xf32> {
  %0 = linalg.contract
      indexing_maps = [affine_map<(l, m, n, k) -> (l, m, k)>, affine_map<(l, m, n, k) -> (k, n)>,
                       affine_map<(l, m, n, k) -> (l, m, n)>]
      ins(%x, %w : tensor<?x?x8xf32>, tensor<8x2xf32>) outs(%c : tensor<?x?x2xf32>) -> tensor<?x?x2xf32>
  return %0 : tensor<?x?x2xf32>
}

// CHECK-LABEL: func.func @written_into_its_pad
// CHECK:       %[[INSIDE:.*]] = tensor.extract_slice %{{.*}}[1, 1] [4, 4]
// CHECK:       scf.for {{.*}} = %[[INSIDE]])
// CHECK:         math.exp
func.func @written_into_its_pad(%x: tensor<4x4xf32>) -> tensor<6x6xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4x4xf32>
  %0 = linalg.exp ins(%x : tensor<4x4xf32>) outs(%empty : tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = tensor.pad %0 low[1, 1] high[1, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<4x4xf32> to tensor<6x6xf32>
  return %1 : tensor<6x6xf32>
}

// CHECK-LABEL: func.func @pack_that_moves_nothing
// CHECK-NOT:   linalg.pack
// shapes: 6, 2x3, -, 0
func.func @pack_that_moves_nothing(%x: tensor<?xf32>, %tiles: tensor<?x3xf32>, %row: tensor<1x3xf32>, %at: index)
    -> tensor<2x3xf32> {
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [3] into %tiles : tensor<?xf32> -> tensor<?x3xf32>
  %1 = tensor.cast %0 : tensor<?x3xf32> to tensor<2x3xf32>
  %2 = tensor.insert_slice %row into %1[%at, 0] [1, 3] [1, 1] : tensor<1x3xf32> into tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @packs_that_only_pad
// CHECK-NOT:   {{linalg.(un)?pack}}
func.func @packs_that_only_pad(%x: tensor<3xf32>, %fill: f32, %y: tensor<2x2xf32>)
    -> (tensor<1x4xf32>, tensor<3xf32>, tensor<4xf32>) {
  %tile = tensor.empty() : tensor<1x4xf32>
  %0 = linalg.pack %x padding_value(%fill : f32) inner_dims_pos = [0] inner_tiles = [4] into %tile
      : tensor<3xf32> -> tensor<1x4xf32>
  %short = tensor.empty() : tensor<3xf32>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [4] into %short : tensor<1x4xf32> -> tensor<3xf32>
  %long = tensor.empty() : tensor<4xf32>
  %2 = linalg.unpack %y inner_dims_pos = [0] inner_tiles = [2] into %long : tensor<2x2xf32> -> tensor<4xf32>
  return %0, %1, %2 : tensor<1x4xf32>, tensor<3xf32>, tensor<4xf32>
}

// Stock canonicalization makes invalid IR of the next two.
// CHECK-LABEL: func.func @encoding_of_a_known_size
// CHECK:       linalg.negf {{.*}} -> tensor<?xf32, "tag">
func.func @encoding_of_a_known_size(%x: tensor<6xf32>) -> tensor<?xf32> {
  %six = arith.constant 6 : index
  %hidden = tensor.cast %x : tensor<6xf32> to tensor<?xf32>
  %tagged = tensor.empty(%six) : tensor<?xf32, "tag">
  %0 = linalg.negf ins(%hidden : tensor<?xf32>) outs(%tagged : tensor<?xf32, "tag">) -> tensor<?xf32, "tag">
  %plain = tensor.empty(%six) : tensor<?xf32>
  %1 = linalg.add ins(%0, %0 : tensor<?xf32, "tag">, tensor<?xf32, "tag">) outs(%plain : tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: func.func @sum_between_unit_dims
// CHECK-NOT:   linalg.contract
func.func @sum_between_unit_dims(%x: tensor<1x4x3x4xf32>, %y: tensor<4x1x3x4xf32>) -> tensor<1x4x1xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x4x1xf32>
  %c = linalg.fill ins(%zero : f32) outs(%empty : tensor<1x4x1xf32>) -> tensor<1x4x1xf32>
  %0 = linalg.contract
      indexing_maps = [affine_map<(m, b, j, k, n) -> (m, b, j, k)>, affine_map<(m, b, j, k, n) -> (b, n, j, k)>,
                       affine_map<(m, b, j, k, n) -> (m, b, n)>]
      ins(%x, %y : tensor<1x4x3x4xf32>, tensor<4x1x3x4xf32>) outs(%c : tensor<1x4x1xf32>) -> tensor<1x4x1xf32>
  %1 = linalg.transpose ins(%0 : tensor<1x4x1xf32>) outs(%empty : tensor<1x4x1xf32>) permutation = [0, 1, 2]
  return %1 : tensor<1x4x1xf32>
}

// CHECK-LABEL: func.func @short_rows
// CHECK-NOT:   {{linalg\.[a-z]+ }}
func.func @short_rows(%x: tensor<7x3x8xi8>, %y: tensor<2x40xf32>) -> (tensor<3x8x7xf32>, tensor<2x40xf32>) {
  %short = tensor.empty() : tensor<3x8x7xf32>
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (k, i, j)>, affine_map<(i, j, k) -> (i, j, k)>],
                       iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : tensor<7x3x8xi8>) outs(%short : tensor<3x8x7xf32>) {
  ^bb0(%in: i8, %out: f32):
    %wide = arith.sitofp %in : i8 to f32
    %row = linalg.index 1 : index
    %column = linalg.index 2 : index
    %is_below = arith.cmpi ult, %column, %row : index
    %erf = math.erf %wide : f32
    %chosen = arith.select %is_below, %erf, %wide : f32
    linalg.yield %chosen : f32
  } -> tensor<3x8x7xf32>
  %long = tensor.empty() : tensor<2x40xf32>
  %1 = linalg.abs ins(%y : tensor<2x40xf32>) outs(%long : tensor<2x40xf32>) -> tensor<2x40xf32>
  return %0, %1 : tensor<3x8x7xf32>, tensor<2x40xf32>
}

// MLIR would take this for a contiguous load.
// CHECK-LABEL: func.func @lookup_of_every_other
// CHECK:       tensor.extract %arg0
func.func @lookup_of_every_other(%table: tensor<16xf32>) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<8xf32>
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%empty : tensor<8xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %twice = arith.addi %i, %i : index
    %found = tensor.extract %table[%twice] : tensor<16xf32>
    linalg.yield %found : f32
  } -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func.func @sums_without_nans
// CHECK:       math.isnan %{{.*}} : f32
func.func @sums_without_nans(%x: tensor<4x8x5xf32>, %c: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %0 = linalg.reduce ins(%x : tensor<4x8x5xf32>) outs(%c : tensor<4x8xf32>) dimensions = [2]
    (%in: f32, %sum: f32) {
      %zero = arith.constant 0.0 : f32
      %is_nan = math.isnan %in : f32
      %term = arith.select %is_nan, %zero, %in : f32
      %next = arith.addf %sum, %term : f32
      linalg.yield %next : f32
    }
  return %0 : tensor<4x8xf32>
}
