// A named op with a scalar operand stays named.
// RUN: reshape-opt %s --reshape-propagate | not grep linalg.generic
func.func @f(%a: tensor<1x1xf32>, %s: f32) -> tensor<1x1xf32> {
  %p = linalg.transpose ins(%a : tensor<1x1xf32>) outs(%a : tensor<1x1xf32>) permutation = [1,0]
  %e = tensor.collapse_shape %p [] : tensor<1x1xf32> into tensor<f32>
  %o = tensor.empty() : tensor<f32>
  %m = linalg.mul ins(%e, %s : tensor<f32>, f32) outs(%o : tensor<f32>) -> tensor<f32>
  %c = tensor.expand_shape %m [] output_shape [1,1] : tensor<f32> into tensor<1x1xf32>
  %r = linalg.transpose ins(%c : tensor<1x1xf32>) outs(%a : tensor<1x1xf32>) permutation = [1,0]
  return %r : tensor<1x1xf32>
}
