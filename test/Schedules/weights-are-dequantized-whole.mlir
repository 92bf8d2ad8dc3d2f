// Each weight is read once, so it must be dequantized in its panel.
// RUN: reshape-run %s --script=%scripts/cpu.mlir -o %t
// RUN: sed '/convert-linalg-to-loops/,$d' %scripts/cpu-lowering.txt | xargs -d '\n' mlir-opt %t -o %t.buffers
// RUN: reshape-check %s %t.buffers
// RUN: grep -oE 'memref.alloc.*memref<[0-9x]+xf32' %t.buffers | sed 's/.*memref<//; s/xf32//' | awk -Fx '{ n = 1; for (i = 1; i <= NF; i++) n *= $i; if (n > 600000) exit 1 }'
func.func @main(%q: tensor<2048x2048xi8>, %s: tensor<2048x16xf32>, %x: tensor<1x2048xf32>) -> tensor<1x2048xf32> {
  %e = tensor.expand_shape %q [[0], [1, 2]] output_shape [2048, 16, 128] : tensor<2048x2048xi8> into tensor<2048x16x128xi8>
  %d_e = tensor.empty() : tensor<2048x16x128xf32>
  %d = linalg.generic {indexing_maps = [affine_map<(n, g, k) -> (n, g, k)>, affine_map<(n, g, k) -> (n, g)>, affine_map<(n, g, k) -> (n, g, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%e, %s : tensor<2048x16x128xi8>, tensor<2048x16xf32>) outs(%d_e : tensor<2048x16x128xf32>) {
  ^bb0(%a0: i8, %a1: f32, %o0: f32):
    %f = arith.sitofp %a0 : i8 to f32
    %v = arith.mulf %f, %a1 : f32
    linalg.yield %v : f32
  } -> tensor<2048x16x128xf32>
  %w = tensor.collapse_shape %d [[0], [1, 2]] : tensor<2048x16x128xf32> into tensor<2048x2048xf32>
  %t_e = tensor.empty() : tensor<2048x2048xf32>
  %t = linalg.transpose ins(%w : tensor<2048x2048xf32>) outs(%t_e : tensor<2048x2048xf32>) permutation = [1, 0]
  %z_e = tensor.empty() : tensor<1x2048xf32>
  %z_v = arith.constant 0.0 : f32
  %z = linalg.fill ins(%z_v : f32) outs(%z_e : tensor<1x2048xf32>) -> tensor<1x2048xf32>
  %y = linalg.matmul ins(%x, %t : tensor<1x2048xf32>, tensor<2048x2048xf32>) outs(%z : tensor<1x2048xf32>) -> tensor<1x2048xf32>
  return %y : tensor<1x2048xf32>
}
