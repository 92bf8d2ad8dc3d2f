// RUN: reshape-opt %s %apply=hoist_invariants -o %t
// RUN: FileCheck %s < %t
// RUN: reshape-check %s %t --bufferize

!t = tensor<8xf32>
ml_program.global private mutable @state(dense<0.5> : !t) : !t

// CHECK-LABEL: @may_have_no_trip
// CHECK:         arith.muli
// CHECK-NEXT:    scf.for
// CHECK-NEXT:      arith.remsi
// CHECK-NEXT:      tensor.extract
// shapes: -, 7, 0
func.func @may_have_no_trip(%table: !t, %a: index, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %zero) -> f32 {
    %square = arith.muli %a, %a : index
    %rest = arith.remsi %square, %n : index
    %found = tensor.extract %table[%square] : !t
    %next = arith.addf %sum, %found : f32
    scf.yield %next : f32
  }
  return %r : f32
}

// CHECK-LABEL: @has_trips
// CHECK:         tensor.extract
// CHECK-NEXT:    scf.for
// CHECK-NEXT:      cf.assert
// CHECK-NEXT:      tensor.extract
// shapes: -, 2, 3, 1
func.func @has_trips(%table: !t, %a: index, %b: index, %isInside: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%sum = %zero) -> f32 {
    %first = tensor.extract %table[%a] : !t
    cf.assert %isInside, "out of bounds"
    %second = tensor.extract %table[%b] : !t
    %part = arith.addf %sum, %first : f32
    %next = arith.addf %part, %second : f32
    scf.yield %next : f32
  }
  return %r : f32
}

// CHECK-LABEL: @sums_in_registers
// CHECK:         vector.transfer_read
// CHECK-NEXT:    scf.for {{.*}} vector<8xf32>)
// CHECK-NEXT:      arith.addf
// CHECK-NEXT:      scf.yield
// CHECK:         vector.transfer_write
// shapes: -, 3
func.func @sums_in_registers(%init: !t, %n: index) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sums = %init) -> !t {
    %old = vector.transfer_read %sums[%c0], %zero {in_bounds = [true]} : !t, vector<8xf32>
    %new = arith.addf %old, %old : vector<8xf32>
    %next = vector.transfer_write %new, %sums[%c0] {in_bounds = [true]} : vector<8xf32>, !t
    scf.yield %next : !t
  }
  return %r : !t
}

// Each store needs a buffer of its own to give away.
// CHECK-LABEL: @stores_on_each_trip
// CHECK:         scf.for
// CHECK-NEXT:      math.sin
func.func @stores_on_each_trip(%x: !t) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %new = math.sin %x : !t
    ml_program.global_store @state = %new : !t
  }
  %r = ml_program.global_load @state : !t
  return %r : !t
}
