// Sizes built for one result of a loop must stand above their use for another.
// RUN: reshape-opt %s --reshape-fuse -o %t
// RUN: reshape-check %s %t
// RUN: reshape-opt %s --reshape-coalesce -o %t
// RUN: reshape-check %s %t
!t = tensor<?x4xf32>
// shapes: 3x4, 5x4, 2
func.func @f(%a: !t, %b: !t, %n: index) -> (!t, !t) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a, %y = %b) -> (!t, !t) {
    %e = math.tanh %x : !t
    %g = math.sin %y : !t
    scf.yield %e, %g : !t, !t
  }
  return %r#0, %r#1 : !t, !t
}
