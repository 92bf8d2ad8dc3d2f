// RUN: %unchanged %s

func.func @f(%a: tensor<8xi48>) -> tensor<8xi48> {
  // expected-note-re @below {{{{.*}}}}
  %r = linalg.add ins(%a, %a : tensor<8xi48>, tensor<8xi48>) outs(%a : tensor<8xi48>) -> tensor<8xi48>
  return %r : tensor<8xi48>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %t = transform.structured.match ops{["linalg.add"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{a vector of i48 is not laid out as a buffer is}}
    transform.reshape.match_vectorizable %t : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @below {{this is the target}}
func.func private @f()

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %t = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{expected an scf.for, but got 'func.func'}}
    transform.reshape.hoist_invariants %t : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

func.func @f(%x: memref<4x8xf32>, %y: memref<4x8xf32>) {
  // expected-note-re @below {{{{.*}}}}
  linalg.softmax dimension(1) ins(%x : memref<4x8xf32>) outs(%y : memref<4x8xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{cannot decompose 'linalg.softmax' on memrefs}}
    transform.reshape.make_lowerable %root : (!transform.any_op) -> ()
    transform.yield
  }
}
