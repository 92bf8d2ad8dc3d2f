// A product of f8 inputs must lower.
// RUN: reshape-run %s --script=%scripts/cpu.mlir -o %t
// RUN: reshape-check %s %t
// RUN: %lower %t -o %t.llvm
// RUN: mlir-translate --mlir-to-llvmir %t.llvm -o /dev/null
func.func @main(%x: tensor<4x8xf8E4M3FN>, %w: tensor<8x16xf8E4M3FN>, %o: tensor<4x16xf32>) -> tensor<4x16xf32> {
  %y = linalg.matmul ins(%x, %w : tensor<4x8xf8E4M3FN>, tensor<8x16xf8E4M3FN>) outs(%o : tensor<4x16xf32>) -> tensor<4x16xf32>
  return %y : tensor<4x16xf32>
}
