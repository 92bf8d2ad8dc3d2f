// A named op with a scalar operand takes any rank.
// RUN: reshape-opt %s --reshape-coalesce=allow-generic -o %t
// RUN: reshape-check %s %t
func.func @f(%a: tensor<1x1x4xf32>, %s: f32) -> tensor<1x1x4xf32> {
  %o = tensor.empty() : tensor<1x1x4xf32>
  %m = linalg.mul ins(%a, %s : tensor<1x1x4xf32>, f32) outs(%o : tensor<1x1x4xf32>) -> tensor<1x1x4xf32>
  return %m : tensor<1x1x4xf32>
}
