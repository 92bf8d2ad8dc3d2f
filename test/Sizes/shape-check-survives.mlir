// What an op demands of its sizes is not known above the assert that guards it.
// RUN: reshape-opt %s --reshape-propagate --canonicalize | FileCheck %s
// CHECK-COUNT-2: cf.assert
func.func @g(%a: tensor<?x6xf32>, %b: tensor<?x2x3xf32>) -> tensor<?x2x3xf32> {
  %c0 = arith.constant 0 : index
  %j0 = tensor.dim %b, %c0 : tensor<?x2x3xf32>
  %n = tensor.dim %a, %c0 : tensor<?x6xf32>
  %i = tensor.empty(%n) : tensor<?x6xf32>
  %x = linalg.exp ins(%a : tensor<?x6xf32>) outs(%i : tensor<?x6xf32>) -> tensor<?x6xf32>
  %e = tensor.expand_shape %x [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
  %d = tensor.dim %e, %c0 : tensor<?x2x3xf32>
  %ok = arith.cmpi eq, %d, %j0 : index
  cf.assert %ok, "mismatched size for broadcast"
  %j = tensor.empty(%d) : tensor<?x2x3xf32>
  %r = linalg.add ins(%e, %b : tensor<?x2x3xf32>, tensor<?x2x3xf32>) outs(%j : tensor<?x2x3xf32>) -> tensor<?x2x3xf32>
  return %r : tensor<?x2x3xf32>
}
func.func @h(%a: tensor<?x6xf32>, %b: tensor<4x2x3xf32>) -> tensor<4x2x3xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %a, %c0 : tensor<?x6xf32>
  %i = tensor.empty(%n) : tensor<?x6xf32>
  %x = linalg.exp ins(%a : tensor<?x6xf32>) outs(%i : tensor<?x6xf32>) -> tensor<?x6xf32>
  %d = tensor.dim %x, %c0 : tensor<?x6xf32>
  %ok = arith.cmpi eq, %d, %c4 : index
  cf.assert %ok, "batch must be 4"
  %s = tensor.cast %x : tensor<?x6xf32> to tensor<4x6xf32>
  %e = tensor.expand_shape %s [[0], [1, 2]] output_shape [4, 2, 3] : tensor<4x6xf32> into tensor<4x2x3xf32>
  %j = tensor.empty() : tensor<4x2x3xf32>
  %r = linalg.add ins(%e, %b : tensor<4x2x3xf32>, tensor<4x2x3xf32>) outs(%j : tensor<4x2x3xf32>) -> tensor<4x2x3xf32>
  return %r : tensor<4x2x3xf32>
}
