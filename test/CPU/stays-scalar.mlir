// RUN: reshape-opt %s --transform-interpreter --verify-diagnostics | FileCheck %s

module attributes {transform.with_named_sequence, reshape.cpu = "neoverse-v2"} {
  // CHECK: linalg.div {scalar}
  // CHECK: linalg.add {scalar}
  // CHECK: math.exp %{{.*}} {barrier} : tensor<8xf32>
  // CHECK: math.sin %{{.*}} : vector<4xf32>
  func.func @f(%a: tensor<8xi32>, %b: tensor<8xi48>, %c: tensor<8xf32>) -> (tensor<8xi32>, tensor<8xi48>, tensor<8xf32>) {
    // expected-remark @below {{stays scalar: it divides integers, which may trap in an unused lane}}
    %0 = linalg.div ins(%a, %a : tensor<8xi32>, tensor<8xi32>) outs(%a : tensor<8xi32>) -> tensor<8xi32>
    // expected-remark @below {{stays scalar: a vector of i48 is not laid out as a buffer is}}
    %1 = linalg.add ins(%b, %b : tensor<8xi48>, tensor<8xi48>) outs(%b : tensor<8xi48>) -> tensor<8xi48>
    %2 = math.exp %c {barrier} : tensor<8xf32>
    %3 = math.sin %2 : tensor<8xf32>
    return %0, %1, %3 : tensor<8xi32>, tensor<8xi48>, tensor<8xf32>
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %barriers = transform.structured.match attributes {barrier} in %root : (!transform.any_op) -> !transform.any_op
    %scalar = transform.reshape.vectorize_for_cpu %root barriers %barriers {explain}
        : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.annotate %scalar "scalar" : !transform.any_op
    transform.yield
  }
}
