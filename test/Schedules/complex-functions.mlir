// A rotation by complex.exp must lower.
// RUN: reshape-run %s --script=%scripts/cpu.mlir -o %t
// RUN: reshape-check %s %t
// RUN: %lower %t -o %t.llvm
// RUN: mlir-translate --mlir-to-llvmir %t.llvm -o /dev/null
func.func @main(%x: tensor<4x16xf32>) -> tensor<4x16xf32> {
  %y_e = tensor.empty() : tensor<4x16xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x16xf32>) outs(%y_e : tensor<4x16xf32>) {
  ^bb0(%a0: f32, %o0: f32):
    %z = arith.constant 0.0 : f32
    %c = complex.create %z, %a0 : complex<f32>
    %e = complex.exp %c : complex<f32>
    %v = complex.im %e : complex<f32>
    linalg.yield %v : f32
  } -> tensor<4x16xf32>
  return %y : tensor<4x16xf32>
}
