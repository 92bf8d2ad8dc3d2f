// An op means what its body says, also after a pass has edited the body of a named op.
// RUN: reshape-opt %s --reshape-fuse --mlir-print-op-generic -o %t
// RUN: reshape-check %s %t
func.func @f(%x: tensor<4x6xf32>, %y: tensor<6x4xf32>) -> tensor<4x6xf32> {
  %e = tensor.empty() : tensor<4x6xf32>
  %t = linalg.transpose ins(%y : tensor<6x4xf32>) outs(%e : tensor<4x6xf32>) permutation = [1, 0]
  %r = "linalg.add"(%x, %t, %e) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%a: f32, %b: f32, %c: f32):
    %s = arith.subf %a, %b : f32
    linalg.yield %s : f32
  }) : (tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>) -> tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}
