// RUN: %rewrite %s %apply=fuse_elementwise | FileCheck %s --check-prefixes=CHECK,NAMED
// RUN: %rewrite %s %apply=fuse_generic | FileCheck %s --check-prefixes=CHECK,GENERIC

#id = affine_map<(i, j) -> (i, j)>
#flip = affine_map<(i, j) -> (j, i)>
#vec = affine_map<(i) -> (i)>
!t = tensor<2x3xf32>
!v = tensor<4xf32>

// CHECK-LABEL: @into_a_reduction
// CHECK-NEXT:    linalg.generic {{.*}} ["parallel", "reduction"]} ins(%arg0 : tensor<?x3xf32>) outs(%arg1 : tensor<?xf32>) attrs = {tag}
// CHECK-NEXT:    ^bb0
// CHECK-NEXT:      math.exp
// CHECK-NEXT:      arith.mulf
// CHECK-NEXT:      arith.addf
// shapes: 5x3, 5
func.func @into_a_reduction(%x: tensor<?x3xf32>, %sum: tensor<?xf32>) -> tensor<?xf32> {
  %a = math.exp %x : tensor<?x3xf32>
  %b = arith.mulf %a, %a : tensor<?x3xf32>
  %r = linalg.reduce { arith.addf } ins(%b : tensor<?x3xf32>) outs(%sum : tensor<?xf32>) dimensions = [1] {tag}
  return %r : tensor<?xf32>
}

// The producer's loop 1 is the consumer's loop 0.
// CHECK-LABEL: @index_and_captured_value
// CHECK:         linalg.generic
// CHECK:           linalg.index 0
// CHECK:           arith.mulf %{{.*}}, %arg1
// CHECK-NOT:     linalg.generic
func.func @index_and_captured_value(%x: tensor<3x2xf32>, %gain: f32) -> !t {
  %e = tensor.empty() : tensor<3x2xf32>
  %p = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<3x2xf32>) outs(%e : tensor<3x2xf32>) {
  ^bb0(%v: f32, %o: f32):
    %j = linalg.index 1 : index
    %n = arith.index_cast %j : index to i32
    %f = arith.sitofp %n : i32 to f32
    %m = arith.mulf %f, %gain : f32
    %s = arith.addf %v, %m : f32
    linalg.yield %s : f32
  } -> tensor<3x2xf32>
  %out = tensor.empty() : !t
  %r = linalg.generic {indexing_maps = [#flip, #id], iterator_types = ["parallel", "parallel"]}
      ins(%p : tensor<3x2xf32>) outs(%out : !t) {
  ^bb0(%v: f32, %o: f32):
    %n = arith.negf %v : f32
    linalg.yield %n : f32
  } -> !t
  return %r : !t
}

// CHECK-LABEL: @once_for_each_row
// CHECK:         %[[ROWS:.*]] = linalg.generic {{.*}} ins(%arg1 : tensor<2xf32>)
// CHECK:           math.rsqrt
// CHECK:         } -> tensor<2xf32>
// CHECK-NOT:     linalg.broadcast
// CHECK:         ins(%arg0, %[[ROWS]] :
func.func @once_for_each_row(%x: !t, %variance: tensor<2xf32>) -> !t {
  %e = tensor.empty() : !t
  %b = linalg.broadcast ins(%variance : tensor<2xf32>) outs(%e : !t) dimensions = [1]
  %s = linalg.rsqrt ins(%b : !t) outs(%e : !t) -> !t
  %r = linalg.mul ins(%x, %s : !t, !t) outs(%e : !t) -> !t
  return %r : !t
}

// CHECK-LABEL: @splat_and_fill_become_scalars
// CHECK-NOT:     {{dense|linalg.fill}}
// CHECK:         linalg.generic
// CHECK-NOT:     linalg.generic
func.func @splat_and_fill_become_scalars(%x: !t, %shift: f32) -> !t {
  %half = arith.constant dense<0.5> : !t
  %e = tensor.empty() : !t
  %f = linalg.fill ins(%shift : f32) outs(%e : !t) -> !t
  %m = arith.mulf %x, %half : !t
  %r = arith.addf %m, %f : !t
  return %r : !t
}

// CHECK-LABEL: @diamond
// CHECK:         linalg.generic
// CHECK:           math.exp
// CHECK-NOT:     {{math.exp|linalg.generic}}
func.func @diamond(%x: !t) -> !t {
  %a = math.exp %x : !t
  %b = arith.negf %a : !t
  %c = math.tanh %a : !t
  %r = arith.mulf %b, %c : !t
  return %r : !t
}

// CHECK-LABEL: @two_users
// CHECK-NEXT:    math.exp %arg0
// CHECK-NEXT:    arith.negf
// CHECK-NEXT:    math.tanh
func.func @two_users(%x: !t) -> (!t, !t) {
  %a = math.exp %x : !t
  %b = arith.negf %a : !t
  %c = math.tanh %a : !t
  return %b, %c : !t, !t
}

// CHECK-LABEL: @reshape_between
// CHECK-NEXT:    math.exp %arg0
// CHECK-NEXT:    tensor.collapse_shape
// CHECK-NEXT:    arith.negf
func.func @reshape_between(%x: !t) -> tensor<6xf32> {
  %a = math.exp %x : !t
  %flat = tensor.collapse_shape %a [[0, 1]] : !t into tensor<6xf32>
  %r = arith.negf %flat : tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: @contraction
// NAMED-NEXT:    math.exp %arg0
// NAMED-NEXT:    linalg.matvec
// GENERIC-NEXT:  linalg.generic
// GENERIC:         math.exp
func.func @contraction(%x: !t, %v: tensor<3xf32>, %c: tensor<2xf32>) -> tensor<2xf32> {
  %a = math.exp %x : !t
  %r = linalg.matvec ins(%a, %v : !t, tensor<3xf32>) outs(%c : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @inside_a_loop
// CHECK:         scf.for {{.*}} iter_args(%[[H:.*]] = %arg0)
// CHECK-NEXT:      linalg.generic {{.*}} outs(%[[H]] :
// CHECK-NOT:       linalg.generic
// CHECK:           scf.yield
func.func @inside_a_loop(%x: !v, %y: !v) -> !v {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%h = %x) -> !v {
    %a = math.tanh %h : !v
    %s = linalg.add ins(%a, %y : !v, !v) outs(%h : !v) -> !v
    scf.yield %s : !v
  }
  return %r : !v
}

// CHECK-LABEL: @side_effect
// CHECK:           memref.store
// CHECK:         arith.negf %{{.*}} : tensor<4xf32>
func.func @side_effect(%x: !v, %log: memref<4xf32>) -> !v {
  %e = tensor.empty() : !v
  %p = linalg.generic {indexing_maps = [#vec, #vec], iterator_types = ["parallel"]} ins(%x : !v) outs(%e : !v) {
  ^bb0(%v: f32, %o: f32):
    %i = linalg.index 0 : index
    memref.store %v, %log[%i] : memref<4xf32>
    linalg.yield %v : f32
  } -> !v
  %r = arith.negf %p : !v
  return %r : !v
}

// A store lies between the first gather and its reader, but not the second.
// CHECK-LABEL: @gathers
// CHECK:           memref.load
// CHECK:         memref.store
// CHECK:         linalg.generic
// CHECK:           memref.load
// CHECK-NEXT:      arith.subf
func.func @gathers(%table: memref<4xf32>, %new: f32) -> !v {
  %c1 = arith.constant 1 : index
  %e = tensor.empty() : !v
  %before = linalg.generic {indexing_maps = [#vec], iterator_types = ["parallel"]} outs(%e : !v) {
  ^bb0(%o: f32):
    %i = linalg.index 0 : index
    %v = memref.load %table[%i] : memref<4xf32>
    linalg.yield %v : f32
  } -> !v
  memref.store %new, %table[%c1] : memref<4xf32>
  %after = linalg.generic {indexing_maps = [#vec], iterator_types = ["parallel"]} outs(%e : !v) {
  ^bb0(%o: f32):
    %i = linalg.index 0 : index
    %v = memref.load %table[%i] : memref<4xf32>
    linalg.yield %v : f32
  } -> !v
  %r = arith.subf %after, %before : !v
  return %r : !v
}

// CHECK-LABEL: @barriers_and_allocations
// CHECK:         math.exp %arg0 {barrier}
// CHECK:         linalg.tanh
// CHECK:         arith.addf %{{.*}} : tensor<4xf32>
func.func @barriers_and_allocations(%x: !v) -> !v {
  %a = math.exp %x {barrier} : !v
  %scratch = bufferization.alloc_tensor() : !v
  %b = linalg.tanh ins(%x : !v) outs(%scratch : !v) -> !v
  %r = arith.addf %a, %b : !v
  return %r : !v
}

// An init that is read gives the result's shape, however small its source is.
// CHECK-LABEL: @init_is_a_broadcast
// CHECK:         arith.addf
// CHECK:         return %{{.*}} : tensor<2x3xf32>
func.func @init_is_a_broadcast(%x: tensor<2x1x1xf32>, %y: tensor<2xf32>) -> !t {
  %e = tensor.empty() : !t
  %a = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, 0, 0)>, #id], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x1x1xf32>) outs(%e : !t) {
  ^bb0(%v: f32, %o: f32):
    linalg.yield %v : f32
  } -> !t
  %b = linalg.broadcast ins(%y : tensor<2xf32>) outs(%e : !t) dimensions = [1]
  %r = linalg.reduce { arith.addf } ins(%b : !t) outs(%a : !t) dimensions = []
  return %r : !t
}
