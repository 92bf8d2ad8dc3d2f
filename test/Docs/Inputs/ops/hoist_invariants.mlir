// %t = scf.for
// shapes: 7, 3
func.func @f(%a: index, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0) -> index {
    %square = arith.muli %a, %a : index
    %rest = arith.remsi %square, %n : index
    %next = arith.addi %sum, %rest : index
    scf.yield %next : index
  }
  return %0 : index
}
