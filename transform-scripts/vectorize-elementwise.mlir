// Vectorizes elementwise code on tensors whose inner extent is small. The three
// channels of an image would fill 3 lanes; merged with its rows they fill all.
!op = !transform.any_op
!param = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  transform.named_sequence private @reshape_fuse(!op {transform.readonly})

  // An elementwise op with one loop, or with two, as a value for each channel needs.
  transform.named_sequence @elementwise(%op: !op {transform.readonly}) -> !op {
    transform.match.structured %op : !op {
    ^bb0(%linalg: !op):
      %rank = transform.match.structured.rank %linalg : (!op) -> !param
      %zero = transform.param.constant 0 : i64 -> !param
      %two = transform.param.constant 2 : i64 -> !param
      transform.match.param.cmpi gt %rank, %zero : !param
      transform.match.param.cmpi le %rank, %two : !param
      transform.match.structured.dim %linalg[all] {parallel} : !op
      transform.match.structured.input %linalg[all] {projected_permutation} : !op
      transform.match.structured.init %linalg[all] {permutation} : !op
      transform.match.structured.yield
    }
    %same = transform.reshape.match_vectorizable %op : (!op) -> !op
    transform.yield %same : !op
  }

  // Tiles one loop and moves its last, partial tile out. Suppressed failures:
  // there is no such loop, or no partial tile.
  transform.named_sequence @tile_inner(%op: !op {transform.consumed}) {
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [0, 16]
        : (!op) -> (!op, !transform.op<"scf.for">)
    transform.loop.peel %loop : (!transform.op<"scf.for">) -> (!op, !op)
    transform.yield
  }
  transform.named_sequence @tile_outer(%op: !op {transform.consumed}) {
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [16]
        : (!op) -> (!op, !transform.op<"scf.for">)
    transform.loop.peel %loop : (!transform.op<"scf.for">) -> (!op, !op)
    transform.yield
  }

  transform.named_sequence @vectorize_in(%cell: !op {transform.readonly}) {
    %ops = transform.collect_matching @elementwise in %cell : (!op) -> !op
    transform.foreach %ops : !op {
    ^bb0(%op: !op):
      transform.include @tile_outer failures(suppress) (%op) : (!op) -> ()
    }
    %rows = transform.collect_matching @elementwise in %cell : (!op) -> !op
    transform.foreach %rows : !op {
    ^bb0(%op: !op):
      transform.include @tile_inner failures(suppress) (%op) : (!op) -> ()
    }
    transform.apply_patterns to %cell {
      transform.apply_patterns.canonicalization
    } : !op

    // A partial tile of dynamic size stays scalar.
    %tiles = transform.collect_matching @elementwise in %cell : (!op) -> !op
    transform.foreach %tiles : !op {
    ^bb0(%tile: !op):
      transform.sequence %tile : !op failures(suppress) {
      ^bb0(%op: !op):
        transform.structured.vectorize %op : !op
      }
    }
    transform.apply_patterns to %cell {
      transform.apply_patterns.canonicalization
    } : !op
    transform.apply_cse to %cell : !op
    transform.yield
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.include @reshape_fuse failures(propagate) (%root) : (!op) -> ()

    // Canonicalization makes invalid IR of some ops on tensors, and turns some
    // copies of a buffer into views. A loop of one trip keeps it to one op.
    %ops = transform.collect_matching @elementwise in %root : (!op) -> !op
    transform.foreach %ops : !op {
    ^bb0(%op: !op):
      %whole, %cell = transform.structured.tile_using_forall %op num_threads [1] : (!op) -> (!op, !op)
      transform.include @vectorize_in failures(propagate) (%cell) : (!op) -> ()
      transform.loop.promote_if_one_iteration %cell : !op
    }

    %accesses = transform.structured.match ops{["ml_program.global_load", "ml_program.global_store"]} in %root
        : (!op) -> !op
    transform.reshape.make_lowerable %accesses : (!op) -> ()
    transform.yield
  }
}
