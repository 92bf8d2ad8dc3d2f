// Where a program stops is part of what it does.

// RUN: rm -rf %t && split-file %s %t && cd %t

// RUN: reshape-check checked.mlir checked.mlir --shapes 6 | FileCheck %s --check-prefix=BOTH
// BOTH: same: both stop at cf.assert at checked.mlir:7: not a multiple of 4

// RUN: reshape-check checked.mlir unchecked.mlir --shapes 8
// RUN: %exits 1 reshape-check checked.mlir unchecked.mlir --shapes 6 | FileCheck %s --check-prefix=LOST
// LOST: different: only BEFORE traps: cf.assert {{.*}}: not a multiple of 4

// RUN: sed 's/not a multiple of 4/too short/' checked.mlir > other.mlir
// RUN: %exits 1 reshape-check checked.mlir other.mlir --shapes 6 | FileCheck %s --check-prefix=OTHER
// OTHER: different: BEFORE traps at {{.*}}: not a multiple of 4, but AFTER at {{.*}}: too short

// RUN: %exits 1 reshape-check checked.mlir too-early.mlir --shapes 6 | FileCheck %s --check-prefix=EARLY
// EARLY: different: AFTER traps: tensor.cast

// Tamer data passes this assert, but the data that fails it counts too.
// RUN: reshape-check positive.mlir positive.mlir | FileCheck %s --check-prefix=DATA
// DATA: same: {{.*}} of which stop at the same assert
// RUN: grep -v cf.assert positive.mlir > any-sign.mlir
// RUN: %exits 1 reshape-check positive.mlir any-sign.mlir

//--- checked.mlir
func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %rest = arith.remui %n, %c4 : index
  %ok = arith.cmpi eq, %rest, %c0 : index
  cf.assert %ok, "not a multiple of 4"
  return %x : tensor<?xf32>
}

//--- unchecked.mlir
func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}

//--- too-early.mlir
func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  %eight = tensor.cast %x : tensor<?xf32> to tensor<8xf32>
  %false = arith.constant false
  cf.assert %false, "not a multiple of 4"
  return %x : tensor<?xf32>
}

//--- positive.mlir
func.func @f(%x: tensor<16xf32>, %least: tensor<f32>) -> tensor<16xf32> {
  %min = linalg.reduce { arith.minimumf } ins(%x : tensor<16xf32>) outs(%least : tensor<f32>) dimensions = [0]
  %value = tensor.extract %min[] : tensor<f32>
  %zero = arith.constant 0.0 : f32
  %ok = arith.cmpf ogt, %value, %zero : f32
  cf.assert %ok, "negative"
  return %x : tensor<16xf32>
}
