// RUN: reshape-opt %s --transform-interpreter --split-input-file --verify-diagnostics

func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note-re @below {{{{.*}}}}
  %0 = math.absf %x : tensor<4xf32>
  return %0 : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %t = transform.structured.match ops{["math.absf"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{the op has no such operand}}
    %r = transform.reshape.copy_operand %t[-2] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note-re @below {{{{.*}}}}
  %0 = math.absf %x : tensor<4xf32>
  return %0 : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %t = transform.structured.match ops{["math.absf"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{expected a linalg.generic on tensors}}
    %r = transform.reshape.copy_operand %t[0] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%x: tensor<8xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note-re @below {{{{.*}}}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (2 * i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<8xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %t = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{the op has no input #0 whose dims are plain loops}}
    %r = transform.reshape.copy_operand %t[0] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note-re @below {{{{.*}}}}
  %0 = math.absf %x : tensor<4xf32>
  return %0 : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %t = transform.structured.match ops{["math.absf"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{expected a structured op on tensors}}
    %r = transform.reshape.loop_reductions %t : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
