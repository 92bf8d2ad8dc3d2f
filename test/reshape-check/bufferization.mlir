// Programs that MLIR's bufferization would get wrong by itself. Each function of
// `forms.mlir` equals its namesake in `meanings.mlir`.

// RUN: rm -rf %t && split-file %s %t
// RUN: reshape-check %t/forms.mlir %t/meanings.mlir | FileCheck %s
// CHECK-COUNT-2: : same: {{[1-9]}}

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

//--- meanings.mlir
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
