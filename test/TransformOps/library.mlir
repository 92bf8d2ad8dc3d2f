// The sequences of the schedule library, as entry points in stock mlir-opt.

// DEFINE: %{run} = mlir-opt --load-dialect-plugin=%plugin %s \
// DEFINE:   --transform-preload-library=transform-library-paths=%library --transform-interpreter=entry-point
// RUN: %{run}=reshape_simplify | FileCheck %s --check-prefixes=CHECK,SIMPLIFY
// RUN: %{run}=reshape_lowest_rank | FileCheck %s --check-prefixes=CHECK,LOWEST

// CHECK: %[[FIRST:.+]] = linalg.transpose
// SIMPLIFY: linalg.exp ins(%[[FIRST]] : tensor<4x2x3xf32>)
// LOWEST: linalg.exp ins(%[[FIRST]] : tensor<4x6xf32>)
func.func @layer(%a: tensor<2x3x4xf32>) -> tensor<24xf32> {
  %x_init = tensor.empty() : tensor<4x2x3xf32>
  %x = linalg.transpose ins(%a : tensor<2x3x4xf32>) outs(%x_init : tensor<4x2x3xf32>) permutation = [2, 0, 1]
  %flat = tensor.collapse_shape %x [[0, 1, 2]] : tensor<4x2x3xf32> into tensor<24xf32>
  %r_init = tensor.empty() : tensor<24xf32>
  %r = linalg.exp ins(%flat : tensor<24xf32>) outs(%r_init : tensor<24xf32>) -> tensor<24xf32>
  return %r : tensor<24xf32>
}
