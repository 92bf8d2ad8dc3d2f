// Turns a multi-head attention block into one loop over batch and heads.
!op = !transform.any_op
!param = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  transform.named_sequence private @reshape_simplify(!op {transform.readonly})
  transform.named_sequence private @reshape_lowest_rank(!op {transform.readonly})

  transform.named_sequence @batch_loops(%op: !op {transform.readonly}) -> !param {
    %loops = transform.match.structured %op : (!op) -> !param {
    ^bb0(%contraction: !op):
      transform.match.structured.body %contraction
          {contraction = ["arith.mulf", "arith.addf"]} : !op
      %batch, %m, %n, %k = transform.match.structured.classify_contraction_dims
          %contraction : (!op) -> (!param, !param, !param, !param)
      transform.match.structured.yield %batch : !param
    }
    transform.yield %loops : !param
  }

  // Fails unless an exp is at most three first operands above `%op`.
  transform.named_sequence @follows_softmax(%op: !op {transform.readonly}) {
    %first = transform.get_producer_of_operand %op[0] : (!op) -> !op
    %second = transform.get_producer_of_operand %first[0] : (!op) -> !op
    %third = transform.get_producer_of_operand %second[0] : (!op) -> !op
    %above = transform.merge_handles %first, %second, %third : !op
    %exps = transform.foreach %above : !op -> !op {
    ^bb0(%producer: !op):
      %exp = transform.structured.match ops{["math.exp"]} in %producer : (!op) -> !op
      transform.yield %exp : !op
    }
    %count = transform.num_associations %exps : (!op) -> !param
    %zero = transform.param.constant 0 : i64 -> !param
    transform.match.param.cmpi gt %count, %zero : !param
    transform.yield
  }

  // The batched contraction that weighs the values.
  transform.named_sequence @weighted_sum(%op: !op {transform.readonly}) -> !op {
    %batch = transform.include @batch_loops failures(propagate) (%op) : (!op) -> !param
    %count = transform.num_associations %batch : (!param) -> !param
    %zero = transform.param.constant 0 : i64 -> !param
    transform.match.param.cmpi gt %count, %zero : !param
    transform.include @follows_softmax failures(propagate) (%op) : (!op) -> ()
    transform.yield %op : !op
  }

  // The linalg op of whose result `%slice` takes a part.
  transform.named_sequence @sliced_producer(%slice: !op {transform.readonly}) -> !op {
    transform.match.operation_name %slice ["tensor.extract_slice"] : !op
    %producer = transform.get_producer_of_operand %slice[0] : (!op) -> !op
    // This fails for all others, and for those that MLIR would tile wrongly.
    %sizes = transform.reshape.tile_sizes %producer {parallel = 1} : (!op) -> !param
    %loop = transform.get_parent_op %slice {op_name = "scf.forall"} : (!op) -> !op
    %movable = transform.reshape.match_movable %producer to %loop : (!op, !op) -> !op
    transform.yield %movable : !op
  }

  transform.named_sequence @measured_op(%dim: !op {transform.readonly}) -> !op {
    transform.match.operation_name %dim ["tensor.dim"] : !op
    %producer = transform.get_producer_of_operand %dim[0] : (!op) -> !op
    transform.yield %producer : !op
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // Without reshapes, batch and heads are loops of every op. Unit dims go too:
    // MLIR cannot fuse a reduction that writes with a subscript 0.
    transform.include @reshape_simplify failures(propagate) (%root) : (!op) -> ()
    transform.include @reshape_lowest_rank failures(propagate) (%root) : (!op) -> ()
    %softmax = transform.structured.match ops{["linalg.softmax"]} in %root : (!op) -> !op
    transform.reshape.make_lowerable %softmax : (!op) -> ()

    // Fails unless there is exactly one attention block.
    %sums = transform.collect_matching @weighted_sum in %root : (!op) -> !op
    %sum = transform.split_handle %sums {pass_through_empty_handle = false} : (!op) -> !op
    %func = transform.get_parent_op %sum {isolated_from_above} : (!op) -> !op

    // A producer that shared the loop's init would write into the loop's result.
    // Fusing an op into its function gives each of its users a copy.
    %init = transform.get_producer_of_operand %sum[2] : (!op) -> !op
    %users = transform.get_consumers_of_result %init[0] : (!op) -> !op
    %movable = transform.reshape.match_movable %init to %users : (!op, !op) -> !op
    transform.structured.fuse_into_containing_op %movable into %func : (!op, !op) -> (!op, !op)

    %batch = transform.include @batch_loops failures(propagate) (%sum) : (!op) -> !param
    %ones = transform.foreach %batch : !param -> !param {
    ^bb0(%loop: !param):
      %one = transform.param.constant 1 : i64 -> !param
      transform.yield %one : !param
    }
    %tile, %loop = transform.structured.tile_using_forall %sum tile_sizes *(%ones)
        : (!op, !param) -> (!op, !op)

    // Each round fuses the producers of the slices that the loop reads. One
    // round for each op is enough.
    %ops = transform.structured.match interface{LinalgOp} in %func : (!op) -> !op
    transform.foreach %ops : !op {
    ^bb0(%round: !op):
      %found = transform.collect_matching @sliced_producer in %loop : (!op) -> !op
      %producers = transform.merge_handles deduplicate %found : !op
      transform.structured.fuse_into_containing_op %producers into %loop
          : (!op, !op) -> (!op, !op)
      // Temporaries shrink to one head, and equal slices are computed once.
      transform.apply_patterns to %loop {
        transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims
        transform.apply_patterns.tensor.fold_tensor_empty
      } : !op
      transform.apply_cse to %loop : !op
    }

    // The untiled ops go, once nothing asks for their sizes. Stock patterns would
    // also fold the other ops, and may turn a copy of a buffer into a view of it.
    transform.apply_dce to %func : !op
    %measured = transform.collect_matching @measured_op in %func : (!op) -> !op
    transform.reshape.fuse_elementwise %measured barriers %loop : (!op, !op) -> !op
    transform.yield
  }
}
