// The data suits the function, and the file may be saved in any way.

// RUN: reshape-check %s %s | FileCheck %s
// RUN: sed 's/$/\r/' %s > %t.crlf
// RUN: reshape-check %t.crlf %s | FileCheck %s
// RUN: reshape-opt %s --emit-bytecode -o %t.bc
// RUN: reshape-check %s %t.bc | FileCheck %s
// RUN: reshape-check %t.bc %t.bc --entry open_layout --shapes 5x2 | FileCheck %s --check-prefix=FLAG
// FLAG: @open_layout: same: 80 values in 8 runs

// CHECK: @variance: same: 512 values in 8 runs{{$}}
func.func @variance(%v: tensor<64xf32>) -> tensor<64xf32> {
  %r = math.rsqrt %v : tensor<64xf32>
  return %r : tensor<64xf32>
}

// CHECK: @gather: same: 128 values in 8 runs{{$}}
func.func @gather(%table: tensor<2xf64>, %rows: tensor<16xi64>) -> tensor<16xf64> {
  %r = tensor.generate {
  ^bb0(%i: index):
    %row = tensor.extract %rows[%i] : tensor<16xi64>
    %position = arith.index_cast %row : i64 to index
    %x = tensor.extract %table[%position] : tensor<2xf64>
    tensor.yield %x : f64
  } : tensor<16xf64>
  return %r : tensor<16xf64>
}

// CHECK: @narrow_floats: same: 64 values in 8 runs{{$}}
func.func @narrow_floats(%a: tensor<4xbf16>, %b: tensor<4xf16>) -> (tensor<4xbf16>, tensor<4xf16>) {
  %r = func.call @helper(%a) : (tensor<4xbf16>) -> tensor<4xbf16>
  %s = math.erf %b : tensor<4xf16>
  return %r, %s : tensor<4xbf16>, tensor<4xf16>
}

// CHECK-NOT: @helper
func.func private @helper(%a: tensor<4xbf16>) -> tensor<4xbf16> {
  %e = math.exp %a : tensor<4xbf16>
  %r = arith.mulf %a, %e : tensor<4xbf16>
  return %r : tensor<4xbf16>
}

// Gaps would trap here, so the buffer comes without them.
// CHECK: @open_layout: same: 48 values in 8 runs{{$}}
// shapes: 2x3
func.func @open_layout(%a: memref<?x?xf32, strided<[?, 1], offset: ?>>) -> memref<?xf32, strided<[?], offset: ?>> {
  %r = memref.collapse_shape %a [[0, 1]]
      : memref<?x?xf32, strided<[?, 1], offset: ?>> into memref<?xf32, strided<[?], offset: ?>>
  return %r : memref<?xf32, strided<[?], offset: ?>>
}
