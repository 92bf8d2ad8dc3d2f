// RUN: reshape-run %s --script=%scripts/cpu.mlir -o %t
// RUN: FileCheck %s < %t
// RUN: reshape-check %s %t --bufferize
// RUN: %lower %t | mlir-translate --mlir-to-llvmir -o /dev/null

!row = tensor<1x4xf32>

// CHECK-NOT: {{tensor\.(scatter|gather|bitcast)}}
func.func @scatter(%rows: tensor<2x1x4xf32>, %table: tensor<5x4xf32>) -> tensor<5x4xi32> {
  %ids = arith.constant dense<[[3], [0]]> : tensor<2x1xi32>
  %0 = tensor.scatter %rows into %table[%ids] scatter_dims([0]) unique
      : (tensor<2x1x4xf32>, tensor<5x4xf32>, tensor<2x1xi32>) -> tensor<5x4xf32>
  %1 = tensor.bitcast %0 : tensor<5x4xf32> to tensor<5x4xi32>
  return %1 : tensor<5x4xi32>
}

// shapes: 3x2x1x5, 1
func.func @ambiguous_slice(%x: tensor<3x?x?x?xf32>, %at: index) -> tensor<1x?x?xf32> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %rows = tensor.dim %x, %c1 : tensor<3x?x?x?xf32>
  %columns = tensor.dim %x, %c3 : tensor<3x?x?x?xf32>
  %0 = tensor.extract_slice %x[%at, 0, 0, 0] [1, %rows, 1, %columns] [1, 1, 1, 1] : tensor<3x?x?x?xf32> to tensor<1x?x?xf32>
  return %0 : tensor<1x?x?xf32>
}

// Without a loop around each kernel, bufferization would not end.
func.func @updates_in_a_loop(%start: tensor<13x21xf32>, %x: tensor<13x21xf32>) -> tensor<13x21xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %w = arith.constant dense<0.01> : tensor<21x21xf32>
  %end = scf.for %i = %c0 to %c2 step %c1 iter_args(%s0 = %start) -> tensor<13x21xf32> {
    %s1 = linalg.matmul ins(%x, %w : tensor<13x21xf32>, tensor<21x21xf32>) outs(%s0 : tensor<13x21xf32>) -> tensor<13x21xf32>
    %s2 = linalg.matmul ins(%x, %w : tensor<13x21xf32>, tensor<21x21xf32>) outs(%s1 : tensor<13x21xf32>) -> tensor<13x21xf32>
    %s3 = linalg.matmul ins(%x, %w : tensor<13x21xf32>, tensor<21x21xf32>) outs(%s2 : tensor<13x21xf32>) -> tensor<13x21xf32>
    %s4 = linalg.matmul ins(%x, %w : tensor<13x21xf32>, tensor<21x21xf32>) outs(%s3 : tensor<13x21xf32>) -> tensor<13x21xf32>
    %s5 = linalg.matmul ins(%x, %w : tensor<13x21xf32>, tensor<21x21xf32>) outs(%s4 : tensor<13x21xf32>) -> tensor<13x21xf32>
    %s6 = linalg.matmul ins(%x, %w : tensor<13x21xf32>, tensor<21x21xf32>) outs(%s5 : tensor<13x21xf32>) -> tensor<13x21xf32>
    %s7 = linalg.matmul ins(%x, %w : tensor<13x21xf32>, tensor<21x21xf32>) outs(%s6 : tensor<13x21xf32>) -> tensor<13x21xf32>
    %s8 = linalg.matmul ins(%x, %w : tensor<13x21xf32>, tensor<21x21xf32>) outs(%s7 : tensor<13x21xf32>) -> tensor<13x21xf32>
    %s9 = linalg.matmul ins(%x, %w : tensor<13x21xf32>, tensor<21x21xf32>) outs(%s8 : tensor<13x21xf32>) -> tensor<13x21xf32>
    %s10 = linalg.matmul ins(%x, %w : tensor<13x21xf32>, tensor<21x21xf32>) outs(%s9 : tensor<13x21xf32>) -> tensor<13x21xf32>
    %s11 = linalg.matmul ins(%x, %w : tensor<13x21xf32>, tensor<21x21xf32>) outs(%s10 : tensor<13x21xf32>) -> tensor<13x21xf32>
    %s12 = linalg.matmul ins(%x, %w : tensor<13x21xf32>, tensor<21x21xf32>) outs(%s11 : tensor<13x21xf32>) -> tensor<13x21xf32>
    scf.yield %s12 : tensor<13x21xf32>
  }
  return %end : tensor<13x21xf32>
}

// Bufferization takes cubic time for a chain of slices.
// CHECK-LABEL: func.func @long_concat
// CHECK:       tensor.concat
func.func @long_concat(%x: !row) -> tensor<17x4xf32> {
  %0 = tensor.concat dim(0) %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x
      : (!row, !row, !row, !row, !row, !row, !row, !row, !row, !row, !row, !row, !row, !row, !row, !row, !row) -> tensor<17x4xf32>
  return %0 : tensor<17x4xf32>
}

// The widest element is no power of two.
func.func @transposed_through_i48(%x: tensor<24x40xf32>) -> tensor<40x24xf32> {
  %wide = arith.fptosi %x : tensor<24x40xf32> to tensor<24x40xi48>
  %back = arith.sitofp %wide : tensor<24x40xi48> to tensor<24x40xf32>
  %empty = tensor.empty() : tensor<40x24xf32>
  %0 = linalg.transpose ins(%back : tensor<24x40xf32>) outs(%empty : tensor<40x24xf32>) permutation = [1, 0]
  return %0 : tensor<40x24xf32>
}

// CHECK-LABEL: func.func @buffer_with_two_dynamic_parts
// CHECK:       memref.reinterpret_cast
// shapes: 12, 3, 4
func.func @buffer_with_two_dynamic_parts(%x: memref<?xf32>, %rows: index, %columns: index) -> f32 {
  %c1 = arith.constant 1 : index
  %0 = memref.expand_shape %x [[0, 1]] output_shape [%rows, %columns] : memref<?xf32> into memref<?x?xf32>
  %1 = memref.load %0[%c1, %c1] : memref<?x?xf32>
  return %1 : f32
}

// CHECK-LABEL: func.func @argument_overwritten_in_another_block
// CHECK:       bufferization.alloc_tensor() copy(%arg0)
func.func @argument_overwritten_in_another_block(%x: tensor<32xf32>, %y: tensor<32xf32>, %skips: i1)
    -> (tensor<32xf32>, tensor<32xf32>) {
  cf.cond_br %skips, ^skip, ^work
^skip:
  return %y, %y : tensor<32xf32>, tensor<32xf32>
^work:
  %0 = linalg.exp ins(%y : tensor<32xf32>) outs(%x : tensor<32xf32>) -> tensor<32xf32>
  return %0, %x : tensor<32xf32>, tensor<32xf32>
}

// CHECK-LABEL: func.func @ambiguous_strided_slice
// CHECK:       tensor.extract_slice {{.*}} to tensor<6xf32>
func.func @ambiguous_strided_slice(%x: tensor<6x1x1xf32>) -> tensor<6x1xf32> {
  %0 = tensor.extract_slice %x[0, 0, 0] [6, 1, 1] [1, 1, 2] : tensor<6x1x1xf32> to tensor<6x1xf32>
  return %0 : tensor<6x1xf32>
}

ml_program.global private mutable @state(dense<0.5> : tensor<32xf32>) : tensor<32xf32>

// CHECK-LABEL: func.func @stored_after_it_was_a_destination
// CHECK:       %[[COPY:.+]] = bufferization.alloc_tensor() copy
// CHECK-NEXT:  global_store @state = %[[COPY]]
func.func @stored_after_it_was_a_destination(%x: tensor<32xf32>, %w: tensor<32x32xf32>) -> tensor<32xf32> {
  %0 = math.exp %x : tensor<32xf32>
  %1 = linalg.matvec ins(%w, %x : tensor<32x32xf32>, tensor<32xf32>) outs(%0 : tensor<32xf32>) -> tensor<32xf32>
  ml_program.global_store @state = %0 : tensor<32xf32>
  return %1 : tensor<32xf32>
}

// CHECK-LABEL: func.func @returns_a_corner
// CHECK:       %[[COPY:.+]] = bufferization.alloc_tensor() copy
// CHECK-NEXT:  return %[[COPY]]
// shapes: 4x5, 3
func.func @returns_a_corner(%x: tensor<?x?xf32>, %n: index) -> tensor<?x?xf32> {
  %0 = tensor.extract_slice %x[0, 0] [%n, %n] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @copied_after_a_computed_subscript
// CHECK:       tensor.extract_slice
// shapes: 2, 3
func.func @copied_after_a_computed_subscript(%x: tensor<?xf32>, %y: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i * 2)>], iterator_types = ["parallel"]}
      ins(%x : tensor<?xf32>) outs(%y : tensor<?xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<?xf32>
  %c1 = arith.constant 1 : index
  %one = arith.constant 1.0 : f32
  %1 = tensor.insert %one into %0[%c1] : tensor<?xf32>
  return %0, %1 : tensor<?xf32>, tensor<?xf32>
}

// Its short rows merge, which must leave no expand with two dynamic dims in one group.
// CHECK-LABEL: func.func @pairs_after_two_dynamic_dims
// shapes: 3x5, 4x6x2x5, 3x4x6x2, 2
func.func @pairs_after_two_dynamic_dims(%x: tensor<3x5xf32>, %w: tensor<?x?x2x5xf32>, %y: tensor<3x?x?x2xf32>, %n: index)
    -> tensor<3x?x?x?x2xf32> {
  %0 = linalg.contract indexing_maps = [affine_map<(m, a, b, p, k) -> (m, k)>, affine_map<(m, a, b, p, k) -> (a, b, p, k)>, affine_map<(m, a, b, p, k) -> (m, a, b, p)>]
      ins(%x, %w : tensor<3x5xf32>, tensor<?x?x2x5xf32>) outs(%y : tensor<3x?x?x2xf32>) -> tensor<3x?x?x2xf32>
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = tensor.dim %y, %c1 : tensor<3x?x?x2xf32>
  %b = tensor.dim %y, %c2 : tensor<3x?x?x2xf32>
  %rest = arith.divui %b, %n : index
  %1 = tensor.expand_shape %0 [[0], [1], [2, 3], [4]] output_shape [3, %a, %n, %rest, 2] : tensor<3x?x?x2xf32> into tensor<3x?x?x?x2xf32>
  return %1 : tensor<3x?x?x?x2xf32>
}
