// RUN: %rewrite %s %apply=absorb | FileCheck %s --check-prefixes=CHECK,NAMED
// RUN: %rewrite %s %apply=absorb_generic | FileCheck %s --check-prefixes=CHECK,GENERIC

// CHECK-LABEL: @matmul_keeps_its_kind
// CHECK-NEXT:    linalg.matmul indexing_maps = [{{.*}} -> (d0, d2)>, {{.*}} -> (d1, d2)>, {{.*}} -> (d0, d1)>] {tag}
// CHECK-SAME:      ins(%arg0, %arg1 :
// CHECK-NEXT:    return
func.func @matmul_keeps_its_kind(%a: tensor<2x4xf32>, %b: tensor<3x4xf32>, %c: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %e = tensor.empty() : tensor<4x3xf32>
  %t = linalg.transpose ins(%b : tensor<3x4xf32>) outs(%e : tensor<4x3xf32>) permutation = [1, 0]
  %r = linalg.matmul {tag} ins(%a, %t : tensor<2x4xf32>, tensor<4x3xf32>) outs(%c : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// The keys are stored once, and not once for each head.
// CHECK-LABEL: @shared_keys
// CHECK-NEXT:    linalg.{{batch_matmul|contract}} {{.*}} ins(%arg0, %arg1 : tensor<?x2x4xf32>, tensor<5x4xf32>)
// CHECK-NEXT:    return
// shapes: 3x2x4, -, 3x2x5
func.func @shared_keys(%q: tensor<?x2x4xf32>, %k: tensor<5x4xf32>, %c: tensor<?x2x5xf32>) -> tensor<?x2x5xf32> {
  %c0 = arith.constant 0 : index
  %heads = tensor.dim %q, %c0 : tensor<?x2x4xf32>
  %e = tensor.empty(%heads) : tensor<?x5x4xf32>
  %all = linalg.broadcast ins(%k : tensor<5x4xf32>) outs(%e : tensor<?x5x4xf32>) dimensions = [0]
  %f = tensor.empty(%heads) : tensor<?x4x5xf32>
  %t = linalg.transpose ins(%all : tensor<?x5x4xf32>) outs(%f : tensor<?x4x5xf32>) permutation = [0, 2, 1]
  %r = linalg.batch_matmul ins(%q, %t : tensor<?x2x4xf32>, tensor<?x4x5xf32>) outs(%c : tensor<?x2x5xf32>) -> tensor<?x2x5xf32>
  return %r : tensor<?x2x5xf32>
}

// CHECK-LABEL: @batch_in_the_middle
// CHECK-NEXT:    linalg.contract indexing_maps = [{{.*}} -> (d1, d0, d3)>,
// CHECK-NEXT:    return
func.func @batch_in_the_middle(%a: tensor<3x2x4xf32>, %b: tensor<2x4x5xf32>, %c: tensor<2x3x5xf32>) -> tensor<2x3x5xf32> {
  %e = tensor.empty() : tensor<2x3x4xf32>
  %t = linalg.transpose ins(%a : tensor<3x2x4xf32>) outs(%e : tensor<2x3x4xf32>) permutation = [1, 0, 2]
  %r = linalg.batch_matmul ins(%t, %b : tensor<2x3x4xf32>, tensor<2x4x5xf32>) outs(%c : tensor<2x3x5xf32>) -> tensor<2x3x5xf32>
  return %r : tensor<2x3x5xf32>
}

// CHECK-LABEL: @bias
// CHECK-NEXT:    tensor.empty
// CHECK-NEXT:    linalg.elementwise kind=#linalg.elementwise_kind<sub> {{.*}} ins(%arg0, %arg1 : tensor<2x3xf32>, tensor<3xf32>)
// CHECK-NEXT:    return
func.func @bias(%x: tensor<2x3xf32>, %bias: tensor<3xf32>) -> tensor<2x3xf32> {
  %e = tensor.empty() : tensor<2x3xf32>
  %b = linalg.broadcast ins(%bias : tensor<3xf32>) outs(%e : tensor<2x3xf32>) dimensions = [0]
  %r = linalg.sub ins(%x, %b : tensor<2x3xf32>, tensor<2x3xf32>) outs(%e : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: @into_the_writer
// CHECK:         %[[INIT:.*]] = linalg.fill {{.*}} -> tensor<3x2xf32>
// CHECK-NEXT:    %[[R:.*]] = linalg.{{matmul|contract}} {{.*}} outs(%[[INIT]] :
// CHECK-NEXT:    return %[[R]]
func.func @into_the_writer(%a: tensor<2x4xf32>, %b: tensor<4x3xf32>) -> tensor<3x2xf32> {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x3xf32>
  %init = linalg.fill ins(%zero : f32) outs(%e : tensor<2x3xf32>) -> tensor<2x3xf32>
  %p = linalg.matmul ins(%a, %b : tensor<2x4xf32>, tensor<4x3xf32>) outs(%init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %f = tensor.empty() : tensor<3x2xf32>
  %t = linalg.transpose ins(%p : tensor<2x3xf32>) outs(%f : tensor<3x2xf32>) permutation = [1, 0]
  return %t : tensor<3x2xf32>
}

// CHECK-LABEL: @no_named_form
// NAMED:         linalg.transpose
// NAMED-NEXT:    linalg.reduce
// GENERIC-NEXT:  linalg.generic {{.*}} ins(%arg0 :
func.func @no_named_form(%x: tensor<2x3x4xf32>, %c: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %e = tensor.empty() : tensor<4x3x2xf32>
  %t = linalg.transpose ins(%x : tensor<2x3x4xf32>) outs(%e : tensor<4x3x2xf32>) permutation = [2, 1, 0]
  %r = linalg.reduce { arith.addf } ins(%t : tensor<4x3x2xf32>) outs(%c : tensor<4x2xf32>) dimensions = [1]
  return %r : tensor<4x2xf32>
}

// CHECK-LABEL: @only_the_broadcast_knew_the_size
// CHECK:         %[[R:.*]] = linalg.elementwise {{.*}} ins(%arg0 :
// CHECK:         return %[[R]], %arg1
// shapes: -, 5
func.func @only_the_broadcast_knew_the_size(%x: tensor<3xf32>, %n: index) -> (tensor<?x3xf32>, index) {
  %c0 = arith.constant 0 : index
  %e = tensor.empty(%n) : tensor<?x3xf32>
  %b = linalg.broadcast ins(%x : tensor<3xf32>) outs(%e : tensor<?x3xf32>) dimensions = [0]
  %rows = tensor.dim %b, %c0 : tensor<?x3xf32>
  %f = tensor.empty(%rows) : tensor<?x3xf32>
  %r = linalg.negf ins(%b : tensor<?x3xf32>) outs(%f : tensor<?x3xf32>) -> tensor<?x3xf32>
  return %r, %rows : tensor<?x3xf32>, index
}

// CHECK-LABEL: @barriers_and_allocations
// CHECK:         %[[A:.*]] = linalg.transpose {{.*}} {barrier}
// CHECK:         %[[B:.*]] = linalg.transpose
// CHECK-NEXT:    linalg.matmul ins(%[[A]], %[[B]] :
func.func @barriers_and_allocations(%a: tensor<3x3xf32>, %b: tensor<3x3xf32>, %c: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %e = tensor.empty() : tensor<3x3xf32>
  %s = linalg.transpose ins(%a : tensor<3x3xf32>) outs(%e : tensor<3x3xf32>) permutation = [1, 0] {barrier}
  %scratch = bufferization.alloc_tensor() : tensor<3x3xf32>
  %t = linalg.transpose ins(%b : tensor<3x3xf32>) outs(%scratch : tensor<3x3xf32>) permutation = [1, 0]
  %r = linalg.matmul ins(%s, %t : tensor<3x3xf32>, tensor<3x3xf32>) outs(%c : tensor<3x3xf32>) -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}

// The sum would read %h transposed while it overwrites it, which takes a copy.
// CHECK-LABEL: @in_place_in_a_loop
// CHECK:         %[[T:.*]] = linalg.transpose
// CHECK-NEXT:    linalg.add ins(%{{.*}}, %[[T]] :
func.func @in_place_in_a_loop(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %e = tensor.empty() : tensor<3x3xf32>
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%h = %x) -> tensor<3x3xf32> {
    %t = linalg.transpose ins(%h : tensor<3x3xf32>) outs(%e : tensor<3x3xf32>) permutation = [1, 0]
    %s = linalg.add ins(%h, %t : tensor<3x3xf32>, tensor<3x3xf32>) outs(%h : tensor<3x3xf32>) -> tensor<3x3xf32>
    scf.yield %s : tensor<3x3xf32>
  }
  return %r : tensor<3x3xf32>
}
