// RUN: reshape-opt %s --transform-interpreter -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=remark:

func.func private @source() -> tensor<6xf32>
func.func private @sink(tensor<2x3xf32>)

func.func @f(%x: tensor<6xf32>) -> tensor<2x3xf32> {
  %a = math.exp %x : tensor<6xf32>
  %b = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %c = math.exp %b : tensor<2x3xf32>

  %0 = call @source() : () -> tensor<6xf32>
  // CHECK: :[[@LINE+1]]:8: remark: 2 reshapes stay, such as this one: the func.call at {{.*}} cannot change
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  call @sink(%1) : (tensor<2x3xf32>) -> ()
  %2 = call @source() : () -> tensor<6xf32>
  %3 = tensor.expand_shape %2 [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  call @sink(%3) : (tensor<2x3xf32>) -> ()
  return %c : tensor<2x3xf32>
}
// CHECK: remark: 1 reshape goes

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.reshape.explain %root {summary} : (!transform.any_op) -> ()
    transform.yield
  }
}
