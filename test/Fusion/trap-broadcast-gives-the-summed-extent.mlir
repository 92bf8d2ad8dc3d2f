// Only the broadcasts give the extent of k, so at most one may go; and a
// transposed accumulator is no input.

// RUN: %rewrite %s %apply=absorb

// shapes: -, -, -, 5
func.func @main(%u: tensor<3xf32>, %v: tensor<3xf32>, %c: tensor<3x3xf32>, %k: index) -> tensor<3x3xf32> {
  %e = tensor.empty(%k) : tensor<3x?xf32>
  %f = tensor.empty(%k) : tensor<?x3xf32>
  %g = tensor.empty() : tensor<3x3xf32>
  %a = linalg.broadcast ins(%u : tensor<3xf32>) outs(%e : tensor<3x?xf32>) dimensions = [1]
  %b = linalg.broadcast ins(%v : tensor<3xf32>) outs(%f : tensor<?x3xf32>) dimensions = [0]
  %start = linalg.transpose ins(%c : tensor<3x3xf32>) outs(%g : tensor<3x3xf32>) permutation = [1, 0]
  %r = linalg.matmul ins(%a, %b : tensor<3x?xf32>, tensor<?x3xf32>) outs(%start : tensor<3x3xf32>) -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}
