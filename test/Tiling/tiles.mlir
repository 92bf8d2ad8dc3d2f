// RUN: reshape-opt %s --transform-interpreter --mlir-print-local-scope -o %t
// RUN: FileCheck %s < %t
// RUN: reshape-check %s %t

!op = !transform.any_op

// The copy has the summed dims first, and the handle follows the op into its loops.
// CHECK-LABEL: func.func @panel
// CHECK:       %[[COPY:.*]] = linalg.transpose ins(%arg1 : tensor<?x3x5xf32>) outs({{.*}} : tensor<5x3x?xf32>)
// CHECK:       scf.for {{.*}} to %c5
// CHECK:         scf.for {{.*}} to %c3 {{.*}} iter_args(%[[SUMS:.*]] = %
// CHECK:           tensor.extract_slice %[[COPY]]
// CHECK:           linalg.generic {{.*}} outs(%[[SUMS]] : {{.*}} attrs = {followed, target}
// CHECK-NOT:       tensor.insert_slice
// shapes: -, 4x3x5, 2x4
func.func @panel(%a: tensor<2x5x3xf32>, %b: tensor<?x3x5xf32>, %c: tensor<2x?xf32>) -> tensor<2x?xf32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i, m, j, n) -> (m, i, j)>, affine_map<(i, m, j, n) -> (n, j, i)>,
                       affine_map<(i, m, j, n) -> (m, n)>],
      iterator_types = ["reduction", "parallel", "reduction", "parallel"]}
      ins(%a, %b : tensor<2x5x3xf32>, tensor<?x3x5xf32>) outs(%c : tensor<2x?xf32>) attrs = {target} {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<2x?xf32>
  return %0 : tensor<2x?xf32>
}

// CHECK-LABEL: func.func @own_init
// CHECK:       %[[SHARED:.*]] = tensor.empty
// CHECK:       linalg.exp {{.*}} outs(%[[SHARED]] :
// CHECK:       %[[OWN:.*]] = tensor.empty
// CHECK:       linalg.abs {{.*}} outs(%[[OWN]] :
func.func @own_init(%x: tensor<4xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %0 = linalg.exp ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.abs ins(%0 : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @inserted_row
// CHECK:       %[[ROW:.*]] = tensor.extract_slice %arg1[2, 1] [1, %{{.*}}] [1, 2] : tensor<4x9xf32> to tensor<?xf32>
// CHECK:       %[[COPY:.*]] = linalg.copy ins(%arg0 : {{.*}} outs(%[[ROW]] :
// CHECK:       tensor.insert_slice %[[COPY]] into %arg1
// shapes: 4, -
func.func @inserted_row(%x: tensor<?xf32>, %into: tensor<4x9xf32>) -> tensor<4x9xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %0 = tensor.insert_slice %x into %into[2, 1] [1, %n] [1, 2] : tensor<?xf32> into tensor<4x9xf32>
  return %0 : tensor<4x9xf32>
}

// CHECK-LABEL: func.func @inserted_into_a_shared_empty
// CHECK:       linalg.exp
// CHECK:       %[[OWN:.*]] = tensor.empty
// CHECK:       tensor.extract_slice %[[OWN]][0]
// CHECK:       tensor.insert_slice %{{.*}} into %[[OWN]][0]
func.func @inserted_into_a_shared_empty(%x: tensor<8xf32>, %half: tensor<4xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %empty = tensor.empty() : tensor<8xf32>
  %0 = linalg.exp ins(%x : tensor<8xf32>) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %1 = tensor.insert_slice %half into %empty[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  %2 = tensor.insert_slice %half into %1[4] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %0, %2 : tensor<8xf32>, tensor<8xf32>
}

// CHECK-LABEL: func.func @computed_in_its_slice
// CHECK-NOT:   linalg.copy
// CHECK:       return
func.func @computed_in_its_slice(%x: tensor<4xf32>, %into: tensor<9xf32>) -> tensor<9xf32> {
  %tile = tensor.extract_slice %into[2] [4] [1] : tensor<9xf32> to tensor<4xf32>
  %0 = linalg.exp ins(%x : tensor<4xf32>) outs(%tile : tensor<4xf32>) -> tensor<4xf32>
  %1 = tensor.insert_slice %0 into %into[2] [4] [1] : tensor<4xf32> into tensor<9xf32>
  return %1 : tensor<9xf32>
}

// CHECK-LABEL: func.func @computed_in_its_slice_by_threads
// CHECK-NOT:   linalg.copy
// CHECK:       return
func.func @computed_in_its_slice_by_threads(%x: tensor<1xf32>, %into: tensor<9xf32>) -> tensor<9xf32> {
  %tile = tensor.extract_slice %into[2] [4] [1] : tensor<9xf32> to tensor<4xf32>
  %0 = scf.forall (%i) in (4) shared_outs(%all = %tile) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %all[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  %1 = tensor.insert_slice %0 into %into[2] [4] [1] : tensor<4xf32> into tensor<9xf32>
  return %1 : tensor<9xf32>
}

// CHECK-LABEL: func.func @window
// CHECK:       %[[COPY:.*]] = linalg.generic {{.*}}(d0, d1) -> (d1 * 2 + d0)>{{.*}} outs({{.*}} : tensor<3x?xf32>)
// CHECK:       linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, {{.*}} ins(%[[COPY]],
// shapes: 9, -, 4
func.func @window(%x: tensor<?xf32>, %w: tensor<3xf32>, %c: tensor<?xf32>) -> tensor<?xf32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (2 * i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %w : tensor<?xf32>, tensor<3xf32>) outs(%c : tensor<?xf32>) attrs = {first} {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %product = arith.mulf %a, %b : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func.func @only_a_unit_loop_is_out_of_order
// CHECK:       linalg.copy ins(%arg0 : tensor<1x3x4xf32>)
func.func @only_a_unit_loop_is_out_of_order(%x: tensor<1x3x4xf32>, %c: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(b, k, n) -> (b, k, n)>, affine_map<(b, k, n) -> (b, n)>],
      iterator_types = ["parallel", "reduction", "parallel"]}
      ins(%x : tensor<1x3x4xf32>) outs(%c : tensor<1x4xf32>) attrs = {first} {
  ^bb0(%a: f32, %sum: f32):
    %next = arith.addf %sum, %a : f32
    linalg.yield %next : f32
  } -> tensor<1x4xf32>
  return %0 : tensor<1x4xf32>
}

// CHECK-LABEL: func.func @overlapping_shift
// CHECK:       linalg.copy
func.func @overlapping_shift(%into: tensor<9xf32>) -> tensor<9xf32> {
  %tile = tensor.extract_slice %into[2] [4] [1] : tensor<9xf32> to tensor<4xf32>
  %0 = tensor.insert_slice %tile into %into[3] [4] [1] : tensor<4xf32> into tensor<9xf32>
  return %0 : tensor<9xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %product = transform.structured.match attributes {target} in %root : (!op) -> !op
    %copy = transform.reshape.copy_operand %product[1] : (!op) -> !op
    %loops = transform.reshape.loop_reductions %product : (!op) -> !op
    transform.annotate %product "followed" : !op

    %readers = transform.structured.match attributes {first} in %root : (!op) -> !op
    %firsts = transform.reshape.copy_operand %readers[0] : (!op) -> !op

    %abs = transform.structured.match ops{["linalg.abs"]} in %root : (!op) -> !op
    %empty = transform.reshape.copy_operand %abs[-1] : (!op) -> !op
    %none = transform.reshape.loop_reductions %abs : (!op) -> !op

    %inserts = transform.structured.match ops{["tensor.insert_slice"]} in %root : (!op) -> !op
    %copies = transform.reshape.copy_operand %inserts[0] : (!op) -> !op
    transform.yield
  }
}
