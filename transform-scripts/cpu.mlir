// Makes whole models fast on a CPU, with the same bits. Needs library.mlir.
// Only @cpu_back_end and @__transform_main are meant to be called.
//
// In MLIR 21 an include forwards what its callee yields even after a failure, so
// a sequence that may fail yields only the results of a `transform.sequence`.
!op = !transform.any_op
!value = !transform.any_value
!param = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  transform.named_sequence private @reshape_fuse(!op {transform.readonly})

  //===--------------------------------------------------------------------===//
  // Matchers. A product is a contraction, a convolution or a pooling, under any
  // name and with any body.
  //===--------------------------------------------------------------------===//

  // Fails unless one of `%sizes` is 2 or more.
  transform.named_sequence @cpu_exceeds_one(%sizes: !param {transform.readonly}) {
    %zero = transform.param.constant 0 : i64 -> !param
    %one = transform.param.constant 1 : i64 -> !param
    %two = transform.param.constant 2 : i64 -> !param
    %distinct = transform.merge_handles deduplicate %zero, %one, %sizes : !param
    %count = transform.num_associations %distinct : (!param) -> !param
    transform.match.param.cmpi gt %count, %two : !param
    transform.yield
  }

  // Fails if all `%sizes` are equal.
  transform.named_sequence @cpu_is_mixed(%sizes: !param {transform.readonly}) {
    %one = transform.param.constant 1 : i64 -> !param
    %distinct = transform.merge_handles deduplicate %sizes : !param
    %count = transform.num_associations %distinct : (!param) -> !param
    transform.match.param.cmpi gt %count, %one : !param
    transform.yield
  }

  // Fails unless all `%sizes` are below `%limit`.
  transform.named_sequence @cpu_all_below(%sizes: !param {transform.readonly}, %limit: !param {transform.readonly}) {
    transform.foreach %sizes : !param {
    ^bb0(%size: !param):
      transform.match.param.cmpi lt %size, %limit : !param
    }
    transform.yield
  }

  // Fails unless `%role` has 2 for the loop of the result's innermost dim, and 1
  // for the other parallel ones. So do an op with no sums, and one with one
  // element in its result.
  transform.named_sequence @cpu_is_innermost(%op: !op {transform.readonly}, %role: !param {transform.readonly}) {
    transform.match.structured %op : !op {
    ^bb0(%linalg: !op):
      %one = transform.param.constant 1 : i64 -> !param
      %inits = transform.match.structured.num_inits %linalg : (!op) -> !param
      transform.match.param.cmpi eq %inits, %one : !param
      transform.match.structured.init %linalg[0] {projected_permutation} : !op
      transform.match.structured.yield
    }
    %ones = transform.reshape.tile_sizes %op {parallel = 1} : (!op) -> !param
    transform.include @cpu_is_mixed failures(propagate) (%ones) : (!param) -> ()
    transform.include @cpu_exceeds_one failures(propagate) (%role) : (!param) -> ()
    %innermost = transform.reshape.tile_sizes %op {parallel = 2} : (!op) -> !param
    transform.match.param.cmpi eq %innermost, %role : !param
    transform.include @cpu_can_vectorize failures(propagate) (%op) : (!op) -> ()
    transform.yield
  }

  // Vectors run along the innermost dim of the result, whichever role that has.
  transform.named_sequence @cpu_wide_in_n(%op: !op {transform.readonly}) -> !op {
    %role = transform.reshape.tile_sizes %op {batch = 1, m = 1, n = 2} : (!op) -> !param
    transform.include @cpu_is_innermost failures(propagate) (%op, %role) : (!op, !param) -> ()
    transform.yield %op : !op
  }
  transform.named_sequence @cpu_several_rows(%op: !op {transform.readonly}) -> !op {
    %same = transform.include @cpu_wide_in_n failures(propagate) (%op) : (!op) -> !op
    %rows = transform.reshape.tile_sizes %op {m = 2} : (!op) -> !param
    transform.include @cpu_exceeds_one failures(propagate) (%rows) : (!param) -> ()
    transform.include @cpu_is_static failures(propagate) (%op) : (!op) -> ()
    transform.yield %op : !op
  }
  transform.named_sequence @cpu_wide_in_m(%op: !op {transform.readonly}) -> !op {
    %role = transform.reshape.tile_sizes %op {batch = 1, m = 2, n = 1} : (!op) -> !param
    transform.include @cpu_is_innermost failures(propagate) (%op, %role) : (!op, !param) -> ()
    transform.yield %op : !op
  }
  transform.named_sequence @cpu_wide_in_batch(%op: !op {transform.readonly}) -> !op {
    %role = transform.reshape.tile_sizes %op {batch = 2, m = 1, n = 1} : (!op) -> !param
    transform.include @cpu_is_innermost failures(propagate) (%op, %role) : (!op, !param) -> ()
    transform.yield %op : !op
  }

  // Fails unless `%op` has both sums and parallel loops, and can take vectors.
  transform.named_sequence @cpu_reduction(%op: !op {transform.readonly}) -> !op {
    %ones = transform.reshape.tile_sizes %op {parallel = 1} : (!op) -> !param
    transform.include @cpu_is_mixed failures(propagate) (%ones) : (!param) -> ()
    transform.include @cpu_can_vectorize failures(propagate) (%op) : (!op) -> ()
    transform.yield %op : !op
  }

  // A reduction of one input, which has no roles, to more than one element.
  transform.named_sequence @cpu_plain_reduction(%op: !op {transform.readonly}) -> !op {
    %same = transform.include @cpu_reduction failures(propagate) (%op) : (!op) -> !op
    transform.match.structured %op : !op {
    ^bb0(%linalg: !op):
      %one = transform.param.constant 1 : i64 -> !param
      %inputs = transform.match.structured.num_inputs %linalg : (!op) -> !param
      transform.match.param.cmpi eq %inputs, %one : !param
      transform.match.structured.init %linalg[all] {projected_permutation} : !op
      transform.match.structured.yield
    }
    %lanes = transform.reshape.tile_sizes %op {parallel = 2} : (!op) -> !param
    transform.include @cpu_exceeds_one failures(propagate) (%lanes) : (!param) -> ()
    transform.yield %op : !op
  }

  // A static reduction that has no whole vector in its result's innermost dim.
  transform.named_sequence @cpu_narrow(%op: !op {transform.readonly}) -> !op {
    %same = transform.include @cpu_reduction failures(propagate) (%op) : (!op) -> !op
    %lanes = transform.param.constant 8 : i64 -> !param
    %sizes = transform.reshape.tile_sizes %op {parallel = 8} : (!op) -> !param
    transform.include @cpu_all_below failures(propagate) (%sizes, %lanes) : (!param, !param) -> ()
    transform.include @cpu_is_static failures(propagate) (%op) : (!op) -> ()
    transform.yield %op : !op
  }

  transform.named_sequence @cpu_strided_window(%op: !op {transform.readonly}) -> !op {
    %same = transform.include @cpu_reduction failures(propagate) (%op) : (!op) -> !op
    %strides = transform.match.structured failures(propagate) %op : (!op) -> !param {
    ^bb0(%linalg: !op):
      %dims:8 = transform.match.structured.classify_convolution_dims %linalg
          : (!op) -> (!param, !param, !param, !param, !param, !param, !param, !param)
      transform.match.structured.yield %dims#6 : !param
    }
    transform.include @cpu_exceeds_one failures(propagate) (%strides) : (!param) -> ()
    transform.yield %op : !op
  }

  // A static elementwise op with rows of at most 32 elements. LLVM would unroll
  // them, and then find no loop to vectorize.
  transform.named_sequence @cpu_short_rows(%op: !op {transform.readonly}) -> !op {
    %init = transform.match.structured failures(propagate) %op : (!op) -> !op {
    ^bb0(%linalg: !op):
      transform.match.structured.dim %linalg[all] {parallel} : !op
      transform.match.structured.input %linalg[all] {projected_permutation} : !op
      transform.match.structured.init %linalg[all] {permutation} : !op
      %producer = transform.match.structured.init %linalg[0] : (!op) -> !op
      transform.match.structured.yield %producer : !op
    }
    // To update any other tensor tile by tile would take a copy of it.
    transform.match.operation_name %init ["tensor.empty", "tensor.extract_slice"] : !op
    %limit = transform.param.constant 33 : i64 -> !param
    %sizes = transform.reshape.tile_sizes %op {parallel = 33} : (!op) -> !param
    transform.include @cpu_all_below failures(propagate) (%sizes, %limit) : (!param, !param) -> ()
    transform.include @cpu_is_static failures(propagate) (%op) : (!op) -> ()
    transform.include @cpu_can_vectorize failures(propagate) (%op) : (!op) -> ()
    transform.include @cpu_gives_words failures(propagate) (%op) : (!op) -> ()
    transform.yield %op : !op
  }

  // A short row of elements below 32 bits would fill too little of a register.
  transform.named_sequence @cpu_gives_words(%op: !op {transform.readonly}) {
    %result = transform.get_result %op[0] : (!op) -> !value
    %bits = transform.match.structured.elemental_bitwidth %result : (!value) -> !param
    %word = transform.param.constant 32 : i64 -> !param
    transform.match.param.cmpi ge %bits, %word : !param
    transform.yield
  }

  // Fails if a parallel loop is dynamic: only that takes more of a larger size.
  transform.named_sequence @cpu_is_static(%op: !op {transform.readonly}) {
    %all = transform.reshape.tile_sizes %op {parallel = 0x10000000000} : (!op) -> !param
    %more = transform.reshape.tile_sizes %op {parallel = 0x20000000000} : (!op) -> !param
    transform.match.param.cmpi eq %all, %more : !param
    transform.yield
  }

  transform.named_sequence @cpu_can_vectorize(%op: !op {transform.readonly}) {
    %same = transform.reshape.match_vectorizable %op : (!op) -> !op
    transform.yield
  }

  // The elementwise op that alone reads `%product`, each element once.
  transform.named_sequence @cpu_epilogue(%product: !op {transform.readonly}) -> !op {
    %epilogue = transform.sequence %product : !op -> !op failures(propagate) {
    ^bb0(%op: !op):
      %user, %loops = transform.match.structured failures(propagate) %op : (!op) -> (!op, !param) {
      ^bb0(%linalg: !op):
        %only = transform.match.structured.result %linalg[0] {single} : (!op) -> !op
        %batch, %m, %n, %k = transform.match.structured.classify_contraction_dims %linalg
            : (!op) -> (!param, !param, !param, !param)
        %parallel = transform.merge_handles %batch, %m, %n : !param
        transform.match.structured.yield %only, %parallel : !op, !param
      }
      %rank = transform.num_associations %loops : (!param) -> !param
      %init = transform.match.structured failures(propagate) %user : (!op) -> !op {
      ^bb0(%linalg: !op):
        %own = transform.match.structured.rank %linalg : (!op) -> !param
        transform.match.param.cmpi eq %own, %rank : !param
        transform.match.structured.dim %linalg[all] {parallel} : !op
        transform.match.structured.input %linalg[all] {projected_permutation} : !op
        %one = transform.param.constant 1 : i64 -> !param
        %inits = transform.match.structured.num_inits %linalg : (!op) -> !param
        transform.match.param.cmpi eq %inits, %one : !param
        %producer = transform.match.structured.init %linalg[0] {permutation} : (!op) -> !op
        transform.match.structured.yield %producer : !op
      }
      transform.match.operation_name %init ["tensor.empty"] : !op
      // The product cannot follow it into a loop or a branch.
      %both = transform.merge_handles %op, %user : !op
      %parents = transform.get_parent_op %both {deduplicate} : (!op) -> !op
      %parent = transform.split_handle %parents : (!op) -> !op
      transform.yield %user : !op
    }
    transform.yield %epilogue : !op
  }

  transform.named_sequence @cpu_fill(%product: !op {transform.readonly}) -> !op {
    %init = transform.match.structured failures(propagate) %product : (!op) -> !op {
    ^bb0(%linalg: !op):
      %producer = transform.match.structured.init %linalg[0] : (!op) -> !op
      transform.match.operation_name %producer ["linalg.fill", "linalg.broadcast"] : !op
      transform.match.structured.yield %producer : !op
    }
    transform.yield %init : !op
  }

  //===--------------------------------------------------------------------===//
  // Steps
  //===--------------------------------------------------------------------===//

  // Fails if all sizes are zero, on which `tile_using_forall` crashes.
  transform.named_sequence @cpu_has_tiles(%sizes: !param {transform.readonly}) {
    %zero = transform.param.constant 0 : i64 -> !param
    %both = transform.merge_handles %zero, %sizes : !param
    transform.include @cpu_is_mixed failures(propagate) (%both) : (!param) -> ()
    transform.yield
  }

  // Temporaries shrink to a tile, and vectors go straight to their tensors. Stock
  // patterns also fold, which may crash, or turn a copy of a buffer into a view of
  // it. So they only see the loops that this script has made.
  transform.named_sequence @cpu_tidy(%loop: !op {transform.readonly}) {
    transform.apply_patterns to %loop {
      transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims
      transform.apply_patterns.tensor.fold_tensor_empty
      transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers
    } : !op
    transform.yield
  }

  // The op to tile, which is the epilogue if there is one, and the ops to fuse.
  transform.named_sequence @cpu_chain(%named: !op {transform.consumed}) -> (!op, !op) {
    %product = transform.structured.generalize %named : (!op) -> !op
    %fill = transform.include @cpu_fill failures(suppress) (%product) : (!op) -> !op
    %epilogue = transform.include @cpu_epilogue failures(suppress) (%product) : (!op) -> !op
    // An init of its own lets the loop's result be written where it is needed.
    transform.reshape.copy_operand %epilogue[-1] : (!op) -> !op
    %chain = transform.merge_handles %epilogue, %product : !op
    %root, %below = transform.split_handle %chain {fail_on_payload_too_small = false} : (!op) -> (!op, !op)
    %rest = transform.merge_handles %below, %fill : !op
    transform.yield %root, %rest : !op, !op
  }

  // Each step of the sums adds one product to every element of a tile, so the
  // sums keep their order. A tile of dynamic size is left to LLVM.
  transform.named_sequence @cpu_registers(%op: !op {transform.consumed}, %sizes: !param {transform.readonly}) {
    transform.include @cpu_has_tiles failures(propagate) (%sizes) : (!param) -> ()
    %tile, %loop = transform.structured.tile_using_forall %op tile_sizes *(%sizes) : (!op, !param) -> (!op, !op)
    %loops = transform.reshape.loop_reductions %tile : (!op) -> !op
    // If a dynamic size folds to 1, MLIR confuses it with the dropped dims.
    transform.include @cpu_is_static failures(propagate) (%tile) : (!op) -> ()
    %step, %slices = transform.reshape.drop_unit_dims %tile {via_slices} : (!op) -> (!op, !op)
    transform.include @cpu_can_vectorize failures(propagate) (%step) : (!op) -> ()
    transform.structured.vectorize %step : !op
    transform.include @cpu_tidy failures(propagate) (%loop) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence @cpu_vector_rows(%op: !op {transform.consumed}) {
    %sizes = transform.reshape.tile_sizes %op {parallel = 32, dividing} : (!op) -> !param
    transform.include @cpu_exceeds_one failures(propagate) (%sizes) : (!param) -> ()
    %tile, %loop = transform.structured.tile_using_forall %op tile_sizes *(%sizes) : (!op, !param) -> (!op, !op)
    %rows, %slices = transform.reshape.drop_unit_dims %tile {via_slices} : (!op) -> (!op, !op)
    transform.include @cpu_can_vectorize failures(propagate) (%rows) : (!op) -> ()
    transform.structured.vectorize %rows : !op
    transform.include @cpu_tidy failures(propagate) (%loop) : (!op) -> ()
    transform.yield
  }

  // Moves a matrix by shuffles of 16 by 16 elements, and not one at a time.
  transform.named_sequence @cpu_shuffle(%op: !op {transform.readonly}) {
    transform.include @cpu_can_vectorize failures(propagate) (%op) : (!op) -> ()
    transform.include @cpu_is_static failures(propagate) (%op) : (!op) -> ()
    %core, %slices = transform.reshape.drop_unit_dims %op {via_slices} : (!op) -> (!op, !op)
    %matrix = transform.structured.match attributes {permutation = array<i64: 1, 0>} in %core : (!op) -> !op
    %one = transform.param.constant 1 : i64 -> !param
    %side = transform.param.constant 16 : i64 -> !param
    %row = transform.merge_handles %one, %side : !param
    %square = transform.merge_handles %side, %side : !param
    %width = transform.reshape.tile_sizes %matrix {parallel = 16, dividing} : (!op) -> !param
    transform.match.param.cmpi eq %width, %row : !param
    %strip, %strips = transform.structured.tile_using_forall %matrix tile_sizes [0, 16] : (!op) -> (!op, !op)
    %sizes = transform.reshape.tile_sizes %strip {parallel = 256, dividing} : (!op) -> !param
    transform.match.param.cmpi eq %sizes, %square : !param
    %tile, %loop = transform.structured.tile_using_forall %strip tile_sizes [16, 0] : (!op) -> (!op, !op)
    transform.structured.vectorize %tile : !op
    transform.apply_patterns to %loop {
      transform.apply_patterns.vector.transfer_permutation_patterns
      transform.apply_patterns.vector.lower_transpose lowering_strategy = shuffle_16x16
    } : !op
    transform.include @cpu_tidy failures(propagate) (%strips) : (!op) -> ()
    transform.yield
  }

  // Leaves a matrix of the innermost dims of a panel's copy, if it transposes.
  transform.named_sequence @cpu_cut_copy(%copy_or_none: !op {transform.consumed}) {
    transform.foreach %copy_or_none : !op {
    ^bb0(%copy: !op):
      transform.match.operation_name %copy ["linalg.transpose"] : !op
      %sizes = transform.reshape.tile_sizes %copy {parallel = 512, dividing} : (!op) -> !param
      transform.structured.tile_using_forall %copy tile_sizes *(%sizes) : (!op, !param) -> (!op, !op)
    }
    transform.yield
  }

  // Panels of 16 columns, each copied once, and then 6 rows at a time.
  transform.named_sequence @cpu_along_n(%named: !op {transform.consumed}) {
    %root, %rest = transform.include @cpu_chain failures(propagate) (%named) : (!op) -> (!op, !op)
    %loop = transform.reshape.tile_and_fuse %root producers %rest {batch = 1, n = 16, dividing} : (!op, !op) -> !op
    transform.include @cpu_tidy failures(propagate) (%loop) : (!op) -> ()
    %panel = transform.collect_matching @cpu_reduction in %loop : (!op) -> !op
    transform.sequence %panel : !op failures(suppress) {
    ^bb0(%reader: !op):
      %copy = transform.reshape.copy_operand %reader[1] : (!op) -> !op
      transform.include @cpu_cut_copy failures(propagate) (%copy) : (!op) -> ()
    }
    %pieces = transform.reshape.split_remainders %panel {m = 6} : (!op) -> !op
    transform.foreach %pieces : !op {
    ^bb0(%piece: !op):
      %rows = transform.reshape.tile_sizes %piece {m = 6, n = 16, dividing} : (!op) -> !param
      transform.include @cpu_registers failures(propagate) (%piece, %rows) : (!op, !param) -> ()
    }
    transform.yield
  }

  // A panel that one row reads is only worth a copy that transposes it.
  transform.named_sequence @cpu_undo_copy(%copy: !op {transform.readonly}, %panel: !op {transform.readonly}) {
    transform.foreach %copy : !op {
    ^bb0(%each: !op):
      transform.match.operation_name %each ["linalg.copy"] : !op
    }
    %rows = transform.reshape.tile_sizes %panel {m = 2} : (!op) -> !param
    %two = transform.param.constant 2 : i64 -> !param
    transform.include @cpu_all_below failures(propagate) (%rows, %two) : (!param, !param) -> ()
    %both = transform.merge_handles %copy, %panel : !op
    transform.reshape.absorb %both : (!op) -> !op
    transform.yield
  }

  // One row at a time needs more columns to keep the adders busy.
  transform.named_sequence @cpu_along_row(%named: !op {transform.consumed}) {
    %root, %rest = transform.include @cpu_chain failures(propagate) (%named) : (!op) -> (!op, !op)
    %loop = transform.reshape.tile_and_fuse %root producers %rest {batch = 1, n = 32, dividing} : (!op, !op) -> !op
    transform.include @cpu_tidy failures(propagate) (%loop) : (!op) -> ()
    %panel = transform.collect_matching @cpu_reduction in %loop : (!op) -> !op
    transform.sequence %panel : !op failures(suppress) {
    ^bb0(%reader: !op):
      %copy = transform.reshape.copy_operand %reader[1] : (!op) -> !op
      transform.include @cpu_undo_copy failures(propagate) (%copy, %reader) : (!op, !op) -> ()
      transform.include @cpu_cut_copy failures(propagate) (%copy) : (!op) -> ()
    }
    %rows = transform.reshape.tile_sizes %panel {m = 1, n = 32, dividing} : (!op) -> !param
    transform.include @cpu_registers failures(propagate) (%panel, %rows) : (!op, !param) -> ()
    transform.yield
  }

  // The filters of a depthwise convolution share no input.
  transform.named_sequence @cpu_copy_for_columns(%panel: !op {transform.readonly}) {
    %columns = transform.reshape.tile_sizes %panel {n = 2} : (!op) -> !param
    transform.include @cpu_exceeds_one failures(propagate) (%columns) : (!param) -> ()
    %copy = transform.reshape.copy_operand %panel[0] : (!op) -> !op
    transform.include @cpu_cut_copy failures(propagate) (%copy) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence @cpu_along_m(%named: !op {transform.consumed}) {
    %root, %rest = transform.include @cpu_chain failures(propagate) (%named) : (!op) -> (!op, !op)
    %loop = transform.reshape.tile_and_fuse %root producers %rest {batch = 1, m = 16, dividing} : (!op, !op) -> !op
    transform.include @cpu_tidy failures(propagate) (%loop) : (!op) -> ()
    %panel = transform.collect_matching @cpu_reduction in %loop : (!op) -> !op
    transform.sequence %panel : !op failures(suppress) {
    ^bb0(%reader: !op):
      transform.include @cpu_copy_for_columns failures(propagate) (%reader) : (!op) -> ()
    }
    %pieces = transform.reshape.split_remainders %panel {n = 6} : (!op) -> !op
    transform.foreach %pieces : !op {
    ^bb0(%piece: !op):
      %rows = transform.reshape.tile_sizes %piece {m = 16, n = 6, dividing} : (!op) -> !param
      transform.include @cpu_registers failures(propagate) (%piece, %rows) : (!op, !param) -> ()
    }
    transform.yield
  }

  // No input is shared between the lanes, so a copy would not pay.
  transform.named_sequence @cpu_along_batch(%named: !op {transform.consumed}) {
    %op = transform.structured.generalize %named : (!op) -> !op
    %sizes = transform.reshape.tile_sizes %op {parallel = 32, dividing} : (!op) -> !param
    transform.include @cpu_registers failures(propagate) (%op, %sizes) : (!op, !param) -> ()
    transform.yield
  }

  // What a step cannot take stays as it is, so failures are suppressed.
  transform.named_sequence @cpu_back_end(%scope: !op {transform.readonly}) {
    %composites = transform.structured.match ops{["linalg.softmax", "linalg.pack", "linalg.unpack"]} in %scope
        : (!op) -> !op
    transform.reshape.make_lowerable %composites : (!op) -> ()
    %merged = transform.reshape.fuse_elementwise %scope : (!op) -> !op
    // A vector cannot be read with a stride, so such windows are unfolded.
    %strided = transform.collect_matching @cpu_strided_window in %scope : (!op) -> !op
    transform.sequence %strided : !op failures(suppress) {
    ^bb0(%ops: !op):
      %generics = transform.structured.generalize %ops : (!op) -> !op
      transform.reshape.copy_operand %generics[0] : (!op) -> !op
    }
    // Full vectors are worth the reshapes that merged loops need.
    %narrow = transform.collect_matching @cpu_narrow in %scope : (!op) -> !op
    transform.sequence %narrow : !op failures(suppress) {
    ^bb0(%ops: !op):
      transform.reshape.collapse_dims %ops : (!op) -> (!op, !op)
    }
    %reductions = transform.collect_matching @cpu_reduction in %scope : (!op) -> !op
    %pieces = transform.reshape.split_remainders %reductions {parallel = 16} : (!op) -> !op

    // Each step leaves no reduction, so the next one finds only what is left.
    %in_n = transform.collect_matching @cpu_several_rows in %scope : (!op) -> !op
    transform.foreach %in_n : !op {
    ^bb0(%op: !op):
      transform.sequence %op : !op failures(suppress) {
      ^bb0(%each: !op):
        transform.include @cpu_along_n failures(propagate) (%each) : (!op) -> ()
      }
    }
    %in_row = transform.collect_matching @cpu_wide_in_n in %scope : (!op) -> !op
    transform.foreach %in_row : !op {
    ^bb0(%op: !op):
      transform.sequence %op : !op failures(suppress) {
      ^bb0(%each: !op):
        transform.include @cpu_along_row failures(propagate) (%each) : (!op) -> ()
      }
    }
    %in_m = transform.collect_matching @cpu_wide_in_m in %scope : (!op) -> !op
    transform.foreach %in_m : !op {
    ^bb0(%op: !op):
      transform.sequence %op : !op failures(suppress) {
      ^bb0(%each: !op):
        transform.include @cpu_along_m failures(propagate) (%each) : (!op) -> ()
      }
    }
    %in_batch = transform.collect_matching @cpu_wide_in_batch in %scope : (!op) -> !op
    %plain = transform.collect_matching @cpu_plain_reduction in %scope : (!op) -> !op
    %in_lanes = transform.merge_handles %in_batch, %plain : !op
    transform.foreach %in_lanes : !op {
    ^bb0(%op: !op):
      transform.sequence %op : !op failures(suppress) {
      ^bb0(%each: !op):
        transform.include @cpu_along_batch failures(propagate) (%each) : (!op) -> ()
      }
    }
    %transposes = transform.structured.match ops{["linalg.transpose"]} in %scope : (!op) -> !op
    transform.foreach %transposes : !op {
    ^bb0(%op: !op):
      transform.sequence %op : !op failures(suppress) {
      ^bb0(%each: !op):
        transform.include @cpu_shuffle failures(propagate) (%each) : (!op) -> ()
      }
    }

    // The sums stay in registers.
    %funcs = transform.structured.match ops{["func.func"]} in %scope : (!op) -> !op
    transform.apply_cse to %funcs : !op
    %loops = transform.structured.match ops{["scf.for"]} in %scope : (!op) -> !op
    transform.reshape.hoist_invariants %loops : (!op) -> ()

    // After CSE, which would let two copies share one destination, and may move
    // the read of a global.
    transform.reshape.make_lowerable %scope : (!op) -> ()
    %inserts = transform.structured.match ops{["tensor.insert_slice"]} in %scope : (!op) -> !op
    transform.sequence %inserts : !op failures(suppress) {
    ^bb0(%ops: !op):
      transform.reshape.copy_operand %ops[0] : (!op) -> !op
    }
    %written = transform.reshape.fuse_elementwise %scope : (!op) -> !op

    %short = transform.collect_matching @cpu_short_rows in %scope : (!op) -> !op
    transform.foreach %short : !op {
    ^bb0(%op: !op):
      transform.sequence %op : !op failures(suppress) {
      ^bb0(%each: !op):
        transform.include @cpu_vector_rows failures(propagate) (%each) : (!op) -> ()
      }
    }
    transform.yield
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.include @reshape_fuse failures(propagate) (%root) : (!op) -> ()
    transform.include @cpu_back_end failures(propagate) (%root) : (!op) -> ()
    transform.yield
  }
}
