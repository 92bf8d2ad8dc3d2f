// Each input has one cause.
// RUN: reshape-opt %s --transform-interpreter --verify-diagnostics=only-expected -o /dev/null

func.func private @helper(%x: tensor<6xf32>) -> tensor<6xf32> {
  return %x : tensor<6xf32>
}

// The pack is a reshape of an argument, so what is left of both is not interior.
func.func @idle_pack(%x: tensor<32xf32>, %init: tensor<2x2x8xf32>) -> tensor<2x2x8xf32> {
  %empty = tensor.empty() : tensor<4x8xf32>
  %a = linalg.pack %x inner_dims_pos = [0] inner_tiles = [8] into %empty : tensor<32xf32> -> tensor<4x8xf32>
  // expected-remark @below {{goes}}
  %b = tensor.expand_shape %a [[0, 1], [2]] output_shape [2, 2, 8] : tensor<4x8xf32> into tensor<2x2x8xf32>
  %c = linalg.abs ins(%b : tensor<2x2x8xf32>) outs(%init : tensor<2x2x8xf32>) -> tensor<2x2x8xf32>
  return %c : tensor<2x2x8xf32>
}

func.func @private_function(%x: tensor<6xf32>, %init: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %a = call @helper(%x) : (tensor<6xf32>) -> tensor<6xf32>
  // expected-remark @below {{function types never change; inline @helper first}}
  %b = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %c = linalg.transpose ins(%b : tensor<2x3xf32>) outs(%init : tensor<3x2xf32>) permutation = [1, 0]
  return %c : tensor<3x2xf32>
}

func.func @loop_with_an_unknown_init(%x: tensor<?xf32>, %init: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  %r:2 = scf.for %i = %n to %n step %n iter_args(%h = %x, %sum = %init) -> (tensor<?xf32>, tensor<4xf32>) {
    // expected-remark-re @below {{stays: the scf.for at {{.*}} passes on a dim of a dynamic value, which 4 does not provably divide}}
    %rows = tensor.expand_shape %h [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
    %next = linalg.reduce { arith.addf } ins(%rows : tensor<?x4xf32>) outs(%sum : tensor<4xf32>) dimensions = [0]
    scf.yield %h, %next : tensor<?xf32>, tensor<4xf32>
  }
  return %r#1 : tensor<4xf32>
}

// The ops are in different regions, but their sizes would not fit anywhere.
func.func @region_is_not_the_cause(%x: tensor<3x?xf32>, %a: tensor<?x3xf32>, %b: tensor<4x?xf32>, %n: index, %c: i1) -> tensor<4x?xf32> {
  %t = linalg.transpose ins(%x : tensor<3x?xf32>) outs(%a : tensor<?x3xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x3xf32> into tensor<?xf32>
  %r = scf.if %c -> tensor<4x?xf32> {
    // expected-remark @below {{neither divides the other}}
    %rows = tensor.expand_shape %flat [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
    %u = linalg.transpose ins(%rows : tensor<?x4xf32>) outs(%b : tensor<4x?xf32>) permutation = [1, 0]
    scf.yield %u : tensor<4x?xf32>
  } else {
    scf.yield %b : tensor<4x?xf32>
  }
  return %r : tensor<4x?xf32>
}

func.func @tile_of_a_pack(%x: tensor<2x6xf32>, %a: tensor<6x2xf32>, %b: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %t = linalg.transpose ins(%x : tensor<2x6xf32>) outs(%a : tensor<6x2xf32>) permutation = [1, 0]
  // expected-remark @below {{a dim of 2 does not fit the stride, tile or bounds of the linalg.pack}}
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<6x2xf32> into tensor<12xf32>
  %p = linalg.pack %flat inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<12xf32> -> tensor<3x4xf32>
  return %p : tensor<3x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.reshape.explain %root : (!transform.any_op) -> ()
    transform.yield
  }
}
