// cpu.mlir must keep the zeros of a transposed convolution's output padding.
// RUN: reshape-check %s --script %scripts/cpu.mlir
func.func @deconv(%x: tensor<8x4xf32>, %w: tensor<3x4x17xf32>) -> tensor<18x17xf32> {
  %z = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<18x17xf32>
  %f = linalg.fill ins(%z : f32) outs(%e : tensor<18x17xf32>) -> tensor<18x17xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(o, i, k, c) -> (i, c)>, affine_map<(o, i, k, c) -> (k, c, o)>,
                                        affine_map<(o, i, k, c) -> (i * 2 + k, o)>],
                       iterator_types = ["parallel", "reduction", "reduction", "reduction"]}
      ins(%x, %w : tensor<8x4xf32>, tensor<3x4x17xf32>) outs(%f : tensor<18x17xf32>) {
  ^bb0(%a: f32, %b: f32, %o: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %o, %p : f32
    linalg.yield %s : f32
  } -> tensor<18x17xf32>
  return %r : tensor<18x17xf32>
}
