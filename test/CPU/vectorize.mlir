// RUN: %rewrite %s %apply=vectorize_for_avx2 > %t
// RUN: FileCheck %s --implicit-check-not=math.fma < %t
// RUN: reshape-check %s %t --bufferize
// RUN: reshape-opt %s %apply=vectorize_for_avx512 | FileCheck %s --check-prefix=WIDE
// RUN: reshape-opt %s %apply=vectorize_fast -o %t.fast
// RUN: FileCheck %s --check-prefix=FAST < %t.fast
// RUN: reshape-check %s %t.fast --rtol=1e-4

// The fill goes into the registers, and their number fits the machine.
// CHECK-LABEL:   func.func @product
// CHECK-NOT:     linalg.fill
// CHECK-COUNT-6: arith.addf {{.*}} : vector<16xf32>
// CHECK-NEXT:    scf.yield
// WIDE-LABEL:    func.func @product
// WIDE-COUNT-6:  arith.addf {{.*}} : vector<64xf32>
// FAST-LABEL:    func.func @product
// FAST-COUNT-6:  math.fma
func.func @product(%x: tensor<24x40xf32>, %w: tensor<40x128xf32>) -> tensor<24x128xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<24x128xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<24x128xf32>) -> tensor<24x128xf32>
  %0 = linalg.matmul ins(%x, %w : tensor<24x40xf32>, tensor<40x128xf32>) outs(%init : tensor<24x128xf32>) -> tensor<24x128xf32>
  return %0 : tensor<24x128xf32>
}

// CHECK-LABEL: func.func @doubles
// CHECK:       arith.addf {{.*}} : vector<8xf64>
func.func @doubles(%x: tensor<24x40xf64>, %w: tensor<40x32xf64>, %c: tensor<24x32xf64>) -> tensor<24x32xf64> {
  %0 = linalg.matmul ins(%x, %w : tensor<24x40xf64>, tensor<40x32xf64>) outs(%c : tensor<24x32xf64>) -> tensor<24x32xf64>
  return %0 : tensor<24x32xf64>
}

// CHECK-LABEL: func.func @dynamic_rest
// CHECK:       math.exp %{{.*}} : vector<8xf32>
// CHECK:       vector.create_mask
// CHECK:       math.exp %{{.*}} : vector<8xf32>
// FAST-LABEL:  func.func @dynamic_rest
// FAST-NOT:    math.exp
// shapes: 21
func.func @dynamic_rest(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = math.exp %x : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func.func @transpose
// CHECK:       vector.shuffle
func.func @transpose(%x: tensor<19x27xf32>) -> tensor<27x19xf32> {
  %empty = tensor.empty() : tensor<27x19xf32>
  %0 = linalg.transpose ins(%x : tensor<19x27xf32>) outs(%empty : tensor<27x19xf32>) permutation = [1, 0]
  return %0 : tensor<27x19xf32>
}

// The terms take vectors, and only `fast` lets the sums do so too.
// CHECK-LABEL: func.func @long_sum
// CHECK:       scf.for {{.*}} -> (f32)
// CHECK:         vector.reduction <add>, %{{[0-9]+}}, %{{[a-z0-9]+}} : vector<8xf32>
// FAST-LABEL:  func.func @long_sum
// FAST:        scf.for {{.*}} -> (vector<
// FAST:        vector.reduction <add>, {{.*}} fastmath<reassoc>
func.func @long_sum(%x: tensor<1001xf32>, %c: tensor<f32>) -> tensor<f32> {
  %0 = linalg.dot ins(%x, %x : tensor<1001xf32>, tensor<1001xf32>) outs(%c : tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func.func @constant_is_packed_at_once
// CHECK-NOT:   tensor<16x2xf32>
// CHECK:       arith.constant dense<{{\[+}}0.000000e+00, 2.000000e+00, {{.*}} : tensor<1x2x16xf32>
// CHECK-NOT:   vector.shuffle
func.func @constant_is_packed_at_once(%x: tensor<12x2xf32>, %c: tensor<12x16xf32>) -> tensor<12x16xf32> {
  %w = arith.constant dense<[[0.0, 1.0], [2.0, 3.0], [4.0, 5.0], [6.0, 7.0], [8.0, 9.0], [10.0, 11.0], [12.0, 13.0], [14.0, 15.0], [16.0, 17.0], [18.0, 19.0], [20.0, 21.0], [22.0, 23.0], [24.0, 25.0], [26.0, 27.0], [28.0, 29.0], [30.0, 31.0]]> : tensor<16x2xf32>
  %0 = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%x, %w : tensor<12x2xf32>, tensor<16x2xf32>) outs(%c : tensor<12x16xf32>) -> tensor<12x16xf32>
  return %0 : tensor<12x16xf32>
}

// CHECK-LABEL: func.func @producer_runs_while_packing
// CHECK-NOT:   tensor.empty() : tensor<40x64xf32>
// CHECK:       arith.sitofp {{.*}} to vector<16xf32>
// CHECK:       vector.transfer_write {{.*}} tensor<4x40x16xf32>
func.func @producer_runs_while_packing(%x: tensor<24x40xf32>, %q: tensor<40x64xi8>, %c: tensor<24x64xf32>) -> tensor<24x64xf32> {
  %w = arith.sitofp %q : tensor<40x64xi8> to tensor<40x64xf32>
  %0 = linalg.matmul ins(%x, %w : tensor<24x40xf32>, tensor<40x64xf32>) outs(%c : tensor<24x64xf32>) -> tensor<24x64xf32>
  return %0 : tensor<24x64xf32>
}

// The keys of each head are packed once, for all its tiles.
// CHECK-LABEL: func.func @packing_leaves_the_tiles
// CHECK:       scf.for
// CHECK:         vector.shuffle
// CHECK:         scf.forall (%{{[a-z0-9]+}}) in (4)
// CHECK-NOT:       vector.shuffle
// CHECK:           arith.mulf
func.func @packing_leaves_the_tiles(%q: tensor<2x96x16xf32>, %k: tensor<2x64x16xf32>, %c: tensor<2x96x64xf32>) -> tensor<2x96x64xf32> {
  %all = scf.forall (%h, %i) in (2, 4) shared_outs(%out = %c) -> tensor<2x96x64xf32> {
    %row = affine.apply affine_map<(i) -> (i * 24)>(%i)
    %queries = tensor.extract_slice %q[%h, %row, 0] [1, 24, 16] [1, 1, 1] : tensor<2x96x16xf32> to tensor<24x16xf32>
    %keys = tensor.extract_slice %k[%h, 0, 0] [1, 64, 16] [1, 1, 1] : tensor<2x64x16xf32> to tensor<64x16xf32>
    %part = tensor.extract_slice %out[%h, %row, 0] [1, 24, 64] [1, 1, 1] : tensor<2x96x64xf32> to tensor<24x64xf32>
    %scores = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
        ins(%queries, %keys : tensor<24x16xf32>, tensor<64x16xf32>) outs(%part : tensor<24x64xf32>) -> tensor<24x64xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %scores into %out[%h, %row, 0] [1, 24, 64] [1, 1, 1] : tensor<24x64xf32> into tensor<2x96x64xf32>
    }
  }
  return %all : tensor<2x96x64xf32>
}

// The channels and the window of a filter are packed as one run.
// CHECK-LABEL: func.func @filters_in_runs
// CHECK:       tensor.collapse_shape %{{.*}} into tensor<32x72xf32>
// CHECK:       vector.shuffle
func.func @filters_in_runs(%x: tensor<1x8x7x7xf32>, %w: tensor<32x8x3x3xf32>, %y: tensor<1x32x5x5xf32>) -> tensor<1x32x5x5xf32> {
  %0 = linalg.conv_2d_nchw_fchw ins(%x, %w : tensor<1x8x7x7xf32>, tensor<32x8x3x3xf32>) outs(%y : tensor<1x32x5x5xf32>) -> tensor<1x32x5x5xf32>
  return %0 : tensor<1x32x5x5xf32>
}

// One row streams the weights in blocks, and so needs its fill.
// CHECK-LABEL: func.func @one_row_packs_nothing
// CHECK:       scf.if
// CHECK-NOT:     tensor.empty
// CHECK:         linalg.fill
// CHECK-NOT:     tensor.empty
// CHECK:       } else {
// CHECK:         tensor.empty
// shapes: 1x300, -
func.func @one_row_packs_nothing(%x: tensor<?x300xf32>, %w: tensor<300x1024xf32>) -> tensor<?x1024xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %rows = tensor.dim %x, %c0 : tensor<?x300xf32>
  %empty = tensor.empty(%rows) : tensor<?x1024xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x1024xf32>) -> tensor<?x1024xf32>
  %0 = linalg.matmul ins(%x, %w : tensor<?x300xf32>, tensor<300x1024xf32>) outs(%init : tensor<?x1024xf32>) -> tensor<?x1024xf32>
  return %0 : tensor<?x1024xf32>
}

// The last read must not pass the end of the tensor.
// CHECK-LABEL: func.func @window_with_a_stride_of_two
// CHECK:       vector.create_mask %c15
// CHECK:       vector.deinterleave %{{.*}} : vector<16xf32> -> vector<8xf32>
func.func @window_with_a_stride_of_two(%x: tensor<1x2x5x17xf32>, %window: tensor<3x3xf32>, %y: tensor<1x2x2x8xf32>) -> tensor<1x2x2x8xf32> {
  %0 = linalg.pooling_nchw_sum {strides = dense<2> : tensor<2xi64>}
      ins(%x, %window : tensor<1x2x5x17xf32>, tensor<3x3xf32>) outs(%y : tensor<1x2x2x8xf32>) -> tensor<1x2x2x8xf32>
  return %0 : tensor<1x2x2x8xf32>
}

// CHECK-LABEL: func.func @written_as_it_is_read
// CHECK-NOT:   tensor.empty() : tensor<32x7xf32>
// CHECK:       tensor.empty() : tensor<7x32xf32>
// CHECK-NOT:   {{vector.shuffle|tensor.insert |linalg.fill}}
// CHECK:       return
func.func @written_as_it_is_read(%k: tensor<20x32xf32>, %q: tensor<20x7xf32>, %out: tensor<7x32xf32>) -> tensor<7x32xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<32x7xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<32x7xf32>) -> tensor<32x7xf32>
  %0 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%k, %q : tensor<20x32xf32>, tensor<20x7xf32>) outs(%init : tensor<32x7xf32>) -> tensor<32x7xf32>
  %1 = linalg.elementwise kind=#linalg.elementwise_kind<negf> indexing_maps = [affine_map<(n, m) -> (m, n)>, affine_map<(n, m) -> (n, m)>]
      ins(%0 : tensor<32x7xf32>) outs(%out : tensor<7x32xf32>) -> tensor<7x32xf32>
  return %1 : tensor<7x32xf32>
}

// CHECK-LABEL: func.func @rows_of_pairs
// CHECK:       tensor.collapse_shape %arg1 {{.*}} into tensor<20x32xf32>
// CHECK:       vector.transfer_write {{.*}} : vector<16xf32>, tensor<12x32xf32>
// CHECK:       tensor.expand_shape
func.func @rows_of_pairs(%x: tensor<12x20xf32>, %w: tensor<20x16x2xf32>, %y: tensor<12x16x2xf32>) -> tensor<12x16x2xf32> {
  %0 = linalg.contract indexing_maps = [affine_map<(m, n, p, k) -> (m, k)>, affine_map<(m, n, p, k) -> (k, n, p)>, affine_map<(m, n, p, k) -> (m, n, p)>]
      ins(%x, %w : tensor<12x20xf32>, tensor<20x16x2xf32>) outs(%y : tensor<12x16x2xf32>) -> tensor<12x16x2xf32>
  return %0 : tensor<12x16x2xf32>
}
