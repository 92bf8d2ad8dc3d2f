// Steps of the benchmark's pipelines that exist only as transform ops.
!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  // Folds the reshapes that a round of fusion leaves next to slices, empty
  // tensors and each other.
  transform.named_sequence @tidy(%root: !op {transform.readonly}) {
    %funcs = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %funcs {
      transform.apply_patterns.tensor.bubble_up_extract_slice
      transform.apply_patterns.tensor.reassociative_reshape_folding
      transform.apply_patterns.tensor.fold_tensor_empty
      transform.apply_patterns.canonicalization
    } : !op
    transform.yield
  }
}
