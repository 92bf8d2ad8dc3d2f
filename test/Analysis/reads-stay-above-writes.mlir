// Fusion keeps a read above each op that may write to what it reads, however the
// buffer reaches the reader, and fuses across all other writes.

// RUN: reshape-opt %s %apply=fuse_generic -o %t
// RUN: FileCheck %s < %t
// RUN: reshape-check %s %t --bufferize

!t = tensor<4x4xf32>
!m = memref<4x4xf32>
ml_program.global private mutable @state(dense<0.5> : !t) : !t
ml_program.global private mutable @other(dense<0.25> : !t) : !t
memref.global "private" @buffer : !m = dense<0.5>

// CHECK-LABEL: @store_to_another_global
// CHECK-NOT:     math.exp
// CHECK:         global_store
// CHECK:         math.exp {{.*}} : f32
// CHECK-NEXT:    arith.addf
func.func @store_to_another_global(%x: !t, %y: !t) -> !t {
  %old = ml_program.global_load @state : !t
  %e = math.exp %old : !t
  %new = math.sin %y : !t
  ml_program.global_store @other = %new : !t
  %r = arith.addf %e, %x : !t
  return %r : !t
}

// CHECK-LABEL: @through_a_branch
// CHECK:         linalg.exp
// CHECK:         global_store
// shapes: -, -, 1
func.func @through_a_branch(%x: !t, %y: !t, %resume: i1) -> !t {
  %old = ml_program.global_load @state : !t
  %start = scf.if %resume -> !t {
    scf.yield %old : !t
  } else {
    scf.yield %x : !t
  }
  %empty = tensor.empty() : !t
  %e = linalg.exp ins(%start : !t) outs(%empty : !t) -> !t
  %new = math.sin %y : !t
  ml_program.global_store @state = %new : !t
  %r = arith.addf %e, %x : !t
  return %r : !t
}

// CHECK-LABEL: @store_in_a_branch
// CHECK:         linalg.transpose
// CHECK:         scf.if
// shapes: -, -, 1
func.func @store_in_a_branch(%x: !t, %y: !t, %keep: i1) -> !t {
  %old = ml_program.global_load @state : !t
  %empty = tensor.empty() : !t
  %turned = linalg.transpose ins(%old : !t) outs(%empty : !t) permutation = [1, 0]
  scf.if %keep {
    %new = math.sin %y : !t
    ml_program.global_store @state = %new : !t
  }
  %r = linalg.matmul ins(%turned, %x : !t, !t) outs(%x : !t) -> !t
  return %r : !t
}

// CHECK-LABEL: @store_in_a_callee
// CHECK:         math.exp
// CHECK:         call @reset
func.func @store_in_a_callee(%x: !t) -> !t {
  %old = ml_program.global_load @state : !t
  %e = math.exp %old : !t
  call @reset() : () -> ()
  %r = arith.addf %e, %x : !t
  return %r : !t
}
func.func private @reset() {
  %two = arith.constant 2.0 : f32
  %own = bufferization.alloc_tensor() : !t
  %new = linalg.fill ins(%two : f32) outs(%own : !t) -> !t
  ml_program.global_store @state = %new : !t
  return
}

// CHECK-LABEL: @lookup_in_the_body
// CHECK:         tensor.extract
// CHECK:         memref.store
func.func @lookup_in_the_body(%x: !t, %v: f32) -> !t {
  %c0 = arith.constant 0 : index
  %m = memref.get_global @buffer : !m
  %table = bufferization.to_tensor %m restrict : !m to !t
  %empty = tensor.empty() : !t
  %rows = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%empty : !t) {
  ^bb0(%out: f32):
    %j = linalg.index 1 : index
    %found = tensor.extract %table[%c0, %j] : !t
    linalg.yield %found : f32
  } -> !t
  memref.store %v, %m[%c0, %c0] : !m
  %r = arith.addf %rows, %x : !t
  return %r : !t
}

// CHECK-LABEL: @write_through_a_tensor
// CHECK:         math.exp
// CHECK:         linalg.fill
func.func @write_through_a_tensor(%x: !t, %v: f32) -> (!t, !t) {
  %m = memref.get_global @buffer : !m
  %old = bufferization.to_tensor %m restrict writable : !m to !t
  %empty = tensor.empty() : !t
  %e = linalg.map { math.exp } ins(%old : !t) outs(%empty : !t)
  %new = linalg.fill ins(%v : f32) outs(%old : !t) -> !t
  %r = arith.addf %e, %x : !t
  return %r, %new : !t, !t
}
