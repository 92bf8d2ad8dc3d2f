// The CPU schedule must decompose a pack whose tile size is an argument.
// RUN: reshape-run %s --script=%scripts/cpu.mlir -o %t
// RUN: reshape-check %s %t
// RUN: %lower %t -o %t.llvm
// RUN: mlir-translate --mlir-to-llvmir %t.llvm -o /dev/null
// shapes: 7x10, 4
func.func @main(%x: tensor<?x10xf32>, %t: index) -> tensor<?x10x?xf32> {
  %z = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x10xf32>
  %o = arith.ceildivui %n, %t : index
  %d = tensor.empty(%o, %t) : tensor<?x10x?xf32>
  %p = linalg.pack %x padding_value(%z : f32) inner_dims_pos = [0] inner_tiles = [%t] into %d : tensor<?x10xf32> -> tensor<?x10x?xf32>
  return %p : tensor<?x10x?xf32>
}
