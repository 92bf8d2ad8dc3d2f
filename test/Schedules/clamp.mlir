// REQUIRES: mlir-22
// A math.clampf (new in MLIR 22) must lower and be checked.
// RUN: reshape-run %s --script=%scripts/cpu.mlir -o %t
// RUN: %lower %t -o %t.llvm
// RUN: mlir-translate --mlir-to-llvmir %t.llvm -o /dev/null
// RUN: reshape-check %s %t
func.func @main(%x: tensor<4x16xf32>) -> tensor<4x16xf32> {
  %y_e = tensor.empty() : tensor<4x16xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x16xf32>) outs(%y_e : tensor<4x16xf32>) {
  ^bb0(%a0: f32, %o0: f32):
    %lo = arith.constant -0.5 : f32
    %hi = arith.constant 0.5 : f32
    %v = math.clampf %a0 to [%lo, %hi] : f32
    linalg.yield %v : f32
  } -> tensor<4x16xf32>
  return %y : tensor<4x16xf32>
}
