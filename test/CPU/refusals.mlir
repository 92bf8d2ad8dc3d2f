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

func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note @below {{this is the op}}
  %r = tosa.abs %x : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{cpu-lowering.txt cannot lower 'tosa.abs', because its dialect has no pass there}}
    transform.reshape.check_lowerable %root : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

// expected-note @below {{for this function}}
func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = math.exp %x : tensor<4xf32>
  return %r : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{LLVM knows no CPU 'zen'}}
    transform.reshape.vectorize_for_cpu %root {cpu = "zen"} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
