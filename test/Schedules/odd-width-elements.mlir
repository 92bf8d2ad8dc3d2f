// TOSA sums i16 products in i48. A vector packs those and a buffer pads them, so they
// must stay scalar.
// RUN: reshape-check %s --script %scripts/cpu.mlir
func.func @f(%a: tensor<8x4xi16>, %b: tensor<4x16xi8>) -> tensor<8x16xi48> {
  %e = tensor.empty() : tensor<8x16xi48>
  %z = arith.constant 0 : i48
  %c = linalg.fill ins(%z : i48) outs(%e : tensor<8x16xi48>) -> tensor<8x16xi48>
  %0 = linalg.matmul ins(%a, %b : tensor<8x4xi16>, tensor<4x16xi8>) outs(%c : tensor<8x16xi48>) -> tensor<8x16xi48>
  return %0 : tensor<8x16xi48>
}
