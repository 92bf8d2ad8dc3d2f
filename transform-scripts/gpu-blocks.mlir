// Fuses loops, and makes a GPU launch of each, with one block for each tile.
!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence private @reshape_fuse(!op {transform.readonly})

  transform.named_sequence @__transform_main(%root: !op {transform.consumed}) {
    transform.include @reshape_fuse failures(propagate) (%root) : (!op) -> ()
    // The temporaries of a tile are to fit the shared memory of a block.
    %fused = transform.reshape.fuse_loops %root
        {tile_bytes = 32768, mapping = [#gpu.block<y>, #gpu.block<x>]} : (!op) -> !op
    transform.reshape.make_lowerable %root : (!op) -> ()

    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %kernels = transform.apply_registered_pass "convert-elementwise-to-linalg" to %functions : (!op) -> !op
    %buffers = transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %root
        {bufferize_function_boundaries = true, allow_return_allocs_from_loops = true} : (!op) -> !op

    // The stock op takes one loop at a time, with a static number of tiles.
    %loops = transform.structured.match ops{["scf.forall"]}
        attributes {mapping = [#gpu.block<y>, #gpu.block<x>]} in %buffers : (!op) -> !op
    transform.foreach %loops : !op {
    ^bb0(%loop: !op):
      %launch = transform.gpu.map_forall_to_blocks %loop generate_gpu_launch : (!op) -> !op
    }
    transform.yield
  }
}
