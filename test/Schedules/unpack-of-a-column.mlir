// cpu.mlir must give valid IR for an unpack to 4x1. MLIR takes it for a slice, and
// slices the wrong dim.
// RUN: reshape-check %s --script %scripts/cpu.mlir
// RUN: reshape-run %s --script %scripts/cpu.mlir -o %t
// RUN: %lower %t | mlir-translate --mlir-to-llvmir -o /dev/null
func.func @f(%a: tensor<4x1xf32>, %d: tensor<1x1x4xf32>) -> tensor<4x1xf32> {
  %0 = linalg.unpack %d inner_dims_pos = [0] inner_tiles = [4] into %a : tensor<1x1x4xf32> -> tensor<4x1xf32>
  return %0 : tensor<4x1xf32>
}
