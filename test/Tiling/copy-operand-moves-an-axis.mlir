// A tensor whose element type names an axis is left alone.
// RUN: reshape-opt %s --transform-interpreter | FileCheck %s
// CHECK-NOT: linalg.transpose
!q = !quant.uniform<i8:f32:1, {1.0, 2.0, 3.0}>
func.func @f(%a: tensor<2x3x!q>, %c: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n) -> (n, m)>, affine_map<(m, n) -> (m, n)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x3x!q>) outs(%c : tensor<3x2xf32>) attrs = {t} {
  ^bb0(%x: !q, %o: f32):
    %v = builtin.unrealized_conversion_cast %x : !q to f32
    linalg.yield %v : f32
  } -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %t = transform.structured.match attributes {t} in %root : (!op) -> !op
    transform.sequence %t : !op failures(suppress) {
    ^bb0(%each: !op):
      transform.reshape.copy_operand %each[0] : (!op) -> !op
    }
    transform.yield
  }
}
