// cpu.mlir must give valid IR for a softmax whose input is more dynamic than its
// result.
// RUN: reshape-check %s --script %scripts/cpu.mlir
// RUN: reshape-run %s --script %scripts/cpu.mlir -o %t
// RUN: %lower %t | mlir-translate --mlir-to-llvmir -o /dev/null
// shapes: 4x10, -
func.func @f(%a: tensor<?x10xf32>, %b: tensor<4x10xf32>) -> tensor<4x10xf32> {
  %0 = linalg.softmax dimension(1) ins(%a : tensor<?x10xf32>) outs(%b : tensor<4x10xf32>) -> tensor<4x10xf32>
  return %0 : tensor<4x10xf32>
}
