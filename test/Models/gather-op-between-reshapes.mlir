// The batch dims of a gather's indices are those of its result, so both
// reshapes can go.

// RUN: %rewrite %s --reshape-propagate > %t
// RUN: %idempotent %s --reshape-propagate
// RUN: %interior 0 %t

func.func @main(%table: tensor<8x5xf32>, %ids: tensor<3x2x1xindex>) -> tensor<3x2x5xf32> {
  %i0 = tensor.empty() : tensor<2x3x1xindex>
  %t = linalg.transpose ins(%ids : tensor<3x2x1xindex>) outs(%i0 : tensor<2x3x1xindex>) permutation = [1, 0, 2]
  %c = tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x3x1xindex> into tensor<6x1xindex>
  %g = tensor.gather %table[%c] gather_dims([0]) : (tensor<8x5xf32>, tensor<6x1xindex>) -> tensor<6x5xf32>
  %e = tensor.expand_shape %g [[0, 1], [2]] output_shape [2, 3, 5] : tensor<6x5xf32> into tensor<2x3x5xf32>
  %i1 = tensor.empty() : tensor<3x2x5xf32>
  %r = linalg.transpose ins(%e : tensor<2x3x5xf32>) outs(%i1 : tensor<3x2x5xf32>) permutation = [1, 0, 2]
  return %r : tensor<3x2x5xf32>
}
