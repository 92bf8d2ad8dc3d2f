// Discardable attributes and locations stay on rewritten ops.

// RUN: reshape-opt %s --transform-interpreter --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   | FileCheck %s
// RUN: reshape-opt %s --reshape-propagate --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   | FileCheck %s

// CHECK: linalg.contract{{.*}}{user.id = 1 : i64}{{.*}}-> tensor<2x3x4xf32> loc("product")
// CHECK: linalg.softmax {user.id = 2 : i64}{{.*}}-> tensor<2x3x4xf32> loc("weights")
// CHECK: } {user.id = 3 : i64} : tensor<2x3x4xf32> to tensor<2x3x5xf32> loc("padded")
// CHECK: tensor.extract_slice{{.*}}{user.id = 4 : i64}{{.*}}to tensor<2x3x2xf32> loc("part")
// CHECK: math.exp{{.*}}{user.id = 5 : i64} : tensor<2x3x2xf32> loc("result")
func.func @chain(
    %a: tensor<3x2x4xf32>, %b: tensor<4x4xf32>, %init: tensor<6x4xf32>, %padding: f32) -> tensor<3x2x2xf32> {
  %x_init = tensor.empty() : tensor<2x3x4xf32>
  %x = linalg.transpose ins(%a : tensor<3x2x4xf32>) outs(%x_init : tensor<2x3x4xf32>) permutation = [1, 0, 2]
  %rows = tensor.collapse_shape %x [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %product = linalg.matmul {user.id = 1} ins(%rows, %b : tensor<6x4xf32>, tensor<4x4xf32>)
      outs(%init : tensor<6x4xf32>) -> tensor<6x4xf32> loc("product")
  %weights = linalg.softmax {user.id = 2} dimension(1) ins(%product : tensor<6x4xf32>)
      outs(%init : tensor<6x4xf32>) -> tensor<6x4xf32> loc("weights")
  %padded = tensor.pad %weights low[0, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %padding : f32
  } {user.id = 3} : tensor<6x4xf32> to tensor<6x5xf32> loc("padded")
  %part = tensor.extract_slice %padded[0, 3] [6, 2] [1, 1] {user.id = 4} : tensor<6x5xf32>
      to tensor<6x2xf32> loc("part")
  %result = math.exp %part {user.id = 5} : tensor<6x2xf32> loc("result")
  %view = tensor.expand_shape %result [[0, 1], [2]] output_shape [2, 3, 2]
      : tensor<6x2xf32> into tensor<2x3x2xf32>
  %r_init = tensor.empty() : tensor<3x2x2xf32>
  %r = linalg.transpose ins(%view : tensor<2x3x2xf32>) outs(%r_init : tensor<3x2x2xf32>) permutation = [1, 0, 2]
  return %r : tensor<3x2x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul", "linalg.softmax", "tensor.pad", "tensor.extract_slice", "math.exp"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %0:2 = transform.reshape.expand_dim %ops dim = 0 sizes = [2, 3]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
