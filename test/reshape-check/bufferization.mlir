// Programs that MLIR's bufferization would get wrong by itself. Each function of
// `forms.mlir` equals its namesake in `meanings.mlir`.

// RUN: rm -rf %t && split-file %s %t
// RUN: reshape-check %t/forms.mlir %t/meanings.mlir | FileCheck %s
// CHECK-COUNT-4: : same: {{[1-9]}}

//--- forms.mlir
func.func @read_in_a_later_block(%a: tensor<6xf32>) -> (tensor<6xf32>, tensor<6xf32>) {
  %x = arith.negf %a : tensor<6xf32>
  %false = arith.constant false
  %y = scf.while (%t = %x) : (tensor<6xf32>) -> tensor<6xf32> {
    %abs = linalg.abs ins(%t : tensor<6xf32>) outs(%t : tensor<6xf32>) -> tensor<6xf32>
    scf.condition(%false) %abs : tensor<6xf32>
  } do {
  ^bb0(%t: tensor<6xf32>):
    scf.yield %t : tensor<6xf32>
  }
  cf.br ^next
^next:
  return %x, %y : tensor<6xf32>, tensor<6xf32>
}

// shapes: -, 3x1
func.func @constant_subscript(%v: tensor<3xf32>, %init: tensor<3x?xf32>) -> (tensor<3x?xf32>, tensor<3x?xf32>) {
  %x = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, 0)>], iterator_types = ["parallel"]}
      ins(%v : tensor<3xf32>) outs(%init : tensor<3x?xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<3x?xf32>
  %y = linalg.abs ins(%x : tensor<3x?xf32>) outs(%x : tensor<3x?xf32>) -> tensor<3x?xf32>
  return %x, %y : tensor<3x?xf32>, tensor<3x?xf32>
}

func.func @switched(%a: tensor<6xf32>, %b: tensor<6xf32>) -> (tensor<6xf32>, tensor<6xf32>) {
  %c0 = arith.constant 0 : index
  %x = scf.index_switch %c0 -> tensor<6xf32>
  case 0 {
    scf.yield %a : tensor<6xf32>
  }
  default {
    scf.yield %b : tensor<6xf32>
  }
  %y = linalg.abs ins(%a : tensor<6xf32>) outs(%a : tensor<6xf32>) -> tensor<6xf32>
  return %x, %y : tensor<6xf32>, tensor<6xf32>
}

// shapes: 4x3, 2
func.func @slice_in_a_call(%a: tensor<4x3xf32>, %n: index) -> tensor<?xf32> {
  %s = tensor.extract_slice %a[0, 0] [4, %n] [1, 1] : tensor<4x3xf32> to tensor<4x?xf32>
  %r = call @flatten(%s) : (tensor<4x?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// shapes: 4x2
func.func private @flatten(%a: tensor<4x?xf32>) -> tensor<?xf32> {
  %r = tensor.collapse_shape %a [[0, 1]] : tensor<4x?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

//--- meanings.mlir
func.func @switched(%a: tensor<6xf32>, %b: tensor<6xf32>) -> (tensor<6xf32>, tensor<6xf32>) {
  %y = math.absf %a : tensor<6xf32>
  return %a, %y : tensor<6xf32>, tensor<6xf32>
}

func.func @slice_in_a_call(%a: tensor<4x3xf32>, %n: index) -> tensor<?xf32> {
  %s = tensor.extract_slice %a[0, 0] [4, %n] [1, 1] : tensor<4x3xf32> to tensor<4x?xf32>
  %x = arith.negf %s : tensor<4x?xf32>
  %y = arith.negf %x : tensor<4x?xf32>
  %r = tensor.collapse_shape %y [[0, 1]] : tensor<4x?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @read_in_a_later_block(%a: tensor<6xf32>) -> (tensor<6xf32>, tensor<6xf32>) {
  %x = arith.negf %a : tensor<6xf32>
  %y = math.absf %a : tensor<6xf32>
  return %x, %y : tensor<6xf32>, tensor<6xf32>
}

func.func @constant_subscript(%v: tensor<3xf32>, %init: tensor<3x?xf32>) -> (tensor<3x?xf32>, tensor<3x?xf32>) {
  %column = tensor.expand_shape %v [[0, 1]] output_shape [3, 1] : tensor<3xf32> into tensor<3x1xf32>
  %x = tensor.cast %column : tensor<3x1xf32> to tensor<3x?xf32>
  %y = math.absf %x : tensor<3x?xf32>
  return %x, %y : tensor<3x?xf32>, tensor<3x?xf32>
}
