// cpu.mlir must vectorize a short-row elementwise op after a batch-1 convolution, as its back end alone does.
// RUN: reshape-opt %s --transform-preload-library=transform-library-paths=%scripts/library.mlir,%scripts/cpu.mlir --transform-interpreter=entry-point=cpu_back_end | grep 'arith.maximumf.*vector<'
// RUN: reshape-run %s --script=%scripts/cpu.mlir | grep 'arith.maximumf.*vector<'
#id = affine_map<(n, c, h, w) -> (n, c, h, w)>
func.func @unit(%x: tensor<1x3x32x28x28xf32>, %w: tensor<3x32x32x1x1xf32>) -> tensor<1x32x3x28x28xf32> {
  %zero = arith.constant 0.0 : f32
  %e0 = tensor.empty() : tensor<1x3x32x28x28xf32>
  %init = linalg.fill ins(%zero : f32) outs(%e0 : tensor<1x3x32x28x28xf32>) -> tensor<1x3x32x28x28xf32>
  %conv = linalg.conv_2d_ngchw_gfchw ins(%x, %w : tensor<1x3x32x28x28xf32>, tensor<3x32x32x1x1xf32>)
      outs(%init : tensor<1x3x32x28x28xf32>) -> tensor<1x3x32x28x28xf32>
  %merged = tensor.collapse_shape %conv [[0], [1, 2], [3], [4]] : tensor<1x3x32x28x28xf32> into tensor<1x96x28x28xf32>
  %e1 = tensor.empty() : tensor<1x96x28x28xf32>
  %relu = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%merged : tensor<1x96x28x28xf32>) outs(%e1 : tensor<1x96x28x28xf32>) {
  ^bb0(%v: f32, %o: f32):
    %r = arith.maximumf %v, %zero : f32
    linalg.yield %r : f32
  } -> tensor<1x96x28x28xf32>
  %groups = tensor.expand_shape %relu [[0], [1, 2], [3], [4]] output_shape [1, 3, 32, 28, 28]
      : tensor<1x96x28x28xf32> into tensor<1x3x32x28x28xf32>
  %e2 = tensor.empty() : tensor<1x32x3x28x28xf32>
  %shuffled = linalg.transpose ins(%groups : tensor<1x3x32x28x28xf32>) outs(%e2 : tensor<1x32x3x28x28xf32>) permutation = [0, 2, 1, 3, 4]
  return %shuffled : tensor<1x32x3x28x28xf32>
}
