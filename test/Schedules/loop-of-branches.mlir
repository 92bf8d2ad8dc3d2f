// A while loop made of branches must lower.
// RUN: reshape-run %s --script=%scripts/cpu.mlir -o %t
// RUN: reshape-check %s %t
// RUN: %lower %t -o %t.llvm
// RUN: mlir-translate --mlir-to-llvmir %t.llvm -o /dev/null
// shapes: -, -, 3
func.func @main(%x: tensor<6x16xf32>, %w: tensor<16x16xf32>, %n: index) -> tensor<6x16xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^head(%c0, %x : index, tensor<6x16xf32>)
^head(%i: index, %h: tensor<6x16xf32>):
  %go = arith.cmpi slt, %i, %n : index
  cf.cond_br %go, ^body, ^done
^body:
  %e = tensor.empty() : tensor<6x16xf32>
  %t = linalg.tanh ins(%h : tensor<6x16xf32>) outs(%e : tensor<6x16xf32>) -> tensor<6x16xf32>
  %j = arith.addi %i, %c1 : index
  cf.br ^head(%j, %t : index, tensor<6x16xf32>)
^done:
  return %h : tensor<6x16xf32>
}
