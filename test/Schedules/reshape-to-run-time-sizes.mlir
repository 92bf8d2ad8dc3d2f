// A tensor.reshape to sizes that are arguments must lower.
// RUN: reshape-run %s --script=%scripts/cpu.mlir -o %t
// RUN: reshape-check %s %t
// RUN: %lower %t -o %t.llvm
// RUN: mlir-translate --mlir-to-llvmir %t.llvm -o /dev/null
// shapes: 5x8, 4, 10
func.func @main(%x: tensor<?x8xf32>, %h: index, %w: index) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x8xf32>
  %t_e = tensor.empty(%n) : tensor<?x8xf32>
  %t = linalg.tanh ins(%x : tensor<?x8xf32>) outs(%t_e : tensor<?x8xf32>) -> tensor<?x8xf32>
  %s = tensor.from_elements %h, %w : tensor<2xindex>
  %r = tensor.reshape %t(%s) : (tensor<?x8xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %y_e = tensor.empty(%h, %w) : tensor<?x?xf32>
  %y = linalg.exp ins(%r : tensor<?x?xf32>) outs(%y_e : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}
