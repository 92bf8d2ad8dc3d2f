// cpu.mlir makes generics of quantized products anyway, so it must not first copy their weights once for each token, as ONNX exports spell it.
// RUN: reshape-run %s --script=%scripts/cpu.mlir -o %t
// RUN: reshape-check %s %t
// RUN: not grep 'tensor<16x64x192xi8>' %t
func.func @project(%x: tensor<16x1x64xi8>, %w: tensor<64x192xi8>) -> tensor<16x1x192xi32> {
  %zero = arith.constant 0 : i32
  %point = arith.constant 5 : i32
  %e0 = tensor.empty() : tensor<16x64x192xi8>
  %copies = linalg.broadcast ins(%w : tensor<64x192xi8>) outs(%e0 : tensor<16x64x192xi8>) dimensions = [0]
  %e1 = tensor.empty() : tensor<16x1x192xi32>
  %init = linalg.fill ins(%zero : i32) outs(%e1 : tensor<16x1x192xi32>) -> tensor<16x1x192xi32>
  %r = linalg.quantized_batch_matmul ins(%x, %copies, %point, %zero : tensor<16x1x64xi8>, tensor<16x64x192xi8>, i32, i32)
      outs(%init : tensor<16x1x192xi32>) -> tensor<16x1x192xi32>
  return %r : tensor<16x1x192xi32>
}
