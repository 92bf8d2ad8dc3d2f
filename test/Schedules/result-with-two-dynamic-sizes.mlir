// A linear layer with dynamic batch and sequence must lower.
// RUN: reshape-run %s --script=%scripts/cpu.mlir -o %t
// RUN: reshape-check %s %t
// RUN: %lower %t -o %t.llvm
// RUN: mlir-translate --mlir-to-llvmir %t.llvm -o /dev/null
// shapes: 3x5x8, -, -
func.func @main(%x: tensor<?x?x8xf32>, %w: tensor<8x16xf32>, %b: tensor<16xf32>) -> tensor<?x?x16xf32> {
  %c0 = arith.constant 0 : index
  %bs = tensor.dim %x, %c0 : tensor<?x?x8xf32>
  %c1 = arith.constant 1 : index
  %s = tensor.dim %x, %c1 : tensor<?x?x8xf32>
  %r = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x?x8xf32> into tensor<?x8xf32>
  %n = tensor.dim %r, %c0 : tensor<?x8xf32>
  %z_e = tensor.empty(%n) : tensor<?x16xf32>
  %z_v = arith.constant 0.0 : f32
  %z = linalg.fill ins(%z_v : f32) outs(%z_e : tensor<?x16xf32>) -> tensor<?x16xf32>
  %p = linalg.matmul ins(%r, %w : tensor<?x8xf32>, tensor<8x16xf32>) outs(%z : tensor<?x16xf32>) -> tensor<?x16xf32>
  %q_e = tensor.empty(%n) : tensor<?x16xf32>
  %q = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%p, %b : tensor<?x16xf32>, tensor<16xf32>) outs(%q_e : tensor<?x16xf32>) {
  ^bb0(%a0: f32, %a1: f32, %o0: f32):
    %v = arith.addf %a0, %a1 : f32
    linalg.yield %v : f32
  } -> tensor<?x16xf32>
  %y = tensor.expand_shape %q [[0, 1], [2]] output_shape [%bs, %s, 16] : tensor<?x16xf32> into tensor<?x?x16xf32>
  return %y : tensor<?x?x16xf32>
}
