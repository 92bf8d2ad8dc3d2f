// An epilogue whose first operand is dynamic must be split rightly or not at all.
// RUN: reshape-opt %s --transform-interpreter -o %t
// RUN: reshape-check %s %t
// shapes: -, -, -, 17x8
func.func @f(%a: tensor<17x4xf32>, %b: tensor<4x8xf32>, %c: tensor<17x8xf32>, %bias: tensor<?x8xf32>) -> tensor<17x8xf32> {
  %m = linalg.matmul ins(%a, %b : tensor<17x4xf32>, tensor<4x8xf32>) outs(%c : tensor<17x8xf32>) -> tensor<17x8xf32>
  %e = tensor.empty() : tensor<17x8xf32>
  %r = linalg.add {t} ins(%bias, %m : tensor<?x8xf32>, tensor<17x8xf32>) outs(%e : tensor<17x8xf32>) -> tensor<17x8xf32>
  return %r : tensor<17x8xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %t = transform.structured.match attributes {t} in %root : (!op) -> !op
    transform.sequence %t : !op failures(suppress) {
    ^bb0(%each: !op):
      transform.reshape.split_remainders %each {m = 6} : (!op) -> !op
    }
    transform.yield
  }
}
