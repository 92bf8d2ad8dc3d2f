// Schedules to call with `transform.include`. Each takes a scope: modules,
// functions, scf ops or compute ops.
module attributes {transform.with_named_sequence} {
  // Leaves the fewest interior reshapes.
  transform.named_sequence @reshape_simplify(
      %scope: !transform.any_op {transform.readonly}) {
    %left = transform.reshape.propagate %scope
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }

  // Leaves the fewest loops that cost no interior reshape.
  transform.named_sequence @reshape_lowest_rank(
      %scope: !transform.any_op {transform.readonly}) {
    %left = transform.reshape.coalesce %scope
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }

  // Leaves the fewest bytes, and computes nothing twice. Merged ops are free of
  // the limits of named ones, so `coalesce` opens a second round.
  transform.named_sequence @reshape_fuse(
      %scope: !transform.any_op {transform.readonly}) {
    %0 = transform.reshape.propagate %scope
        : (!transform.any_op) -> !transform.any_op
    %1 = transform.reshape.absorb %scope
        : (!transform.any_op) -> !transform.any_op
    %2 = transform.reshape.fuse_elementwise %scope
        : (!transform.any_op) -> !transform.any_op
    %3 = transform.reshape.coalesce %scope
        : (!transform.any_op) -> !transform.any_op
    %4 = transform.reshape.absorb %scope
        : (!transform.any_op) -> !transform.any_op
    %5 = transform.reshape.fuse_elementwise %scope
        : (!transform.any_op) -> !transform.any_op
    %6 = transform.reshape.specialize %scope
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }

  // Then puts the ops that can share a tile into one loop.
  transform.named_sequence @reshape_fuse_loops(
      %scope: !transform.any_op {transform.readonly}) {
    transform.include @reshape_fuse failures(propagate) (%scope)
        : (!transform.any_op) -> ()
    %loops = transform.reshape.fuse_loops %scope
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }

  // Makes each contraction a matmul or a batch_matmul where its loops allow, at
  // the price of reshapes: for libraries, microkernels and packing.
  transform.named_sequence @reshape_to_matmuls(
      %scope: !transform.any_op {transform.readonly}) {
    %changed = transform.reshape.to_matmuls %scope
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }

  // The steps of the CPU schedule. First `@reshape_fuse`, with no regard for names.
  transform.named_sequence @reshape_cpu_shapes(
      %scope: !transform.any_op {transform.readonly}) {
    %composites = transform.structured.match
        ops{["linalg.softmax", "linalg.pack", "linalg.unpack"]} in %scope
        : (!transform.any_op) -> !transform.any_op
    transform.reshape.make_lowerable %composites : (!transform.any_op) -> ()
    %0 = transform.reshape.propagate %scope
        : (!transform.any_op) -> !transform.any_op
    %1 = transform.reshape.absorb %scope {allow_generic}
        : (!transform.any_op) -> !transform.any_op
    transform.include @reshape_fuse failures(propagate) (%scope)
        : (!transform.any_op) -> ()
    transform.yield
  }

  // Then loops over tiles, in which producers write straight into a pad or concat.
  transform.named_sequence @reshape_cpu_tiles(
      %scope: !transform.any_op {transform.readonly}) {
    transform.reshape.make_lowerable %scope : (!transform.any_op) -> ()
    %merged = transform.reshape.fuse_elementwise %scope
        : (!transform.any_op) -> !transform.any_op
    %loops = transform.reshape.fuse_loops %scope {tile_bytes = 294912}
        : (!transform.any_op) -> !transform.any_op
    transform.reshape.make_lowerable %loops : (!transform.any_op) -> ()
    %inserts = transform.structured.match ops{["tensor.insert_slice"]} in %scope
        : (!transform.any_op) -> !transform.any_op
    // One with an encoding stays as it is.
    transform.sequence %inserts : !transform.any_op failures(suppress) {
    ^bb0(%ops: !transform.any_op):
      %copies = transform.reshape.copy_operand %ops[0]
          : (!transform.any_op) -> !transform.any_op
    }
    %written = transform.reshape.fuse_elementwise %scope
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }

  // Makes a model fast on a CPU, with the same bits, for cpu-lowering.txt.
  transform.named_sequence @reshape_cpu(
      %scope: !transform.any_op {transform.readonly}) {
    transform.include @reshape_cpu_shapes failures(propagate) (%scope)
        : (!transform.any_op) -> ()
    transform.include @reshape_cpu_tiles failures(propagate) (%scope)
        : (!transform.any_op) -> ()
    %scalar = transform.reshape.vectorize_for_cpu %scope
        : (!transform.any_op) -> !transform.any_op
    transform.reshape.check_lowerable %scope : (!transform.any_op) -> ()
    transform.yield
  }

  // The same with fused multiply-adds, sums in any order, and approximations.
  transform.named_sequence @reshape_cpu_fast(
      %scope: !transform.any_op {transform.readonly}) {
    transform.include @reshape_cpu_shapes failures(propagate) (%scope)
        : (!transform.any_op) -> ()
    transform.include @reshape_cpu_tiles failures(propagate) (%scope)
        : (!transform.any_op) -> ()
    %scalar = transform.reshape.vectorize_for_cpu %scope {fast}
        : (!transform.any_op) -> !transform.any_op
    transform.reshape.check_lowerable %scope : (!transform.any_op) -> ()
    transform.yield
  }
}
