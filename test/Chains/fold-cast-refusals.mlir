// fold_cast loses nothing that a cast asserts.

// RUN: %unchanged %s

func.func @no_cast(%a: tensor<2x3xf32>) -> tensor<6xf32> {
  // expected-note @below {{in this op}}
  %r = tensor.collapse_shape %a [[0, 1]] {target} : tensor<2x3xf32> into tensor<6xf32>
  return %r : tensor<6xf32>
}

func.func @cast_adds_an_extent(%a: tensor<?x3xf32>) -> tensor<6xf32> {
  // expected-note @below {{this is the cast}}
  %known = tensor.cast %a : tensor<?x3xf32> to tensor<2x3xf32>
  %r = tensor.collapse_shape %known [[0, 1]] {target} : tensor<2x3xf32> into tensor<6xf32>
  return %r : tensor<6xf32>
}

func.func @cast_hides_one_extent_and_adds_another(%a: tensor<?x3xf32>) -> tensor<?xf32> {
  // expected-note @below {{this is the cast}}
  %known = tensor.cast %a : tensor<?x3xf32> to tensor<2x?xf32>
  %r = tensor.collapse_shape %known [[0, 1]] {target} : tensor<2x?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @cast_adds_a_stride(%a: memref<2x3xf32, strided<[?, 1]>>) -> memref<6xf32> {
  // expected-note @below {{this is the cast}}
  %known = memref.cast %a : memref<2x3xf32, strided<[?, 1]>> to memref<2x3xf32>
  %r = memref.collapse_shape %known [[0, 1]] {target} : memref<2x3xf32> into memref<6xf32>
  return %r : memref<6xf32>
}

func.func @cast_adds_a_rank(%a: tensor<*xf32>) -> tensor<?xf32> {
  // expected-note @below {{this is the cast}}
  %ranked = tensor.cast %a : tensor<*xf32> to tensor<?x?xf32>
  %r = tensor.collapse_shape %ranked [[0, 1]] {target} : tensor<?x?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @sizes_contradict_the_source(%a: tensor<10xf32>, %rows: index) -> tensor<?x4xf32> {
  %hidden = tensor.cast %a : tensor<10xf32> to tensor<?xf32>
  // expected-note @below {{in this op}}
  %r = tensor.expand_shape %hidden [[0, 1]] output_shape [%rows, 4] {target}
      : tensor<?xf32> into tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %target = transform.structured.match attributes {target} in %root
        : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{the source of the reshape is not a cast}}
    // expected-error @below {{the cast does more than hide static information}}
    // expected-error @below {{which the expand's sizes do not multiply to}}
    %0:2 = transform.reshape.fold_cast %target : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
