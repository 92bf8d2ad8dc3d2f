// RUN: split-file %s %t && cd %t

// RUN: %exits 2 reshape-check functions.mlir functions.mlir 2>&1 | FileCheck %s
// CHECK: @missing_shape: no verdict: argument #0 (tensor<?xf32>) is missing its shape
// CHECK: @missing_value: no verdict: argument #0 (index) is missing its value
// CHECK: @too_many_shapes: no verdict: the shapes '3, 4' have 2 entries for 1 arguments
// CHECK: @other_shape: no verdict: argument #0 (tensor<?x4xf32>) cannot have the shape 3x5
// CHECK: @no_shape: no verdict: argument #0 (tensor<?xf32>) has the entry 'many'
// CHECK: @wide: no verdict: the type tensor<2xi128> is not supported
// CHECK: @all_nan: no verdict: the results are all NaN
// CHECK: @fresh_stack: no verdict: the results are all NaN
// CHECK: @no_body: no verdict: BEFORE: @elsewhere has no body
// CHECK: @unknown_op: no verdict: BEFORE: the op shape.const_size is not supported
// CHECK: @huge_argument: no verdict: BEFORE: it needs more than the limit of 4096 MiB
// CHECK: @huge_temporary: no verdict: BEFORE: it needs more than the limit of 4096 MiB
// CHECK: @huge_at_run_time: no verdict: BEFORE: it needs more than the limit of 4096 MiB

// RUN: %exits 2 reshape-check ends.mlir broken.mlir 2>&1 | FileCheck %s --check-prefix=PARSE
// PARSE: broken.mlir:{{.*}}: error:
// PARSE: no verdict: broken.mlir does not parse

// RUN: %exits 2 reshape-check ends.mlir absent.mlir 2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT: no verdict: cannot open input file 'absent.mlir'

// RUN: %exits 2 reshape-check ends.mlir ends.mlir --entry other 2>&1 | FileCheck %s --check-prefix=ENTRY
// ENTRY: no verdict: ends.mlir has no function @other

// RUN: %exits 2 reshape-check ends.mlir functions.mlir 2>&1 | FileCheck %s --check-prefix=PARTNER
// PARTNER: @main: no verdict: AFTER has no function of this name

// RUN: %exits 2 reshape-check ends.mlir 2>&1 | FileCheck %s --check-prefix=USAGE
// RUN: %exits 2 reshape-check ends.mlir ends.mlir --no-such-flag
// USAGE: give either AFTER.mlir or --script

// RUN: %exits 2 reshape-check ends.mlir endless.mlir --timeout 2 2>&1 | FileCheck %s --check-prefix=ENDLESS
// ENDLESS: no verdict: timed out after 2 s while

// RUN: %exits 2 reshape-check crashes.mlir ends.mlir 2>&1 | FileCheck %s --check-prefix=CRASH
// CRASH: no verdict: {{.*}} while running BEFORE of @main

// A fault of AFTER alone is a difference.
// RUN: %exits 1 reshape-check ends.mlir crashes.mlir | FileCheck %s --check-prefix=NEW-CRASH
// NEW-CRASH: different: {{.*}} while running AFTER of @main
// RUN: %exits 1 reshape-check ends.mlir traps.mlir | FileCheck %s --check-prefix=NEW-TRAP
// NEW-TRAP: @main: different: AFTER traps: cf.assert at traps.mlir:3: never true

//--- functions.mlir
func.func @missing_shape(%a: tensor<?xf32>) { return }
func.func @missing_value(%n: index) { return }
// shapes: 3, 4
func.func @too_many_shapes(%a: tensor<?xf32>) { return }
// shapes: 3x5
func.func @other_shape(%a: tensor<?x4xf32>) { return }
// shapes: many
func.func @no_shape(%a: tensor<?xf32>) { return }
func.func @wide(%a: tensor<2xi128>) { return }

func.func @all_nan() -> tensor<4xf16> {
  %r = tensor.empty() : tensor<4xf16>
  return %r : tensor<4xf16>
}

func.func @fresh_stack() -> f32 {
  %cell = memref.alloca() : memref<f32>
  %r = memref.load %cell[] : memref<f32>
  return %r : f32
}

func.func private @elsewhere()
func.func @no_body() {
  call @elsewhere() : () -> ()
  return
}

func.func @unknown_op() {
  %size = shape.const_size 1
  return
}

// shapes: 4000000000x4000000000x4
func.func @huge_argument(%a: tensor<?x?x?xf32>) { return }

func.func @huge_temporary(%x: f32) -> tensor<100000x100000xf32> {
  %r = tensor.splat %x : tensor<100000x100000xf32>
  return %r : tensor<100000x100000xf32>
}

// shapes: 10000000000
func.func @huge_at_run_time(%n: index) -> tensor<?xf32> {
  %r = tensor.empty(%n) : tensor<?xf32>
  return %r : tensor<?xf32>
}

//--- broken.mlir
func.func @main(

//--- ends.mlir
func.func @main(%m: memref<f32>) { return }

//--- endless.mlir
func.func @main(%m: memref<f32>) {
  cf.br ^again
^again:
  cf.br ^again
}

//--- crashes.mlir
func.func @main(%m: memref<f32>) {
  "llvm.intr.trap"() : () -> ()
  return
}

//--- traps.mlir
func.func @main(%m: memref<f32>) {
  %false = arith.constant false
  cf.assert %false, "never true"
  return
}
