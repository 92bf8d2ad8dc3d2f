// explain changes nothing, and gives each interior reshape a remark with its cause.

// RUN: %unchanged %s

func.func @removable(%a: tensor<2x3xf32>) -> tensor<6xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.exp ins(%a : tensor<2x3xf32>) outs(%x_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  // expected-remark @below {{goes}}
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %r_init = tensor.empty() : tensor<6xf32>
  %r = linalg.negf ins(%flat : tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

func.func @no_remark_for_exterior_reshapes(%a: tensor<6xf32>) -> tensor<6xf32> {
  %view = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.exp ins(%view : tensor<2x3xf32>) outs(%x_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return %r : tensor<6xf32>
}

func.func @crossing_cuts(%a: tensor<4x6xf32>) -> tensor<4xf32> {
  %x_init = tensor.empty() : tensor<6x4xf32>
  // expected-note @below {{this op needs a dim of 4}}
  %x = linalg.transpose ins(%a : tensor<4x6xf32>) outs(%x_init : tensor<6x4xf32>) permutation = [1, 0]
  %view_shape = arith.constant dense<[4, 6]> : tensor<2xi64>
  // expected-remark @below {{neither divides the other}}
  %view = tensor.reshape %x(%view_shape) : (tensor<6x4xf32>, tensor<2xi64>) -> tensor<4x6xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<4xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<4xf32>) -> tensor<4xf32>
  // expected-note @below {{this op needs a dim of 6}}
  %r = linalg.reduce { arith.addf } ins(%view : tensor<4x6xf32>) outs(%r_init : tensor<4xf32>) dimensions = [1]
  return %r : tensor<4xf32>
}

func.func @convolution(%a: tensor<3x2x5x2xf32>, %filter: tensor<3x2x4xf32>) -> tensor<6x3x4xf32> {
  %x_init = tensor.empty() : tensor<2x3x5x2xf32>
  // expected-note @below {{this op needs a dim of 3}}
  %x = linalg.transpose ins(%a : tensor<3x2x5x2xf32>)
      outs(%x_init : tensor<2x3x5x2xf32>) permutation = [1, 0, 2, 3]
  // expected-remark @below {{cannot change because it has no named form for another shape; set allow_generic}}
  %images = tensor.collapse_shape %x [[0, 1], [2], [3]] : tensor<2x3x5x2xf32> into tensor<6x5x2xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<6x3x4xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<6x3x4xf32>) -> tensor<6x3x4xf32>
  // expected-note @below {{this op is in the way}}
  %r = linalg.conv_1d_nwc_wcf ins(%images, %filter : tensor<6x5x2xf32>, tensor<3x2x4xf32>)
      outs(%r_init : tensor<6x3x4xf32>) -> tensor<6x3x4xf32>
  return %r : tensor<6x3x4xf32>
}

func.func @barrier(%a: tensor<3x2xf32>) -> tensor<6xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  // expected-note @below {{this op needs a dim of 3}}
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
  // expected-remark @below {{cannot change because it is a barrier}}
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %r_init = tensor.empty() : tensor<6xf32>
  // expected-note @below {{this op is in the way}}
  %r = linalg.exp {barrier} ins(%flat : tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

func.func @reshape_is_a_barrier(%a: tensor<2x3xf32>) -> tensor<6xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.exp ins(%a : tensor<2x3xf32>) outs(%x_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  // expected-remark @below {{stays: it is a barrier}}
  %flat = tensor.collapse_shape %x [[0, 1]] {barrier} : tensor<2x3xf32> into tensor<6xf32>
  %r_init = tensor.empty() : tensor<6xf32>
  %r = linalg.exp ins(%flat : tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

func.func @frozen_dim(%a: tensor<3x2xf32>) -> tensor<6xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  // expected-note @below {{this op needs a dim of 3}}
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
  // expected-remark @below {{cannot split a dim of 6 because a softmax normalizes over exactly one dim}}
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %r_init = tensor.empty() : tensor<6xf32>
  // expected-note @below {{this op is in the way}}
  %r = linalg.softmax dimension(0) ins(%flat : tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

func.func @slice_offset(%a: tensor<256xf32>) -> tensor<2xf32> {
  // expected-note @below {{this op is in the way}}
  %part = tensor.extract_slice %a[96] [128] [1] : tensor<256xf32> to tensor<128xf32>
  // expected-remark @below {{starts at 96, which 64 does not divide}}
  %view = tensor.expand_shape %part [[0, 1]] output_shape [2, 64] : tensor<128xf32> into tensor<2x64xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<2xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2xf32>) -> tensor<2xf32>
  // expected-note @below {{this op needs a dim of 64}}
  %r = linalg.reduce { arith.addf } ins(%view : tensor<2x64xf32>) outs(%r_init : tensor<2xf32>) dimensions = [1]
  return %r : tensor<2xf32>
}

func.func @dynamic_slice_offset(%a: tensor<256xf32>, %offset: index) -> tensor<2xf32> {
  // expected-note @below {{this op is in the way}}
  %part = tensor.extract_slice %a[%offset] [128] [1] : tensor<256xf32> to tensor<128xf32>
  // expected-remark @below {{starts at a dynamic value, which 64 does not provably divide}}
  %view = tensor.expand_shape %part [[0, 1]] output_shape [2, 64] : tensor<128xf32> into tensor<2x64xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<2xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2xf32>) -> tensor<2xf32>
  // expected-note @below {{this op needs a dim of 64}}
  %r = linalg.reduce { arith.addf } ins(%view : tensor<2x64xf32>) outs(%r_init : tensor<2xf32>) dimensions = [1]
  return %r : tensor<2xf32>
}

func.func @padding(%a: tensor<4xf32>) -> tensor<2xf32> {
  %zero = arith.constant 0.0 : f32
  // expected-note @below {{this op is in the way}}
  %padded = tensor.pad %a low[1] high[3] {
  ^bb0(%i0: index):
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<8xf32>
  // expected-remark @below {{pads by 1, which 4 does not divide}}
  %view = tensor.expand_shape %padded [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
  %r_init_empty = tensor.empty() : tensor<2xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2xf32>) -> tensor<2xf32>
  // expected-note @below {{this op needs a dim of 4}}
  %r = linalg.reduce { arith.addf } ins(%view : tensor<2x4xf32>) outs(%r_init : tensor<2xf32>) dimensions = [1]
  return %r : tensor<2xf32>
}

func.func @concat_seam(%a: tensor<4xf32>, %b: tensor<11xf32>) -> tensor<3xf32> {
  // expected-note @below {{this op is in the way}}
  %joined = tensor.concat dim(0) %a, %b : (tensor<4xf32>, tensor<11xf32>) -> tensor<15xf32>
  // expected-remark @below {{has a piece of size 4, which 5 does not divide}}
  %view = tensor.expand_shape %joined [[0, 1]] output_shape [3, 5] : tensor<15xf32> into tensor<3x5xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<3xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<3xf32>) -> tensor<3xf32>
  // expected-note @below {{this op needs a dim of 5}}
  %r = linalg.reduce { arith.addf } ins(%view : tensor<3x5xf32>) outs(%r_init : tensor<3xf32>) dimensions = [1]
  return %r : tensor<3xf32>
}

func.func @rank_limit(%a: tensor<2x2x2x2x2x2x2x2x2x4xf32>) -> tensor<2x2x2x2x2x2x2x2x2x2xf32> {
  %x_init = tensor.empty() : tensor<2x2x2x2x2x2x2x2x2x4xf32>
  // expected-note @below {{this op is in the way}}
  %x = linalg.transpose ins(%a : tensor<2x2x2x2x2x2x2x2x2x4xf32>)
      outs(%x_init : tensor<2x2x2x2x2x2x2x2x2x4xf32>) permutation = [8, 7, 6, 5, 4, 3, 2, 1, 0, 9]
  // expected-remark @below {{would pass the rank limit of 10 loops}}
  %view = tensor.expand_shape %x [[0], [1], [2], [3], [4], [5], [6], [7], [8], [9, 10]] output_shape [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2] : tensor<2x2x2x2x2x2x2x2x2x4xf32> into tensor<2x2x2x2x2x2x2x2x2x2x2xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<2x2x2x2x2x2x2x2x2x2xf32>
  %r_init = linalg.fill ins(%zero : f32)
      outs(%r_init_empty : tensor<2x2x2x2x2x2x2x2x2x2xf32>) -> tensor<2x2x2x2x2x2x2x2x2x2xf32>
  // expected-note @below {{this op needs a dim of 2}}
  %r = linalg.reduce { arith.addf } ins(%view : tensor<2x2x2x2x2x2x2x2x2x2x2xf32>)
      outs(%r_init : tensor<2x2x2x2x2x2x2x2x2x2xf32>) dimensions = [9]
  return %r : tensor<2x2x2x2x2x2x2x2x2x2xf32>
}

func.func @unproven_sizes(%a: tensor<?x?xf32>, %rows: index, %columns: index) -> tensor<?x?xf32> {
  %c1 = arith.constant 1 : index
  %a_dim1 = tensor.dim %a, %c1 : tensor<?x?xf32>
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x?xf32>
  %x_init = tensor.empty(%a_dim1, %a_dim0) : tensor<?x?xf32>
  // expected-note @below {{this op}}
  %x = linalg.transpose ins(%a : tensor<?x?xf32>) outs(%x_init : tensor<?x?xf32>) permutation = [1, 0]
  %rows_i64 = arith.index_cast %rows : index to i64
  %columns_i64 = arith.index_cast %columns : index to i64
  %view_shape = tensor.from_elements %rows_i64, %columns_i64 : tensor<2xi64>
  // expected-remark @below {{neither provably divides the other}}
  %view = tensor.reshape %x(%view_shape) : (tensor<?x?xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  %view_dim1 = tensor.dim %view, %c1 : tensor<?x?xf32>
  %view_dim0 = tensor.dim %view, %c0 : tensor<?x?xf32>
  %r_init = tensor.empty(%view_dim1, %view_dim0) : tensor<?x?xf32>
  // expected-note @below {{this op}}
  %r = linalg.transpose ins(%view : tensor<?x?xf32>) outs(%r_init : tensor<?x?xf32>) permutation = [1, 0]
  return %r : tensor<?x?xf32>
}

func.func @unit_dims(
    %a: tensor<1x5x2xf32>, %filter: tensor<3x2x1xf32>, %kernel: tensor<2xf32>) -> tensor<2xf32> {
  %zero = arith.constant 0.0 : f32
  %x_init_empty = tensor.empty() : tensor<1x3x1xf32>
  %x_init = linalg.fill ins(%zero : f32) outs(%x_init_empty : tensor<1x3x1xf32>) -> tensor<1x3x1xf32>
  // expected-note @below {{this op}}
  %x = linalg.conv_1d_nwc_wcf ins(%a, %filter : tensor<1x5x2xf32>, tensor<3x2x1xf32>)
      outs(%x_init : tensor<1x3x1xf32>) -> tensor<1x3x1xf32>
  // expected-remark @below {{cannot change because it has no named form for another shape}}
  %flat = tensor.collapse_shape %x [[0, 1, 2]] : tensor<1x3x1xf32> into tensor<3xf32>
  %r_init_empty = tensor.empty() : tensor<2xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2xf32>) -> tensor<2xf32>
  // expected-note @below {{this op}}
  %r = linalg.conv_1d ins(%flat, %kernel : tensor<3xf32>, tensor<2xf32>)
      outs(%r_init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

func.func @two_dynamic_dims(%a: tensor<?x?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %a_dim1 = tensor.dim %a, %c1 : tensor<?x?xf32>
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x?xf32>
  %x_init = tensor.empty(%a_dim1, %a_dim0) : tensor<?x?xf32>
  // expected-note @below {{this op needs the other shape}}
  %x = linalg.transpose ins(%a : tensor<?x?xf32>) outs(%x_init : tensor<?x?xf32>) permutation = [1, 0]
  // expected-remark @below {{two dynamic dims in one group, which stock MLIR cannot lower}}
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %flat_dim0 = tensor.dim %flat, %c0 : tensor<?xf32>
  %r_init = tensor.empty(%flat_dim0) : tensor<?xf32>
  // expected-note @below {{this op is in the way}}
  %r = linalg.sub ins(%flat, %b : tensor<?xf32>, tensor<?xf32>) outs(%r_init : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @untraceable_shape(%a: tensor<6xf32>, %shape: tensor<2xi64>) -> tensor<?x?xf32> {
  %x_init = tensor.empty() : tensor<6xf32>
  %x = linalg.exp ins(%a : tensor<6xf32>) outs(%x_init : tensor<6xf32>) -> tensor<6xf32>
  // expected-remark @below {{stays: its shape operand cannot be traced}}
  %view = tensor.reshape %x(%shape) : (tensor<6xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  %c1 = arith.constant 1 : index
  %view_dim1 = tensor.dim %view, %c1 : tensor<?x?xf32>
  %c0 = arith.constant 0 : index
  %view_dim0 = tensor.dim %view, %c0 : tensor<?x?xf32>
  %r_init = tensor.empty(%view_dim1, %view_dim0) : tensor<?x?xf32>
  %r = linalg.transpose ins(%view : tensor<?x?xf32>) outs(%r_init : tensor<?x?xf32>) permutation = [1, 0]
  return %r : tensor<?x?xf32>
}

func.func @encoding(
    %a: tensor<6xf32, "pinned">, %init: tensor<2x3xf32, "pinned">) -> tensor<2x3xf32, "pinned"> {
  %x = linalg.exp ins(%a : tensor<6xf32, "pinned">)
      outs(%a : tensor<6xf32, "pinned">) -> tensor<6xf32, "pinned">
  // expected-remark @below {{stays: it has a tensor with an encoding}}
  %view = tensor.expand_shape %x [[0, 1]] output_shape [2, 3]
      : tensor<6xf32, "pinned"> into tensor<2x3xf32, "pinned">
  %r = linalg.negf ins(%view : tensor<2x3xf32, "pinned">)
      outs(%init : tensor<2x3xf32, "pinned">) -> tensor<2x3xf32, "pinned">
  return %r : tensor<2x3xf32, "pinned">
}

func.func @no_gain(%a: tensor<3x2xf32>, %i: index) -> (f32, tensor<6xf32>) {
  %x_init = tensor.empty() : tensor<2x3xf32>
  // expected-note @below {{this op needs the other shape}}
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
  // expected-remark @below {{would add as many reshapes as it removes}}
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  // expected-note @below {{this op is in the way}}
  %element = tensor.extract %flat[%i] : tensor<6xf32>
  %r_init = tensor.empty() : tensor<6xf32>
  %r = linalg.exp {barrier} ins(%flat : tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %element, %r : f32, tensor<6xf32>
}

func.func @two_sets_of_unit_dims(%a: tensor<2x3xf32>, %init: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %zero = arith.constant 0.0 : f32
  %x_init_empty = tensor.empty() : tensor<2xf32>
  %x_init = linalg.fill ins(%zero : f32) outs(%x_init_empty : tensor<2xf32>) -> tensor<2xf32>
  // expected-note @below {{this op needs the other shape}}
  %x = linalg.reduce { arith.addf } ins(%a : tensor<2x3xf32>) outs(%x_init : tensor<2xf32>) dimensions = [1]
  // expected-remark @below {{stays}}
  %column = tensor.expand_shape %x [[0, 1]] output_shape [2, 1] : tensor<2xf32> into tensor<2x1xf32>
  // expected-remark @below {{would need one tensor with two different sets of unit dims}}
  %row = tensor.expand_shape %x [[0, 1]] output_shape [1, 2] : tensor<2xf32> into tensor<1x2xf32>
  // expected-note @below {{this op is in the way}}
  %r = linalg.matmul ins(%column, %row : tensor<2x1xf32>, tensor<1x2xf32>)
      outs(%init : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

func.func @split_in_a_branch(
    %a: tensor<?xf32>, %rows: index, %taken: i1, %init: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?xf32>
  %x_init = tensor.empty(%a_dim0) : tensor<?xf32>
  // expected-note @below {{this op is in the way}}
  %x = linalg.exp ins(%a : tensor<?xf32>) outs(%x_init : tensor<?xf32>) -> tensor<?xf32>
  %r = scf.if %taken -> tensor<4xf32> {
    // expected-remark @below {{a dynamic split is only known to hold where it stands}}
    %view = tensor.expand_shape %x [[0, 1]] output_shape [%rows, 4] : tensor<?xf32> into tensor<?x4xf32>
    // expected-note @below {{this op needs}}
    %sums = linalg.reduce { arith.addf } ins(%view : tensor<?x4xf32>)
        outs(%init : tensor<4xf32>) dimensions = [0]
    scf.yield %sums : tensor<4xf32>
  } else {
    scf.yield %init : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}

func.func @cast_in_a_branch(%a: tensor<?xf32>, %taken: i1, %other: tensor<f32>) -> tensor<f32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?xf32>
  %x_init = tensor.empty(%a_dim0) : tensor<?xf32>
  // expected-note @below {{this op is in the way}}
  %x = linalg.exp ins(%a : tensor<?xf32>) outs(%x_init : tensor<?xf32>) -> tensor<?xf32>
  %r = scf.if %taken -> tensor<f32> {
    %known = tensor.cast %x : tensor<?xf32> to tensor<1xf32>
    // expected-remark @below {{whose size is only known in another region}}
    %scalar = tensor.collapse_shape %known [] : tensor<1xf32> into tensor<f32>
    %y_init = tensor.empty() : tensor<f32>
    %y = linalg.negf ins(%scalar : tensor<f32>) outs(%y_init : tensor<f32>) -> tensor<f32>
    scf.yield %y : tensor<f32>
  } else {
    scf.yield %other : tensor<f32>
  }
  return %r : tensor<f32>
}

func.func @obstacle_further_down(%a: tensor<3x2xf32>, %kernel: tensor<3xf32>) -> tensor<4xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  // expected-note @below {{this op needs a dim of 3}}
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
  // expected-remark @below {{stays: the linalg.conv_1d at explain.mlir:}}
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %y_init = tensor.empty() : tensor<6xf32>
  %y = linalg.exp ins(%flat : tensor<6xf32>) outs(%y_init : tensor<6xf32>) -> tensor<6xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<4xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<4xf32>) -> tensor<4xf32>
  // expected-note @below {{this op is in the way}}
  %r = linalg.conv_1d ins(%y, %kernel : tensor<6xf32>, tensor<3xf32>)
      outs(%r_init : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %barrier = transform.structured.match attributes {barrier} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.reshape.explain %root barriers %barrier : (!transform.any_op, !transform.any_op) -> ()
    transform.yield
  }
}

// -----

func.func @outside_the_scope(%a: tensor<3x2xf32>) -> tensor<6xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  // expected-note @below {{this op needs a dim of 3}}
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0] {scope}
  // expected-remark @below {{cannot change because it is outside the scope}}
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %r_init = tensor.empty() : tensor<6xf32>
  // expected-note @below {{this op is in the way}}
  %r = linalg.exp ins(%flat : tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %scope = transform.structured.match attributes {scope} in %root : (!transform.any_op) -> !transform.any_op
    transform.reshape.explain %scope : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

func.func @allow_generic(%a: tensor<3x2x5x2xf32>, %filter: tensor<3x2x4xf32>) -> tensor<6x3x4xf32> {
  %x_init = tensor.empty() : tensor<2x3x5x2xf32>
  %x = linalg.transpose ins(%a : tensor<3x2x5x2xf32>)
      outs(%x_init : tensor<2x3x5x2xf32>) permutation = [1, 0, 2, 3]
  // expected-remark @below {{goes}}
  %images = tensor.collapse_shape %x [[0, 1], [2], [3]] : tensor<2x3x5x2xf32> into tensor<6x5x2xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<6x3x4xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<6x3x4xf32>) -> tensor<6x3x4xf32>
  %r = linalg.conv_1d_nwc_wcf ins(%images, %filter : tensor<6x5x2xf32>, tensor<3x2x4xf32>)
      outs(%r_init : tensor<6x3x4xf32>) -> tensor<6x3x4xf32>
  return %r : tensor<6x3x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.reshape.explain %root {allow_generic} : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

%source = arith.constant dense<1.0> : tensor<2x3xf32>
%x = math.exp %source : tensor<2x3xf32>
// expected-remark @below {{stays: it is not inside a function}}
%flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
%r = math.exp %flat : tensor<6xf32>

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.reshape.explain %root : (!transform.any_op) -> ()
    transform.yield
  }
}
