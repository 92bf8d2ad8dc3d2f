// The CPU schedule must rewrite a tensor.gather so that it bufferizes.
// RUN: reshape-run %s --script=%scripts/cpu.mlir -o %t
// RUN: reshape-check %s %t
// RUN: %lower %t -o %t.llvm
// RUN: mlir-translate --mlir-to-llvmir %t.llvm -o /dev/null
func.func @main(%t: tensor<10x16xf32>) -> tensor<3x16xf32> {
  %ids = arith.constant dense<[[7], [0], [4]]> : tensor<3x1xindex>
  %g = tensor.gather %t[%ids] gather_dims([0]) : (tensor<10x16xf32>, tensor<3x1xindex>) -> tensor<3x16xf32>
  %y_e = tensor.empty() : tensor<3x16xf32>
  %y = linalg.tanh ins(%g : tensor<3x16xf32>) outs(%y_e : tensor<3x16xf32>) -> tensor<3x16xf32>
  return %y : tensor<3x16xf32>
}
