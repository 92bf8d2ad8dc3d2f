// Stock passes can still lower a function with two dynamic dims after a graph op.

// DEFINE: %{lower} = --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops \
// DEFINE:   --expand-strided-metadata
// RUN: reshape-opt %s %{lower} | FileCheck %s
// RUN: reshape-opt %s --reshape-propagate %{lower} | FileCheck %s
// RUN: reshape-opt %s --reshape-coalesce %{lower} | FileCheck %s

// CHECK-NOT: memref.expand_shape
// CHECK: return
func.func @layer(
    %a: tensor<?x?x4xf32>, %weights: tensor<4x6xf32>, %bias: tensor<?x6xf32>)
    -> (tensor<?x2xf32>, tensor<?x?x4xf32>) {
  %c1 = arith.constant 1 : index
  %a_dim1 = tensor.dim %a, %c1 : tensor<?x?x4xf32>
  %c0 = arith.constant 0 : index
  %a_dim0 = tensor.dim %a, %c0 : tensor<?x?x4xf32>
  %x_init = tensor.empty(%a_dim1, %a_dim0) : tensor<?x?x4xf32>
  %x = linalg.transpose ins(%a : tensor<?x?x4xf32>) outs(%x_init : tensor<?x?x4xf32>) permutation = [1, 0, 2]
  %rows = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x?x4xf32> into tensor<?x4xf32>
  %rows_dim0 = tensor.dim %rows, %c0 : tensor<?x4xf32>
  %zero = arith.constant 0.0 : f32
  %product_init_empty = tensor.empty(%rows_dim0) : tensor<?x6xf32>
  %product_init = linalg.fill ins(%zero : f32) outs(%product_init_empty : tensor<?x6xf32>) -> tensor<?x6xf32>
  %product = linalg.matmul ins(%rows, %weights : tensor<?x4xf32>, tensor<4x6xf32>)
      outs(%product_init : tensor<?x6xf32>) -> tensor<?x6xf32>
  %biased_init = tensor.empty(%rows_dim0) : tensor<?x6xf32>
  %biased = linalg.add ins(%product, %bias : tensor<?x6xf32>, tensor<?x6xf32>)
      outs(%biased_init : tensor<?x6xf32>) -> tensor<?x6xf32>
  %tokens = tensor.dim %biased, %c0 : tensor<?x6xf32>
  %heads = tensor.expand_shape %biased [[0], [1, 2]] output_shape [%tokens, 2, 3]
      : tensor<?x6xf32> into tensor<?x2x3xf32>
  %r_init_empty = tensor.empty(%tokens) : tensor<?x2xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<?x2xf32>) -> tensor<?x2xf32>
  %r = linalg.reduce { arith.addf } ins(%heads : tensor<?x2x3xf32>)
      outs(%r_init : tensor<?x2xf32>) dimensions = [2]
  %other_init = tensor.empty(%a_dim0, %a_dim1) : tensor<?x?x4xf32>
  %other = linalg.exp ins(%a : tensor<?x?x4xf32>) outs(%other_init : tensor<?x?x4xf32>) -> tensor<?x?x4xf32>
  return %r, %other : tensor<?x2xf32>, tensor<?x?x4xf32>
}
