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
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<8xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %t = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{input #0 depends on no loop}}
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

// -----

func.func @f(%x: tensor<7xf32>) -> tensor<7xf32> {
  // expected-note-re @below {{{{.*}}}}
  %0 = linalg.abs ins(%x : tensor<7xf32>) outs(%x : tensor<7xf32>) -> tensor<7xf32>
  return %0 : tensor<7xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %t = transform.structured.match ops{["linalg.abs"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{only a contraction or a convolution has the roles}}
    %r = transform.reshape.split_remainders %t {m = 6} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%x: tensor<4xf32>, %diagonal: tensor<4x4xf32>, %sum: tensor<f32>, %cell: memref<f32>)
    -> (tensor<4x4xf32>, tensor<f32>, tensor<4xf32>) {
  // expected-note-re @below {{{{.*}}}}
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%diagonal : tensor<4x4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4x4xf32>
  // expected-note-re @below {{{{.*}}}}
  %1 = linalg.reduce { arith.addf } ins(%x : tensor<4xf32>) outs(%sum : tensor<f32>) dimensions = [0]
  // expected-note-re @below {{{{.*}}}}
  %2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%x : tensor<4xf32>) {
  ^bb0(%out: f32):
    memref.store %out, %cell[] : memref<f32>
    linalg.yield %out : f32
  } -> tensor<4xf32>
  return %0, %1, %2 : tensor<4x4xf32>, tensor<f32>, tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %t = transform.structured.match interface{LinalgOp} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{expected one result, whose subscripts are distinct loops}}
    // expected-error @below {{the op has no loop that these sizes tile}}
    // expected-error @below {{the op has side effects}}
    %r = transform.reshape.tile_and_fuse %t {parallel = 2} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
