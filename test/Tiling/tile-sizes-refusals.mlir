// RUN: %unchanged %s

func.func @no_roles(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note @below {{in this op}}
  %r = linalg.exp ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{only a contraction or a convolution has the roles batch, m and n; use 'parallel'}}
    %sizes = transform.reshape.tile_sizes %ops {m = 2} : (!transform.any_op) -> !transform.param<i64>
    transform.yield
  }
}

// -----

func.func @two_targets(%x: tensor<4xf32>) -> tensor<4xf32> {
  %a = linalg.exp ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  // expected-note @below {{this is the second}}
  %b = linalg.exp ins(%a : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %b : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{expected one target}}
    %sizes = transform.reshape.tile_sizes %ops {parallel = 2} : (!transform.any_op) -> !transform.param<i64>
    transform.yield
  }
}
