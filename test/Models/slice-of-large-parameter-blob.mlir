// A slice of a 7B-parameter blob is an ordinary slice: explain must not blame "zero,
// negative or too large" sizes, and 4096 divides everything here.
// RUN: reshape-run %s --explain -o /dev/null 2>&1 | FileCheck %s
// CHECK-NOT: too large
// CHECK: interior reshapes: 1 before, 0 after
func.func @weight(%blob: tensor<8192000000xf16>, %x: tensor<8x4096xf16>, %acc: tensor<8x4096xf16>) -> (tensor<8x4096xf16>, tensor<16777216xf16>) {
  %flat = tensor.extract_slice %blob[4096000000] [16777216] [1] : tensor<8192000000xf16> to tensor<16777216xf16>
  %w = tensor.expand_shape %flat [[0, 1]] output_shape [4096, 4096] : tensor<16777216xf16> into tensor<4096x4096xf16>
  %y = linalg.matmul ins(%x, %w : tensor<8x4096xf16>, tensor<4096x4096xf16>) outs(%acc : tensor<8x4096xf16>) -> tensor<8x4096xf16>
  return %y, %flat : tensor<8x4096xf16>, tensor<16777216xf16>
}
