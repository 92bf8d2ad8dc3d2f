// The passes, on modules and on functions, in reshape-opt and in stock mlir-opt.

// DEFINE: %{stock} = mlir-opt --load-dialect-plugin=%plugin --load-pass-plugin=%plugin %s

// RUN: %rewrite %s --reshape-propagate | FileCheck %s --check-prefixes=CHECK,PROPAGATE,NAMED
// RUN: %rewrite %s --reshape-coalesce | FileCheck %s --check-prefixes=CHECK,COALESCE,NAMED
// RUN: %rewrite %s --reshape-propagate=allow-generic | FileCheck %s --check-prefixes=CHECK,PROPAGATE,GENERIC
// RUN: %rewrite %s --reshape-coalesce=allow-generic | FileCheck %s --check-prefixes=CHECK,COALESCE,GENERIC

// RUN: %{stock} --pass-pipeline='builtin.module(func.func(reshape-propagate))' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,PROPAGATE,NAMED
// RUN: %{stock} --pass-pipeline='builtin.module(reshape-coalesce{allow-generic})' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,COALESCE,GENERIC

// Threads change nothing.
// RUN: reshape-opt %s --reshape-coalesce -o %t
// RUN: reshape-opt %s --reshape-coalesce --mlir-disable-threading | diff %t -

// CHECK-LABEL: func @layer(
// CHECK: %[[FIRST:.+]] = linalg.transpose
// PROPAGATE: linalg.exp ins(%[[FIRST]] : tensor<4x2x3xf32>)
// COALESCE: linalg.exp ins(%[[FIRST]] : tensor<4x6xf32>)
func.func @layer(%a: tensor<2x3x4xf32>) -> tensor<24xf32> {
  %x_init = tensor.empty() : tensor<4x2x3xf32>
  %x = linalg.transpose ins(%a : tensor<2x3x4xf32>) outs(%x_init : tensor<4x2x3xf32>) permutation = [2, 0, 1]
  %flat = tensor.collapse_shape %x [[0, 1, 2]] : tensor<4x2x3xf32> into tensor<24xf32>
  %r_init = tensor.empty() : tensor<24xf32>
  %r = linalg.exp ins(%flat : tensor<24xf32>) outs(%r_init : tensor<24xf32>) -> tensor<24xf32>
  return %r : tensor<24xf32>
}

// CHECK-LABEL: func @convolution(
// CHECK: %[[FIRST:.+]] = linalg.transpose
// NAMED: tensor.collapse_shape %[[FIRST]]
// NAMED: linalg.conv_1d_nwc_wcf
// GENERIC: linalg.generic{{.*}}ins(%[[FIRST]],
func.func @convolution(%a: tensor<3x2x5x2xf32>, %filter: tensor<3x2x4xf32>) -> tensor<6x3x4xf32> {
  %x_init = tensor.empty() : tensor<2x3x5x2xf32>
  %x = linalg.transpose ins(%a : tensor<3x2x5x2xf32>)
      outs(%x_init : tensor<2x3x5x2xf32>) permutation = [1, 0, 2, 3]
  %images = tensor.collapse_shape %x [[0, 1], [2], [3]] : tensor<2x3x5x2xf32> into tensor<6x5x2xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<6x3x4xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<6x3x4xf32>) -> tensor<6x3x4xf32>
  %r = linalg.conv_1d_nwc_wcf ins(%images, %filter : tensor<6x5x2xf32>, tensor<3x2x4xf32>)
      outs(%r_init : tensor<6x3x4xf32>) -> tensor<6x3x4xf32>
  return %r : tensor<6x3x4xf32>
}

// CHECK-LABEL: func private @declaration(
func.func private @declaration(tensor<2x3xf32>)
