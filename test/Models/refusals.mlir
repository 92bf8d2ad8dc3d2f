// What the rule of each op family forbids.

// RUN: %unchanged %s

func.func @convolution(%image: tensor<4x5x2xf32>, %filter: tensor<3x2x6xf32>) -> tensor<4x3x6xf32> {
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<4x3x6xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<4x3x6xf32>) -> tensor<4x3x6xf32>
  // expected-note @below {{in this op}}
  %r = linalg.conv_1d_nwc_wcf {target} ins(%image, %filter : tensor<4x5x2xf32>, tensor<3x2x6xf32>)
      outs(%r_init : tensor<4x3x6xf32>) -> tensor<4x3x6xf32>
  return %r : tensor<4x3x6xf32>
}

func.func @softmax_dim(%a: tensor<8x3xf32>) -> tensor<8x3xf32> {
  %r_init = tensor.empty() : tensor<8x3xf32>
  // expected-note @below {{in this op}}
  %r = linalg.softmax {target} dimension(0) ins(%a : tensor<8x3xf32>)
      outs(%r_init : tensor<8x3xf32>) -> tensor<8x3xf32>
  return %r : tensor<8x3xf32>
}

func.func @slice_offset(%a: tensor<16xf32>) -> tensor<8xf32> {
  // expected-note @below {{in this op}}
  %r = tensor.extract_slice %a[3] [8] [1] {target} : tensor<16xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}

func.func @slice_source(%a: tensor<18xf32>) -> tensor<8xf32> {
  // expected-note @below {{in this op}}
  %r = tensor.extract_slice %a[4] [8] [1] {target} : tensor<18xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}

func.func @dynamic_slice_offset(%a: tensor<16xf32>, %offset: index) -> tensor<8xf32> {
  // expected-note @below {{in this op}}
  %r = tensor.extract_slice %a[%offset] [8] [1] {target} : tensor<16xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}

func.func @strided_slice(%a: tensor<15xf32>) -> tensor<8xf32> {
  // expected-note @below {{in this op}}
  %r = tensor.extract_slice %a[0] [8] [2] {target} : tensor<15xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}

func.func @insertion_offset(%a: tensor<8xf32>, %into: tensor<16xf32>) -> tensor<16xf32> {
  // expected-note @below {{in this op}}
  %r = tensor.insert_slice %a into %into[5] [8] [1] {target} : tensor<8xf32> into tensor<16xf32>
  return %r : tensor<16xf32>
}

func.func @padding(%a: tensor<4xf32>) -> tensor<8xf32> {
  %zero = arith.constant 0.0 : f32
  // expected-note @below {{in this op}}
  %r = tensor.pad %a low[1] high[3] {
  ^bb0(%i0: index):
    tensor.yield %zero : f32
  } {target} : tensor<4xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}

func.func @padding_value_reads_the_index(%a: tensor<4xindex>) -> tensor<8xindex> {
  // expected-note @below {{in this op}}
  %r = tensor.pad %a low[4] high[0] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } {target} : tensor<4xindex> to tensor<8xindex>
  return %r : tensor<8xindex>
}

func.func @concat_seam(%a: tensor<2xf32>, %b: tensor<6xf32>) -> tensor<8xf32> {
  // expected-note @below {{in this op}}
  %r = tensor.concat dim(0) %a, %b {target} : (tensor<2xf32>, tensor<6xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

func.func @padded_tile(%a: tensor<15xf32>, %zero: f32, %init: tensor<8x2xf32>) -> tensor<8x2xf32> {
  // expected-note @below {{in this op}}
  %r = linalg.pack %a padding_value(%zero : f32) inner_dims_pos = [0] inner_tiles = [2] into %init {target}
      : tensor<15xf32> -> tensor<8x2xf32>
  return %r : tensor<8x2xf32>
}

func.func @library_call(%a: tensor<8xf32>) -> tensor<8xf32> {
  // expected-note @below {{in this op}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"],
                       library_call = "negate"} outs(%a : tensor<8xf32>) attrs = {target} {
  ^bb0(%out: f32):
    %value = arith.negf %out : f32
    linalg.yield %value : f32
  } -> tensor<8xf32>
  return %r : tensor<8xf32>
}

func.func @op_without_a_rule(%a: tensor<8xf32>) -> tensor<8xf32> {
  // expected-note @below {{in this op}}
  %r = func.call @op_without_a_rule(%a) {target} : (tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{has no named form for another shape; set allow_generic}}
    // expected-error @below {{a softmax normalizes over exactly one dim}}
    // expected-error @below {{is 3, which 4 does not provably divide}}
    // expected-error @below {{is 18, which 4 does not provably divide}}
    // expected-error @below {{is ?, which 4 does not provably divide}}
    // expected-error @below {{the slice has a stride that does not provably divide it}}
    // expected-error @below {{is 5, which 4 does not provably divide}}
    // expected-error @below {{is 1, which 4 does not provably divide}}
    // expected-error @below {{the padding value depends on its index}}
    // expected-error @below {{is 2, which 4 does not provably divide}}
    // expected-error @below {{its tile is 1, or does not provably divide it}}
    // expected-error @below {{it has no rule for regrouping its dims}}
    // expected-error @below {{its library_call expects the present shapes}}
    %0:2 = transform.reshape.expand_dim %target dim = 0 sizes = [-1, 4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

func.func @inner_dim_is_sliced(%a: tensor<4x8xf32>) -> tensor<4x4xf32> {
  // expected-note @below {{in this op}}
  %r = tensor.extract_slice %a[0, 2] [4, 4] [1, 1] {target} : tensor<4x8xf32> to tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

func.func @inner_dim_is_padded(%a: tensor<4x8xf32>) -> tensor<4x9xf32> {
  %zero = arith.constant 0.0 : f32
  // expected-note @below {{in this op}}
  %r = tensor.pad %a low[0, 1] high[0, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %zero : f32
  } {target} : tensor<4x8xf32> to tensor<4x9xf32>
  return %r : tensor<4x9xf32>
}

func.func @inner_dim_is_concatenated(%a: tensor<4x8xf32>) -> tensor<4x16xf32> {
  // expected-note @below {{in this op}}
  %r = tensor.concat dim(1) %a, %a {target} : (tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<4x16xf32>
  return %r : tensor<4x16xf32>
}

func.func @softmax_dim(%a: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %r_init = tensor.empty() : tensor<4x8xf32>
  // expected-note @below {{in this op}}
  %r = linalg.softmax {target} dimension(1) ins(%a : tensor<4x8xf32>)
      outs(%r_init : tensor<4x8xf32>) -> tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{loop 1 is sliced, padded or concatenated, so it must be the outermost loop of its group}}
    // expected-error @below {{a softmax normalizes over exactly one dim}}
    %0:2 = transform.reshape.collapse_dims %target groups = [[0, 1]]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
