// cpu.mlir must not hoist a remainder or a lookup out of a loop that may have no trip.
// RUN: reshape-check %s --script %scripts/cpu.mlir
// shapes: 7, 0
func.func @f(%a: index, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %c0) -> index {
    %m = arith.remsi %a, %n : index
    %t = arith.addi %s, %m : index
    scf.yield %t : index
  }
  return %r : index
}
