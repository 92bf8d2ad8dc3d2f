// The ops that the checker lowers itself, against values worked out apart from
// it. A fault that hit BEFORE and AFTER alike would not show otherwise.

// RUN: split-file %s %t
// RUN: reshape-check %t/computed.mlir %t/expected.mlir | FileCheck %s
// CHECK-COUNT-12: same:

//--- computed.mlir
func.func @pack() -> tensor<2x2x2xi32> {
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %pad = arith.constant 9 : i32
  %init = tensor.empty() : tensor<2x2x2xi32>
  %r = linalg.pack %a padding_value(%pad : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
      into %init : tensor<2x3xi32> -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}

func.func @unpack() -> tensor<2x3xi32> {
  %a = arith.constant dense<[[[1, 2], [4, 5]], [[3, 9], [6, 9]]]> : tensor<2x2x2xi32>
  %init = tensor.empty() : tensor<2x3xi32>
  %r = linalg.unpack %a outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
      into %init : tensor<2x2x2xi32> -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

func.func @concat() -> tensor<2x3xi8> {
  %a = arith.constant dense<[[1], [4]]> : tensor<2x1xi8>
  %b = arith.constant dense<[[2, 3], [5, 6]]> : tensor<2x2xi8>
  %r = tensor.concat dim(1) %a, %b : (tensor<2x1xi8>, tensor<2x2xi8>) -> tensor<2x3xi8>
  return %r : tensor<2x3xi8>
}

func.func @softmax() -> tensor<2x2xf64> {
  %a = arith.constant dense<[[3.0, -1.0], [3.0, -1.0]]> : tensor<2x2xf64>
  %init = tensor.empty() : tensor<2x2xf64>
  %r = linalg.softmax dimension(0) ins(%a : tensor<2x2xf64>) outs(%init : tensor<2x2xf64>) -> tensor<2x2xf64>
  return %r : tensor<2x2xf64>
}

func.func @bitcast() -> (tensor<2xi16>, tensor<2xui8>) {
  %a = arith.constant dense<[1.0, -2.0]> : tensor<2xbf16>
  %r = tensor.bitcast %a : tensor<2xbf16> to tensor<2xi16>
  %b = arith.constant dense<[1, -1]> : tensor<2xi8>
  %s = tensor.bitcast %b : tensor<2xi8> to tensor<2xui8>
  return %r, %s : tensor<2xi16>, tensor<2xui8>
}

// shapes: 1
func.func @elementwise(%flag: i1) -> (tensor<2xf16, "tag">, tensor<2xi1, "tag">) {
  %a = arith.constant dense<[4.0, 0.25]> : tensor<2xf16, "tag">
  %root = math.sqrt %a : tensor<2xf16, "tag">
  %r = arith.select %flag, %root, %a : tensor<2xf16, "tag">
  %less = arith.cmpf olt, %root, %a : tensor<2xf16, "tag">
  return %r, %less : tensor<2xf16, "tag">, tensor<2xi1, "tag">
}

// shapes: 2, 2
func.func @reshapes_of_slice(%m: index, %n: index) -> tensor<?x?xi32> {
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %slice = tensor.extract_slice %a[0, 1] [%m, 2] [1, 1] : tensor<2x3xi32> to tensor<?x2xi32>
  %flat = tensor.collapse_shape %slice [[0, 1]] : tensor<?x2xi32> into tensor<?xi32>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [%m, %n] : tensor<?xi32> into tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

func.func @strided_unit_dims() -> tensor<1x1xi32> {
  %a = arith.constant dense<7> : tensor<1x1x1xi32>
  %r = tensor.extract_slice %a[0, 0, 0] [1, 1, 1] [2, 1, 2] : tensor<1x1x1xi32> to tensor<1x1xi32>
  return %r : tensor<1x1xi32>
}

// shapes: 1
func.func @strided_slices(%start: index) -> tensor<2x2x3xi32> {
  %a = arith.constant dense<[[[1, 2, 3], [4, 5, 6]], [[7, 8, 9], [10, 11, 12]]]> : tensor<2x2x3xi32>
  %corners = tensor.extract_slice %a[%start, 0, 0] [1, 2, 2] [1, 1, 2] : tensor<2x2x3xi32> to tensor<2x2xi32>
  %r = tensor.insert_slice %corners into %a[0, 0, %start] [2, 1, 2] [1, 2, 1] : tensor<2x2xi32> into tensor<2x2x3xi32>
  return %r : tensor<2x2x3xi32>
}

// shapes: 3, 2
func.func @narrow_shape(%m: i32, %n: i32) -> tensor<?x?xi32> {
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %shape = tensor.from_elements %m, %n : tensor<2xi32>
  %r = tensor.reshape %a(%shape) : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

memref.global "private" constant @table : memref<10xi32, 1> = dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]>

// shapes: 4, 2
func.func @views(%count: index, %n: index) -> memref<?x?xi32, strided<[?, 2], offset: 1>, 1> {
  %a = memref.get_global @table : memref<10xi32, 1>
  %odd = memref.subview %a[1] [%count] [2] : memref<10xi32, 1> to memref<?xi32, strided<[2], offset: 1>, 1>
  %r = memref.expand_shape %odd [[0, 1]] output_shape [%n, %n]
      : memref<?xi32, strided<[2], offset: 1>, 1> into memref<?x?xi32, strided<[?, 2], offset: 1>, 1>
  return %r : memref<?x?xi32, strided<[?, 2], offset: 1>, 1>
}

// shapes: 23, 5
func.func @indices(%i: index, %n: index) -> (index, index, index) {
  %parts:2 = affine.delinearize_index %i into (7, %n) : index, index
  %swapped = affine.linearize_index [%parts#1, %parts#0] by (%n, 7) : index
  return %parts#0, %parts#1, %swapped : index, index, index
}

//--- expected.mlir
func.func @pack() -> tensor<2x2x2xi32> {
  %r = arith.constant dense<[[[1, 2], [4, 5]], [[3, 9], [6, 9]]]> : tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}

func.func @unpack() -> tensor<2x3xi32> {
  %r = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

func.func @concat() -> tensor<2x3xi8> {
  %r = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  return %r : tensor<2x3xi8>
}

func.func @softmax() -> tensor<2x2xf64> {
  %r = arith.constant dense<0.5> : tensor<2x2xf64>
  return %r : tensor<2x2xf64>
}

func.func @bitcast() -> (tensor<2xi16>, tensor<2xui8>) {
  %r = arith.constant dense<[0x3F80, 0xC000]> : tensor<2xi16>
  %s = arith.constant dense<[1, 255]> : tensor<2xui8>
  return %r, %s : tensor<2xi16>, tensor<2xui8>
}

func.func @elementwise(%flag: i1) -> (tensor<2xf16>, tensor<2xi1>) {
  %r = arith.constant dense<[2.0, 0.5]> : tensor<2xf16>
  %less = arith.constant dense<[true, false]> : tensor<2xi1>
  return %r, %less : tensor<2xf16>, tensor<2xi1>
}

func.func @reshapes_of_slice(%m: index, %n: index) -> tensor<2x2xi32> {
  %r = arith.constant dense<[[2, 3], [5, 6]]> : tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

func.func @strided_unit_dims() -> tensor<1x1xi32> {
  %r = arith.constant dense<7> : tensor<1x1xi32>
  return %r : tensor<1x1xi32>
}

func.func @strided_slices(%start: index) -> tensor<2x2x3xi32> {
  %r = arith.constant dense<[[[1, 7, 9], [4, 5, 6]], [[7, 10, 12], [10, 11, 12]]]> : tensor<2x2x3xi32>
  return %r : tensor<2x2x3xi32>
}

func.func @narrow_shape(%m: i32, %n: i32) -> tensor<3x2xi32> {
  %r = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

func.func @views(%count: index, %n: index) -> tensor<2x2xi32> {
  %r = arith.constant dense<[[1, 3], [5, 7]]> : tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

func.func @indices(%i: index, %n: index) -> (index, index, index) {
  %row = arith.constant 4 : index
  %column = arith.constant 3 : index
  %swapped = arith.constant 25 : index
  return %row, %column, %swapped : index, index, index
}
