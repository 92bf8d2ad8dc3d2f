// propagate moves reshapes through each family of tensor ops. In each function the ops around the one
// under test need the finer shape.

// RUN: %rewrite %s | FileCheck %s --implicit-check-not="{interior"
// RUN: %idempotent %s --reshape-propagate

// CHECK-LABEL: func @pad_of_another_dim(
// CHECK: tensor.pad{{.*}}low[0, 0, 1] high[0, 0, 2]
func.func @pad_of_another_dim(%a: tensor<3x2x4xf32>) -> tensor<3x2x7xf32> {
  %x_init = tensor.empty() : tensor<2x3x4xf32>
  %x = linalg.transpose ins(%a : tensor<3x2x4xf32>) outs(%x_init : tensor<2x3x4xf32>) permutation = [1, 0, 2]
  %rows = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %rows low[0, 1] high[0, 2] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %zero : f32
  } : tensor<6x4xf32> to tensor<6x7xf32>
  %view = tensor.expand_shape %padded [[0, 1], [2]] output_shape [2, 3, 7]
      : tensor<6x7xf32> into tensor<2x3x7xf32>
  %r_init = tensor.empty() : tensor<3x2x7xf32>
  %r = linalg.transpose ins(%view : tensor<2x3x7xf32>) outs(%r_init : tensor<3x2x7xf32>) permutation = [1, 0, 2]
  return %r : tensor<3x2x7xf32>
}

// CHECK-LABEL: func @pad_by_whole_rows(
// CHECK: tensor.pad{{.*}}low[1, 0] high[2, 0]
func.func @pad_by_whole_rows(%a: tensor<3x2xf32>) -> tensor<3x5xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %flat low[3] high[6] {
  ^bb0(%i0: index):
    tensor.yield %zero : f32
  } : tensor<6xf32> to tensor<15xf32>
  %view = tensor.expand_shape %padded [[0, 1]] output_shape [5, 3] : tensor<15xf32> into tensor<5x3xf32>
  %r_init = tensor.empty() : tensor<3x5xf32>
  %r = linalg.transpose ins(%view : tensor<5x3xf32>) outs(%r_init : tensor<3x5xf32>) permutation = [1, 0]
  return %r : tensor<3x5xf32>
}

// CHECK-LABEL: func @slice_of_whole_rows(
// CHECK: tensor.extract_slice{{.*}}[2, 0] [3, 4] [1, 1]
func.func @slice_of_whole_rows(%a: tensor<4x6xf32>) -> tensor<4x3xf32> {
  %x_init = tensor.empty() : tensor<6x4xf32>
  %x = linalg.transpose ins(%a : tensor<4x6xf32>) outs(%x_init : tensor<6x4xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %part = tensor.extract_slice %flat[8] [12] [1] : tensor<24xf32> to tensor<12xf32>
  %view = tensor.expand_shape %part [[0, 1]] output_shape [3, 4] : tensor<12xf32> into tensor<3x4xf32>
  %r_init = tensor.empty() : tensor<4x3xf32>
  %r = linalg.transpose ins(%view : tensor<3x4xf32>) outs(%r_init : tensor<4x3xf32>) permutation = [1, 0]
  return %r : tensor<4x3xf32>
}

// CHECK-LABEL: func @slice_at_a_dynamic_row(
// CHECK: tensor.extract_slice{{.*}}: tensor<6x4xf32> to tensor<3x4xf32>
// shapes: -, 2
func.func @slice_at_a_dynamic_row(%a: tensor<4x6xf32>, %row: index) -> tensor<4x3xf32> {
  %x_init = tensor.empty() : tensor<6x4xf32>
  %x = linalg.transpose ins(%a : tensor<4x6xf32>) outs(%x_init : tensor<6x4xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %c4 = arith.constant 4 : index
  %offset = arith.muli %row, %c4 : index
  %part = tensor.extract_slice %flat[%offset] [12] [1] : tensor<24xf32> to tensor<12xf32>
  %view = tensor.expand_shape %part [[0, 1]] output_shape [3, 4] : tensor<12xf32> into tensor<3x4xf32>
  %r_init = tensor.empty() : tensor<4x3xf32>
  %r = linalg.transpose ins(%view : tensor<3x4xf32>) outs(%r_init : tensor<4x3xf32>) permutation = [1, 0]
  return %r : tensor<4x3xf32>
}

// CHECK-LABEL: func @rank_reducing_slice(
// CHECK: tensor.extract_slice{{.*}}: tensor<5x2x3xf32> to tensor<2x3xf32>
// shapes: -, 3
func.func @rank_reducing_slice(%a: tensor<5x3x2xf32>, %i: index) -> tensor<3x2xf32> {
  %x_init = tensor.empty() : tensor<5x2x3xf32>
  %x = linalg.transpose ins(%a : tensor<5x3x2xf32>) outs(%x_init : tensor<5x2x3xf32>) permutation = [0, 2, 1]
  %flat = tensor.collapse_shape %x [[0], [1, 2]] : tensor<5x2x3xf32> into tensor<5x6xf32>
  %row = tensor.extract_slice %flat[%i, 0] [1, 6] [1, 1] : tensor<5x6xf32> to tensor<6xf32>
  %view = tensor.expand_shape %row [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %r_init = tensor.empty() : tensor<3x2xf32>
  %r = linalg.transpose ins(%view : tensor<2x3xf32>) outs(%r_init : tensor<3x2xf32>) permutation = [1, 0]
  return %r : tensor<3x2xf32>
}

// CHECK-LABEL: func @unit_slice_then_collapse(
// CHECK: tensor.extract_slice
// CHECK: linalg.{{dot|contract}}
// shapes: -, -, 3
func.func @unit_slice_then_collapse(%a: tensor<5x4xf32>, %weights: tensor<4xf32>, %i: index) -> tensor<f32> {
  %x_init = tensor.empty() : tensor<5x4xf32>
  %x = linalg.exp ins(%a : tensor<5x4xf32>) outs(%x_init : tensor<5x4xf32>) -> tensor<5x4xf32>
  %part = tensor.extract_slice %x[%i, 0] [1, 4] [1, 1] : tensor<5x4xf32> to tensor<1x4xf32>
  %row = tensor.collapse_shape %part [[0, 1]] : tensor<1x4xf32> into tensor<4xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<f32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<f32>) -> tensor<f32>
  %r = linalg.dot ins(%row, %weights : tensor<4xf32>, tensor<4xf32>) outs(%r_init : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: func @insert_slice(
// CHECK: tensor.insert_slice{{.*}}into tensor<5x2x3xf32>
// shapes: -, -, 3
func.func @insert_slice(%a: tensor<3x2xf32>, %cache: tensor<5x6xf32>, %i: index) -> tensor<5x3x2xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %updated = tensor.insert_slice %flat into %cache[%i, 0] [1, 6] [1, 1] : tensor<6xf32> into tensor<5x6xf32>
  %view = tensor.expand_shape %updated [[0], [1, 2]] output_shape [5, 2, 3]
      : tensor<5x6xf32> into tensor<5x2x3xf32>
  %r_init = tensor.empty() : tensor<5x3x2xf32>
  %r = linalg.transpose ins(%view : tensor<5x2x3xf32>) outs(%r_init : tensor<5x3x2xf32>) permutation = [0, 2, 1]
  return %r : tensor<5x3x2xf32>
}

// CHECK-LABEL: func @concat_of_whole_rows(
// CHECK: tensor.concat dim(0){{.*}}(tensor<2x3xf32>, tensor<3x3xf32>)
func.func @concat_of_whole_rows(%a: tensor<3x2xf32>, %b: tensor<9xf32>) -> tensor<3x5xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %joined = tensor.concat dim(0) %flat, %b : (tensor<6xf32>, tensor<9xf32>) -> tensor<15xf32>
  %view = tensor.expand_shape %joined [[0, 1]] output_shape [5, 3] : tensor<15xf32> into tensor<5x3xf32>
  %r_init = tensor.empty() : tensor<3x5xf32>
  %r = linalg.transpose ins(%view : tensor<5x3xf32>) outs(%r_init : tensor<3x5xf32>) permutation = [1, 0]
  return %r : tensor<3x5xf32>
}

// CHECK-LABEL: func @stack(
// CHECK: tensor.concat
func.func @stack(%a: tensor<3x2xf32>, %b: tensor<3x2xf32>) -> tensor<2x3xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
  %y_init = tensor.empty() : tensor<2x3xf32>
  %y = linalg.transpose ins(%b : tensor<3x2xf32>) outs(%y_init : tensor<2x3xf32>) permutation = [1, 0]
  %first = tensor.expand_shape %x [[0, 1], [2]] output_shape [1, 2, 3] : tensor<2x3xf32> into tensor<1x2x3xf32>
  %second = tensor.expand_shape %y [[0, 1], [2]] output_shape [1, 2, 3] : tensor<2x3xf32> into tensor<1x2x3xf32>
  %stacked = tensor.concat dim(0) %first, %second : (tensor<1x2x3xf32>, tensor<1x2x3xf32>) -> tensor<2x2x3xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<2x3xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = linalg.reduce { arith.addf } ins(%stacked : tensor<2x2x3xf32>)
      outs(%r_init : tensor<2x3xf32>) dimensions = [0]
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @cast(
// CHECK: linalg.exp{{.*}}-> tensor<{{.}}x3xf32>
func.func @cast(%a: tensor<3x2xf32>) -> tensor<?xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %hidden = tensor.cast %flat : tensor<6xf32> to tensor<?xf32>
  %c0 = arith.constant 0 : index
  %hidden_dim0 = tensor.dim %hidden, %c0 : tensor<?xf32>
  %r_init = tensor.empty(%hidden_dim0) : tensor<?xf32>
  %r = linalg.exp ins(%hidden : tensor<?xf32>) outs(%r_init : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @bitcast_and_arith(
// CHECK: math.absf{{.*}}: tensor<2x3xf32>
// CHECK: tensor.bitcast{{.*}}to tensor<2x3xi32>
// CHECK: arith.andi{{.*}}: tensor<2x3xi32>
func.func @bitcast_and_arith(%a: tensor<3x2xf32>, %b: tensor<6xi32>) -> tensor<3x2xi32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %y = math.absf %flat : tensor<6xf32>
  %bits = tensor.bitcast %y : tensor<6xf32> to tensor<6xi32>
  %masked = arith.andi %bits, %b : tensor<6xi32>
  %view = tensor.expand_shape %masked [[0, 1]] output_shape [2, 3] : tensor<6xi32> into tensor<2x3xi32>
  %r_init = tensor.empty() : tensor<3x2xi32>
  %r = linalg.transpose ins(%view : tensor<2x3xi32>) outs(%r_init : tensor<3x2xi32>) permutation = [1, 0]
  return %r : tensor<3x2xi32>
}

// CHECK-LABEL: func @extract(
// CHECK: %[[MATRIX:.+]] = linalg.transpose
// CHECK: tensor.extract %[[MATRIX]][
// shapes: -, 4
func.func @extract(%a: tensor<3x2xf32>, %i: index) -> f32 {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %r = tensor.extract %flat[%i] : tensor<6xf32>
  return %r : f32
}

// CHECK-LABEL: func @insert(
// CHECK: %[[MATRIX:.+]] = linalg.transpose
// CHECK: tensor.insert %arg1 into %[[MATRIX]][
// shapes: -, -, 4
func.func @insert(%a: tensor<3x2xf32>, %value: f32, %i: index) -> tensor<6xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %r = tensor.insert %value into %flat[%i] : tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @extract_in_a_generic(
// CHECK: %[[MATRIX:.+]] = linalg.transpose
// CHECK: linalg.generic
// CHECK: tensor.extract %[[MATRIX]][
func.func @extract_in_a_generic(%a: tensor<3x2xf32>, %init: tensor<6xf32>) -> tensor<6xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
  %table = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %last = arith.constant 5 : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<6xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %mirrored = arith.subi %last, %i : index
    %value = tensor.extract %table[%mirrored] : tensor<6xf32>
    linalg.yield %value : f32
  } -> tensor<6xf32>
  return %r : tensor<6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %left = transform.reshape.propagate %root : (!transform.any_op) -> !transform.any_op
    transform.annotate %left "interior" : !transform.any_op
    transform.yield
  }
}
