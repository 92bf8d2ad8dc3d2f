// propagate sees through a tensor.reshape whose shape is static or can be traced.

// RUN: %rewrite %s | FileCheck %s --implicit-check-not="{interior"
// RUN: %idempotent %s --reshape-propagate

// CHECK-LABEL: func @constant_shape(
// CHECK: linalg.exp{{.*}}-> tensor<2x3xf32>
func.func @constant_shape(%a: tensor<3x2xf32>) -> tensor<6xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%x_init : tensor<2x3xf32>) permutation = [1, 0]
  %flat_shape = arith.constant dense<[6]> : tensor<1xi64>
  %flat = tensor.reshape %x(%flat_shape) : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<6xf32>
  %r_init = tensor.empty() : tensor<6xf32>
  %r = linalg.exp ins(%flat : tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: func @head_split(
// CHECK: linalg.exp{{.*}}-> tensor<?x?x3x4xf32>
// shapes: 2x5x12
func.func @head_split(%a: tensor<?x?x12xf32>) -> tensor<?x3x?x4xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x?x12xf32>
  %c1 = arith.constant 1 : index
  %a_dim1 = tensor.dim %a, %c1 : tensor<?x?x12xf32>
  %x_init = tensor.empty(%a_dim0, %a_dim1) : tensor<?x?x12xf32>
  %x = linalg.exp ins(%a : tensor<?x?x12xf32>) outs(%x_init : tensor<?x?x12xf32>) -> tensor<?x?x12xf32>
  %batch = tensor.dim %x, %c0 : tensor<?x?x12xf32>
  %length = tensor.dim %x, %c1 : tensor<?x?x12xf32>
  %batch_i64 = arith.index_cast %batch : index to i64
  %length_i64 = arith.index_cast %length : index to i64
  %c3_i64 = arith.constant 3 : i64
  %c4_i64 = arith.constant 4 : i64
  %heads_shape = tensor.from_elements %batch_i64, %length_i64, %c3_i64, %c4_i64 : tensor<4xi64>
  %heads = tensor.reshape %x(%heads_shape) : (tensor<?x?x12xf32>, tensor<4xi64>) -> tensor<?x?x3x4xf32>
  %heads_dim0 = tensor.dim %heads, %c0 : tensor<?x?x3x4xf32>
  %heads_dim1 = tensor.dim %heads, %c1 : tensor<?x?x3x4xf32>
  %r_init = tensor.empty(%heads_dim0, %heads_dim1) : tensor<?x3x?x4xf32>
  %r = linalg.transpose ins(%heads : tensor<?x?x3x4xf32>)
      outs(%r_init : tensor<?x3x?x4xf32>) permutation = [0, 2, 1, 3]
  return %r : tensor<?x3x?x4xf32>
}

// CHECK-LABEL: func @rows_are_a_product(
// CHECK: linalg.contract{{.*}}: tensor<?x?x4xf32>, tensor<4x5xf32>)
// shapes: 2x3x4, -
func.func @rows_are_a_product(%a: tensor<?x?x4xf32>, %weights: tensor<4x5xf32>) -> tensor<?x?x5xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x?x4xf32>
  %c1 = arith.constant 1 : index
  %a_dim1 = tensor.dim %a, %c1 : tensor<?x?x4xf32>
  %x_init = tensor.empty(%a_dim0, %a_dim1) : tensor<?x?x4xf32>
  %x = linalg.exp ins(%a : tensor<?x?x4xf32>) outs(%x_init : tensor<?x?x4xf32>) -> tensor<?x?x4xf32>
  %batch = tensor.dim %a, %c0 : tensor<?x?x4xf32>
  %length = tensor.dim %a, %c1 : tensor<?x?x4xf32>
  %b = arith.index_cast %batch : index to i64
  %l = arith.index_cast %length : index to i64
  %count = arith.muli %b, %l : i64
  %c4_i64 = arith.constant 4 : i64
  %rows_shape = tensor.from_elements %count, %c4_i64 : tensor<2xi64>
  %rows = tensor.reshape %x(%rows_shape) : (tensor<?x?x4xf32>, tensor<2xi64>) -> tensor<?x4xf32>
  %rows_dim0 = tensor.dim %rows, %c0 : tensor<?x4xf32>
  %zero = arith.constant 0.0 : f32
  %product_init_empty = tensor.empty(%rows_dim0) : tensor<?x5xf32>
  %product_init = linalg.fill ins(%zero : f32) outs(%product_init_empty : tensor<?x5xf32>) -> tensor<?x5xf32>
  %product = linalg.matmul ins(%rows, %weights : tensor<?x4xf32>, tensor<4x5xf32>)
      outs(%product_init : tensor<?x5xf32>) -> tensor<?x5xf32>
  %c5_i64 = arith.constant 5 : i64
  %view_shape = tensor.from_elements %b, %l, %c5_i64 : tensor<3xi64>
  %view = tensor.reshape %product(%view_shape) : (tensor<?x5xf32>, tensor<3xi64>) -> tensor<?x?x5xf32>
  %view_dim1 = tensor.dim %view, %c1 : tensor<?x?x5xf32>
  %view_dim0 = tensor.dim %view, %c0 : tensor<?x?x5xf32>
  %r_init = tensor.empty(%view_dim1, %view_dim0) : tensor<?x?x5xf32>
  %r = linalg.transpose ins(%view : tensor<?x?x5xf32>) outs(%r_init : tensor<?x?x5xf32>) permutation = [1, 0, 2]
  return %r : tensor<?x?x5xf32>
}

// view(-1, 4): the element count, divided by the other sizes.
// CHECK-LABEL: func @inferred_size(
// CHECK: linalg.contract{{.*}}: tensor<?x?x4xf32>, tensor<4x5xf32>)
// shapes: 2x3x4, -
func.func @inferred_size(%a: tensor<?x?x4xf32>, %weights: tensor<4x5xf32>) -> tensor<?x5xf32> {
  %c1 = arith.constant 1 : index
  %a_dim1 = tensor.dim %a, %c1 : tensor<?x?x4xf32>
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x?x4xf32>
  %x_init = tensor.empty(%a_dim1, %a_dim0) : tensor<?x?x4xf32>
  %x = linalg.transpose ins(%a : tensor<?x?x4xf32>) outs(%x_init : tensor<?x?x4xf32>) permutation = [1, 0, 2]
  %length = tensor.dim %x, %c0 : tensor<?x?x4xf32>
  %batch = tensor.dim %x, %c1 : tensor<?x?x4xf32>
  %l = arith.index_cast %length : index to i64
  %b = arith.index_cast %batch : index to i64
  %tokens = arith.muli %l, %b : i64
  %c4_i64 = arith.constant 4 : i64
  %total = arith.muli %tokens, %c4_i64 : i64
  %count = arith.divsi %total, %c4_i64 : i64
  %rows_shape = tensor.from_elements %count, %c4_i64 : tensor<2xi64>
  %rows = tensor.reshape %x(%rows_shape) : (tensor<?x?x4xf32>, tensor<2xi64>) -> tensor<?x4xf32>
  %rows_dim0 = tensor.dim %rows, %c0 : tensor<?x4xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty(%rows_dim0) : tensor<?x5xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<?x5xf32>) -> tensor<?x5xf32>
  %r = linalg.matmul ins(%rows, %weights : tensor<?x4xf32>, tensor<4x5xf32>)
      outs(%r_init : tensor<?x5xf32>) -> tensor<?x5xf32>
  return %r : tensor<?x5xf32>
}

// torch-mlir tests each size for -1 at run time.
// CHECK-LABEL: func @size_is_selected(
// CHECK: linalg.exp{{.*}}-> tensor<?x3x4xf32>
// shapes: 5x12
func.func @size_is_selected(%a: tensor<?x12xf32>) -> tensor<3x?x4xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x12xf32>
  %x_init = tensor.empty(%a_dim0) : tensor<?x12xf32>
  %x = linalg.exp ins(%a : tensor<?x12xf32>) outs(%x_init : tensor<?x12xf32>) -> tensor<?x12xf32>
  %rows = tensor.dim %x, %c0 : tensor<?x12xf32>
  %given = arith.index_cast %rows : index to i64
  %minus_one = arith.constant -1 : i64
  %c12_i64 = arith.constant 12 : i64
  %total = arith.muli %given, %c12_i64 : i64
  %inferred = arith.divsi %total, %c12_i64 : i64
  %is_inferred = arith.cmpi eq, %given, %minus_one : i64
  %size = arith.select %is_inferred, %inferred, %given : i64
  %c3_i64 = arith.constant 3 : i64
  %c4_i64 = arith.constant 4 : i64
  %heads_shape = tensor.from_elements %size, %c3_i64, %c4_i64 : tensor<3xi64>
  %heads = tensor.reshape %x(%heads_shape) : (tensor<?x12xf32>, tensor<3xi64>) -> tensor<?x3x4xf32>
  %heads_dim0 = tensor.dim %heads, %c0 : tensor<?x3x4xf32>
  %r_init = tensor.empty(%heads_dim0) : tensor<3x?x4xf32>
  %r = linalg.transpose ins(%heads : tensor<?x3x4xf32>)
      outs(%r_init : tensor<3x?x4xf32>) permutation = [1, 0, 2]
  return %r : tensor<3x?x4xf32>
}

// StableHLO's dynamic_reshape keeps its sizes in 32 bits.
// CHECK-LABEL: func @narrow_sizes(
// CHECK: linalg.exp{{.*}}-> tensor<?x3x4xf32>
// shapes: 5x12
func.func @narrow_sizes(%a: tensor<?x12xf32>) -> tensor<3x?x4xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x12xf32>
  %x_init = tensor.empty(%a_dim0) : tensor<?x12xf32>
  %x = linalg.exp ins(%a : tensor<?x12xf32>) outs(%x_init : tensor<?x12xf32>) -> tensor<?x12xf32>
  %rows = tensor.dim %x, %c0 : tensor<?x12xf32>
  %size = arith.index_cast %rows : index to i32
  %three = arith.constant 3 : i32
  %four = arith.constant 4 : i32
  %shape = tensor.from_elements %size, %three, %four : tensor<3xi32>
  %heads = tensor.reshape %x(%shape) : (tensor<?x12xf32>, tensor<3xi32>) -> tensor<?x3x4xf32>
  %heads_dim0 = tensor.dim %heads, %c0 : tensor<?x3x4xf32>
  %r_init = tensor.empty(%heads_dim0) : tensor<3x?x4xf32>
  %r = linalg.transpose ins(%heads : tensor<?x3x4xf32>)
      outs(%r_init : tensor<3x?x4xf32>) permutation = [1, 0, 2]
  return %r : tensor<3x?x4xf32>
}

// CHECK-LABEL: func @shape_is_cast_as_a_tensor(
// CHECK: linalg.exp{{.*}}-> tensor<?x3x4xf32>
// shapes: 5x12
func.func @shape_is_cast_as_a_tensor(%a: tensor<?x12xf32>) -> tensor<3x?x4xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x12xf32>
  %x_init = tensor.empty(%a_dim0) : tensor<?x12xf32>
  %x = linalg.exp ins(%a : tensor<?x12xf32>) outs(%x_init : tensor<?x12xf32>) -> tensor<?x12xf32>
  %rows = tensor.dim %x, %c0 : tensor<?x12xf32>
  %size = arith.index_cast %rows : index to i64
  %three = arith.constant 3 : i64
  %four = arith.constant 4 : i64
  %sizes = tensor.from_elements %size, %three, %four : tensor<3xi64>
  %shape = arith.index_cast %sizes : tensor<3xi64> to tensor<3xindex>
  %heads = tensor.reshape %x(%shape) : (tensor<?x12xf32>, tensor<3xindex>) -> tensor<?x3x4xf32>
  %heads_dim0 = tensor.dim %heads, %c0 : tensor<?x3x4xf32>
  %r_init = tensor.empty(%heads_dim0) : tensor<3x?x4xf32>
  %r = linalg.transpose ins(%heads : tensor<?x3x4xf32>)
      outs(%r_init : tensor<3x?x4xf32>) permutation = [1, 0, 2]
  return %r : tensor<3x?x4xf32>
}

// CHECK-LABEL: func @type_hides_constant_sizes(
// CHECK: linalg.exp{{.*}}-> tensor<?x3x4xf32>
// shapes: 5x12
func.func @type_hides_constant_sizes(%a: tensor<?x12xf32>) -> tensor<?x?x?xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x12xf32>
  %x_init = tensor.empty(%a_dim0) : tensor<?x12xf32>
  %x = linalg.exp ins(%a : tensor<?x12xf32>) outs(%x_init : tensor<?x12xf32>) -> tensor<?x12xf32>
  %rows = tensor.dim %x, %c0 : tensor<?x12xf32>
  %rows_i64 = arith.index_cast %rows : index to i64
  %c3_i64 = arith.constant 3 : i64
  %c4_i64 = arith.constant 4 : i64
  %heads_shape = tensor.from_elements %rows_i64, %c3_i64, %c4_i64 : tensor<3xi64>
  %heads = tensor.reshape %x(%heads_shape) : (tensor<?x12xf32>, tensor<3xi64>) -> tensor<?x?x?xf32>
  %c1 = arith.constant 1 : index
  %heads_dim1 = tensor.dim %heads, %c1 : tensor<?x?x?xf32>
  %heads_dim0 = tensor.dim %heads, %c0 : tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %heads_dim2 = tensor.dim %heads, %c2 : tensor<?x?x?xf32>
  %r_init = tensor.empty(%heads_dim1, %heads_dim0, %heads_dim2) : tensor<?x?x?xf32>
  %r = linalg.transpose ins(%heads : tensor<?x?x?xf32>)
      outs(%r_init : tensor<?x?x?xf32>) permutation = [1, 0, 2]
  return %r : tensor<?x?x?xf32>
}

// CHECK-LABEL: func @shape_is_concatenated(
// CHECK: linalg.exp{{.*}}-> tensor<?x?x2x4xf32>
// shapes: 2x3x8
func.func @shape_is_concatenated(%a: tensor<?x?x8xf32>) -> tensor<?x2x?x4xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x?x8xf32>
  %c1 = arith.constant 1 : index
  %a_dim1 = tensor.dim %a, %c1 : tensor<?x?x8xf32>
  %x_init = tensor.empty(%a_dim0, %a_dim1) : tensor<?x?x8xf32>
  %x = linalg.exp ins(%a : tensor<?x?x8xf32>) outs(%x_init : tensor<?x?x8xf32>) -> tensor<?x?x8xf32>
  %batch = tensor.dim %x, %c0 : tensor<?x?x8xf32>
  %length = tensor.dim %x, %c1 : tensor<?x?x8xf32>
  %leading = tensor.from_elements %batch, %length : tensor<2xindex>
  %trailing = arith.constant dense<[2, 4]> : tensor<2xindex>
  %shape = tensor.concat dim(0) %leading, %trailing : (tensor<2xindex>, tensor<2xindex>) -> tensor<4xindex>
  %heads = tensor.reshape %x(%shape) : (tensor<?x?x8xf32>, tensor<4xindex>) -> tensor<?x?x2x4xf32>
  %heads_dim0 = tensor.dim %heads, %c0 : tensor<?x?x2x4xf32>
  %heads_dim1 = tensor.dim %heads, %c1 : tensor<?x?x2x4xf32>
  %r_init = tensor.empty(%heads_dim0, %heads_dim1) : tensor<?x2x?x4xf32>
  %r = linalg.transpose ins(%heads : tensor<?x?x2x4xf32>)
      outs(%r_init : tensor<?x2x?x4xf32>) permutation = [0, 2, 1, 3]
  return %r : tensor<?x2x?x4xf32>
}

// CHECK-LABEL: func @sizes_are_extracted_from_a_shape(
// CHECK: linalg.exp{{.*}}-> tensor<?x?x2x4xf32>
// shapes: 2x3x8
func.func @sizes_are_extracted_from_a_shape(%a: tensor<?x?x8xf32>) -> tensor<?x2x?x4xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x?x8xf32>
  %c1 = arith.constant 1 : index
  %a_dim1 = tensor.dim %a, %c1 : tensor<?x?x8xf32>
  %x_init = tensor.empty(%a_dim0, %a_dim1) : tensor<?x?x8xf32>
  %x = linalg.exp ins(%a : tensor<?x?x8xf32>) outs(%x_init : tensor<?x?x8xf32>) -> tensor<?x?x8xf32>
  %first = tensor.dim %x, %c0 : tensor<?x?x8xf32>
  %second = tensor.dim %x, %c1 : tensor<?x?x8xf32>
  %sizes = tensor.from_elements %first, %second : tensor<2xindex>
  %batch = tensor.extract %sizes[%c0] : tensor<2xindex>
  %length = tensor.extract %sizes[%c1] : tensor<2xindex>
  %batch_i64 = arith.index_cast %batch : index to i64
  %length_i64 = arith.index_cast %length : index to i64
  %c2_i64 = arith.constant 2 : i64
  %c4_i64 = arith.constant 4 : i64
  %heads_shape = tensor.from_elements %batch_i64, %length_i64, %c2_i64, %c4_i64 : tensor<4xi64>
  %heads = tensor.reshape %x(%heads_shape) : (tensor<?x?x8xf32>, tensor<4xi64>) -> tensor<?x?x2x4xf32>
  %heads_dim0 = tensor.dim %heads, %c0 : tensor<?x?x2x4xf32>
  %heads_dim1 = tensor.dim %heads, %c1 : tensor<?x?x2x4xf32>
  %r_init = tensor.empty(%heads_dim0, %heads_dim1) : tensor<?x2x?x4xf32>
  %r = linalg.transpose ins(%heads : tensor<?x?x2x4xf32>)
      outs(%r_init : tensor<?x2x?x4xf32>) permutation = [0, 2, 1, 3]
  return %r : tensor<?x2x?x4xf32>
}

// CHECK-LABEL: func @sizes_are_inserted_into_a_shape(
// CHECK: linalg.exp{{.*}}-> tensor<?x?x2x4xf32>
// shapes: 2x3x8
func.func @sizes_are_inserted_into_a_shape(%a: tensor<?x?x8xf32>) -> tensor<?x2x?x4xf32> {
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x?x8xf32>
  %c1 = arith.constant 1 : index
  %a_dim1 = tensor.dim %a, %c1 : tensor<?x?x8xf32>
  %x_init = tensor.empty(%a_dim0, %a_dim1) : tensor<?x?x8xf32>
  %x = linalg.exp ins(%a : tensor<?x?x8xf32>) outs(%x_init : tensor<?x?x8xf32>) -> tensor<?x?x8xf32>
  %batch = tensor.dim %x, %c0 : tensor<?x?x8xf32>
  %length = tensor.dim %x, %c1 : tensor<?x?x8xf32>
  %blank = arith.constant dense<[0, 0, 2, 4]> : tensor<4xindex>
  %half = tensor.insert %batch into %blank[%c0] : tensor<4xindex>
  %shape = tensor.insert %length into %half[%c1] : tensor<4xindex>
  %heads = tensor.reshape %x(%shape) : (tensor<?x?x8xf32>, tensor<4xindex>) -> tensor<?x?x2x4xf32>
  %heads_dim0 = tensor.dim %heads, %c0 : tensor<?x?x2x4xf32>
  %heads_dim1 = tensor.dim %heads, %c1 : tensor<?x?x2x4xf32>
  %r_init = tensor.empty(%heads_dim0, %heads_dim1) : tensor<?x2x?x4xf32>
  %r = linalg.transpose ins(%heads : tensor<?x?x2x4xf32>)
      outs(%r_init : tensor<?x2x?x4xf32>) permutation = [0, 2, 1, 3]
  return %r : tensor<?x2x?x4xf32>
}

// CHECK-LABEL: func @untraceable_shape_stays(
// CHECK: tensor.reshape{{.*}}{interior}
func.func @untraceable_shape_stays(%a: tensor<6xf32>, %sizes: memref<2xi64>) -> tensor<?x?xf32> {
  %x_init = tensor.empty() : tensor<6xf32>
  %x = linalg.exp ins(%a : tensor<6xf32>) outs(%x_init : tensor<6xf32>) -> tensor<6xf32>
  %first = arith.constant 0 : index
  %second = arith.constant 1 : index
  %two = arith.constant 2 : i64
  %three = arith.constant 3 : i64
  memref.store %two, %sizes[%first] : memref<2xi64>
  memref.store %three, %sizes[%second] : memref<2xi64>
  %shape = bufferization.to_tensor %sizes restrict : memref<2xi64> to tensor<2xi64>
  %view = tensor.reshape %x(%shape) : (tensor<6xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  %c1 = arith.constant 1 : index
  %view_dim1 = tensor.dim %view, %c1 : tensor<?x?xf32>
  %c0 = arith.constant 0 : index
  %view_dim0 = tensor.dim %view, %c0 : tensor<?x?xf32>
  %r_init = tensor.empty(%view_dim1, %view_dim0) : tensor<?x?xf32>
  %r = linalg.transpose ins(%view : tensor<?x?xf32>) outs(%r_init : tensor<?x?xf32>) permutation = [1, 0]
  return %r : tensor<?x?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %left = transform.reshape.propagate %root : (!transform.any_op) -> !transform.any_op
    transform.annotate %left "interior" : !transform.any_op
    transform.yield
  }
}
