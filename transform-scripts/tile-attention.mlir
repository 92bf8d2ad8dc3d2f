// Turns each multi-head attention block into one loop over batch and heads.
!op = !transform.any_op
!param = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  transform.named_sequence private @reshape_simplify(!op {transform.readonly})
  transform.named_sequence private @reshape_lowest_rank(!op {transform.readonly})

  // MLIR 21 crashes if a sequence with results fails in an `include`.
  transform.named_sequence @is_contraction(%op: !op {transform.readonly}) {
    transform.match.structured %op : !op {
    ^bb0(%contraction: !op):
      transform.match.structured.body %contraction {contraction = ["arith.mulf", "arith.addf"]} : !op
      %dims:4 = transform.match.structured.classify_contraction_dims %contraction
          : (!op) -> (!param, !param, !param, !param)
      transform.match.structured.yield
    }
    transform.yield
  }

  transform.named_sequence @count_batch_loops(%op: !op {transform.readonly}) -> !param {
    %loops = transform.match.structured %op : (!op) -> !param {
    ^bb0(%contraction: !op):
      %batch, %m, %n, %k = transform.match.structured.classify_contraction_dims %contraction
          : (!op) -> (!param, !param, !param, !param)
      transform.match.structured.yield %batch : !param
    }
    %count = transform.num_associations %loops : (!param) -> !param
    transform.yield %count : !param
  }

  // `%ops`, and the producers of their first two operands.
  transform.named_sequence @and_above(%ops: !op {transform.readonly}) -> !op {
    %above:2 = transform.foreach %ops : !op -> !op, !op {
    ^bb0(%op: !op):
      %pair:2 = transform.sequence %op : !op -> !op, !op failures(suppress) {
      ^bb0(%each: !op):
        %first = transform.get_producer_of_operand %each[0] : (!op) -> !op
        %second = transform.get_producer_of_operand %each[1] : (!op) -> !op
        transform.yield %first, %second : !op, !op
      }
      transform.yield %pair#0, %pair#1 : !op, !op
    }
    %all = transform.merge_handles deduplicate %ops, %above#0, %above#1 : !op
    transform.yield %all : !op
  }

  transform.named_sequence @has_exp(%ops: !op {transform.readonly}) {
    %zero = transform.param.constant 0 : i64 -> !param
    %exps = transform.foreach %ops : !op -> !op {
    ^bb0(%near: !op):
      %exp = transform.structured.match ops{["math.exp"]} in %near : (!op) -> !op
      transform.yield %exp : !op
    }
    %count = transform.num_associations %exps : (!op) -> !param
    transform.match.param.cmpi gt %count, %zero : !param
    transform.yield
  }

  // A batched contraction with an exp at most four ops above it.
  transform.named_sequence @weighted_sum(%op: !op {transform.readonly}) -> !op {
    %zero = transform.param.constant 0 : i64 -> !param
    transform.include @is_contraction failures(propagate) (%op) : (!op) -> ()
    %batch = transform.include @count_batch_loops failures(propagate) (%op) : (!op) -> !param
    transform.match.param.cmpi gt %batch, %zero : !param
    %1 = transform.include @and_above failures(propagate) (%op) : (!op) -> !op
    %2 = transform.include @and_above failures(propagate) (%1) : (!op) -> !op
    %3 = transform.include @and_above failures(propagate) (%2) : (!op) -> !op
    %4 = transform.include @and_above failures(propagate) (%3) : (!op) -> !op
    transform.include @has_exp failures(propagate) (%4) : (!op) -> ()
    transform.yield %op : !op
  }

  // Some exporters write attention as loops over batch and heads themselves.
  transform.named_sequence @exp_in_loops(%op: !op {transform.readonly}) -> !op {
    transform.match.operation_name %op ["math.exp"] : !op
    %loop = transform.get_parent_op %op {op_name = "affine.for", nth_parent = 2} : (!op) -> !op
    transform.yield %op : !op
  }

  transform.named_sequence @projection(%op: !op {transform.readonly}) -> !op {
    %zero = transform.param.constant 0 : i64 -> !param
    transform.include @is_contraction failures(propagate) (%op) : (!op) -> ()
    %batch = transform.include @count_batch_loops failures(propagate) (%op) : (!op) -> !param
    transform.match.param.cmpi eq %batch, %zero : !param
    transform.yield %op : !op
  }

  transform.named_sequence @feeds_no_projection(%op: !op {transform.readonly}) {
    %zero = transform.param.constant 0 : i64 -> !param
    %results = transform.get_result %op[all] : (!op) -> !transform.any_value
    %num_results = transform.num_associations %results : (!transform.any_value) -> !param
    transform.match.param.cmpi gt %num_results, %zero : !param
    %readers = transform.get_consumers_of_result %op[0] : (!op) -> !op
    %projections = transform.foreach %readers : !op -> !op {
    ^bb0(%reader: !op):
      %projection = transform.collect_matching @projection in %reader : (!op) -> !op
      transform.yield %projection : !op
    }
    %count = transform.num_associations %projections : (!op) -> !param
    transform.match.param.cmpi eq %count, %zero : !param
    transform.yield
  }

  // A block begins below what its projections read, which all heads share.
  transform.named_sequence @inside_block(%op: !op {transform.readonly}) -> !op {
    transform.include @feeds_no_projection failures(propagate) (%op) : (!op) -> ()
    transform.yield %op : !op
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // Without reshapes, batch and heads are loops of every op.
    transform.include @reshape_simplify failures(propagate) (%root) : (!op) -> ()
    transform.include @reshape_lowest_rank failures(propagate) (%root) : (!op) -> ()
    %softmax = transform.structured.match ops{["linalg.softmax"]} in %root : (!op) -> !op
    transform.reshape.make_lowerable %softmax : (!op) -> ()
    %absorbed = transform.reshape.absorb %root : (!op) -> !op

    %sums = transform.collect_matching @weighted_sum in %root : (!op) -> !op
    %looped = transform.collect_matching @exp_in_loops in %root : (!op) -> !op
    %blocks = transform.merge_handles %sums, %looped : !op
    %first = transform.split_handle %blocks // Fails here if there is no attention block.
        {pass_through_empty_handle = false, overflow_result = 0} : (!op) -> !op
    %inner = transform.collect_matching @inside_block in %root : (!op) -> !op
    %fills = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %producers = transform.merge_handles %inner, %fills : !op
    %loops = transform.reshape.tile_and_fuse %sums producers %producers {batch = 1} : (!op, !op) -> !op
    transform.yield
  }
}
