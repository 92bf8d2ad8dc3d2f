// MLIR folds (a + b) - b on complex numbers to a, so the two ops stay apart.
// RUN: reshape-check %s --script %scripts/cpu.mlir
func.func @f(%a: tensor<64xcomplex<f32>>, %b: tensor<64xcomplex<f32>>) -> tensor<64xcomplex<f32>> {
  %e = tensor.empty() : tensor<64xcomplex<f32>>
  %s = linalg.add ins(%a, %b : tensor<64xcomplex<f32>>, tensor<64xcomplex<f32>>) outs(%e : tensor<64xcomplex<f32>>) -> tensor<64xcomplex<f32>>
  %d = linalg.sub ins(%s, %b : tensor<64xcomplex<f32>>, tensor<64xcomplex<f32>>) outs(%e : tensor<64xcomplex<f32>>) -> tensor<64xcomplex<f32>>
  return %d : tensor<64xcomplex<f32>>
}
