// cpu.mlir must not abort on a pack of complex numbers, for which MLIR builds a zero
// with arith.constant.
// RUN: reshape-run %s --script %scripts/cpu.mlir -o %t
// RUN: %lower %t | mlir-translate --mlir-to-llvmir -o /dev/null
func.func @f(%a: tensor<8x4xcomplex<f32>>, %d: tensor<2x4x4xcomplex<f32>>) -> tensor<2x4x4xcomplex<f32>> {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<8x4xcomplex<f32>> -> tensor<2x4x4xcomplex<f32>>
  return %0 : tensor<2x4x4xcomplex<f32>>
}
