// Both branches merge what the user splits again, so the scf.if can yield the
// split shape.

// RUN: %rewrite %s --reshape-propagate > %t
// RUN: %idempotent %s --reshape-propagate
// RUN: %interior 0 %t

func.func @main(%a: tensor<4x3xf32>, %b: tensor<4xf32>, %pick: i1) -> tensor<4x3xf32> {
  %i0 = tensor.empty() : tensor<3x4xf32>
  %f = scf.if %pick -> tensor<12xf32> {
    %t = linalg.transpose ins(%a : tensor<4x3xf32>) outs(%i0 : tensor<3x4xf32>) permutation = [1, 0]
    %c = tensor.collapse_shape %t [[0, 1]] : tensor<3x4xf32> into tensor<12xf32>
    scf.yield %c : tensor<12xf32>
  } else {
    %t = linalg.broadcast ins(%b : tensor<4xf32>) outs(%i0 : tensor<3x4xf32>) dimensions = [0]
    %c = tensor.collapse_shape %t [[0, 1]] : tensor<3x4xf32> into tensor<12xf32>
    scf.yield %c : tensor<12xf32>
  }
  %e = tensor.expand_shape %f [[0, 1]] output_shape [3, 4] : tensor<12xf32> into tensor<3x4xf32>
  %i1 = tensor.empty() : tensor<4x3xf32>
  %r = linalg.transpose ins(%e : tensor<3x4xf32>) outs(%i1 : tensor<4x3xf32>) permutation = [1, 0]
  return %r : tensor<4x3xf32>
}
