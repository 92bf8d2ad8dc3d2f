// A handle to a result must follow the value that replaces it, as after MLIR's own
// tiling.
// RUN: reshape-opt %s --transform-interpreter -o /dev/null 2>&1 | FileCheck %s
// CHECK: remark: tensor<17x8xf32>
func.func @f(%a: tensor<17x4xf32>, %b: tensor<4x8xf32>, %c: tensor<17x8xf32>) -> tensor<17x8xf32> {
  %m = linalg.matmul {t} ins(%a, %b : tensor<17x4xf32>, tensor<4x8xf32>) outs(%c : tensor<17x8xf32>) -> tensor<17x8xf32>
  return %m : tensor<17x8xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %t = transform.structured.match attributes {t} in %root : (!op) -> !op
    %v = transform.get_result %t[0] : (!op) -> !transform.any_value
    transform.reshape.split_remainders %t {m = 6} : (!op) -> !op
    %type = transform.get_type %v : (!transform.any_value) -> !transform.any_param
    transform.debug.emit_param_as_remark %type : !transform.any_param
    transform.yield
  }
}
