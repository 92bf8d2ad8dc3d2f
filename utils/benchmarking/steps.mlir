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

  // Gives each tile temporaries of its own size, and bufferizes.
  transform.named_sequence @bufferize(%root: !op {transform.consumed}) {
    %func = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %func {
      transform.apply_patterns.tensor.fold_tensor_empty
      transform.apply_patterns.canonicalization
    } {apply_cse} : !op
    transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %root
        {bufferize_function_boundaries = true, memcpy_op = "linalg.copy"} : (!op) -> !op
    transform.yield
  }

  // Tiling leaves as many unit loops as an op had loops. They go first, or the
  // vector code would be the worse the higher a version's rank.
  transform.named_sequence @vectorize(%root: !op {transform.readonly}) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    transform.reshape.drop_unit_dims %ops {via_slices, allow_generic} : (!op) -> (!op, !op)
    %func = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.structured.vectorize_children_and_apply_patterns %func
        {disable_multi_reduction_to_contract_patterns} : (!op) -> !op
    transform.yield
  }
}
