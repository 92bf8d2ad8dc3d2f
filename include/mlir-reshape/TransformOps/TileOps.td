//===- TileOps.td - Ops on tiles of any rank ---------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A part of ReshapeTransformOps.td.

def CopyOperandOp : Reshape_RewriteOp<"copy_operand"> {
  let summary = "Gives an op a copy of an operand, in the order that it runs over";
  let description = [{
    Lets each target, a `linalg.generic`, read a new copy of its input `number`.
    The copy has the dims that the result lacks first, and then the others in the
    result's order. So a tile of a contraction reads a panel with unit stride,
    whatever transposes it has absorbed. A window or another computed subscript
    is unfolded, into one dim for each of its loops.

    The source of a `tensor.insert_slice` is copied into its slice of the
    destination, unless it was computed there. That copy lowers to loops, where
    the op alone would call MLIR's runtime to copy element by element.

    An operand that is a `tensor.empty` is simply made again, for any op. A
    negative `number` counts from the end.

    ```mlir
    %copies = transform.reshape.copy_operand %t[1]
        : (!transform.any_op) -> !transform.any_op
    ```

    #### Return modes

    Returns the copies. Fails silenceably for any other target, and for an op
    that is [left alone](limits.md#what-is-left-alone).
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       I64Attr:$number);
  let results = (outs TransformHandleTypeInterface:$copies);
  let assemblyFormat = Reshape_Format<"$target `[` $number `]`">.text;
}

def LoopReductionsOp : Reshape_RewriteOp<"loop_reductions"> {
  let summary = "Makes an `scf.for` of each reduction loop";
  let description = [{
    Tiles all reduction loops of each target by one, in their order, however
    many there are. What is left is elementwise, so vectorizing it keeps the
    bits. An input from a strided slice is copied first, as MLIR cannot lower
    all vectors that read it. Handles to the target follow it into the loops.

    ```mlir
    %loops = transform.reshape.loop_reductions %t
        : (!transform.any_op) -> !transform.any_op
    ```

    #### Return modes

    Returns the new loops, outermost first. Fails silenceably for a target that
    is no structured op on tensors, has side effects, is
    [left alone](limits.md#what-is-left-alone), or that `tile_sizes` refuses as
    MLIR cannot tile it. Also if a parallel loop shares a subscript of a result,
    as in `out[i + k]`: those sums would change their order.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target);
  let results = (outs TransformHandleTypeInterface:$loops);
  let assemblyFormat = Reshape_Format<"$target">.text;
}

def MatchMovableOp : Reshape_QueryOp<"match_movable"> {
  let summary = "Refuses the ops that may not be computed further down";
  let description = [{
    Checks that each target may run where each of `places` stands, as
    `transform.structured.fuse_into_containing_op` would have it without asking.
    No read may pass a write to its global or buffer, and no arithmetic may enter
    a loop or a branch that holds a place.

    ```mlir
    %ops = transform.reshape.match_movable %t to %loop
        : (!transform.any_op, !transform.any_op) -> !transform.any_op
    ```

    #### Return modes

    Returns the targets that may move, and fails silenceably for each of the
    others. It may stand in a matcher.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       TransformHandleTypeInterface:$places);
  let results = (outs TransformHandleTypeInterface:$ops);
  let assemblyFormat = Reshape_Format<"$target `to` $places">.text;
}

def SplitRemaindersOp : Reshape_RewriteOp<"split_remainders"> {
  let summary = "Splits an op where static tiles would be too small";
  let description = [{
    Takes the sizes of `tile_sizes`. Where `dividing` would leave a loop less
    than half of its size, the target is split into the whole tiles and the rest:
    with `m = 6`, 197 rows become 192 and 5, and 8 rows stay as they are. Handles
    to the target follow the first piece, and those to its results the whole. If
    it overwrites all of a fill or a splat, each piece gets a fill of its own.

    ```mlir
    %pieces = transform.reshape.split_remainders %t {m = 6}
        : (!transform.any_op) -> !transform.any_op
    ```

    #### Return modes

    Returns all pieces, and the targets that need no split. Fails silenceably
    for a target that is no structured op on tensors, has side effects, is
    [left alone](limits.md#what-is-left-alone), or that `tile_sizes` refuses.
  }];
  defvar size = OptionalAttr<ConfinedAttr<I64Attr, [IntNonNegative]>>;
  let arguments = (ins TransformHandleTypeInterface:$target,
                       size:$batch, size:$m, size:$n, size:$parallel);
  let results = (outs TransformHandleTypeInterface:$pieces);
  let assemblyFormat = Reshape_Format<"$target">.text;
  let hasVerifier = 1;
}

def TileAndFuseOp : Reshape_RewriteOp<"tile_and_fuse"> {
  let summary = "Tiles an op into an `scf.forall`, together with its neighbours";
  let description = [{
    The aimed form of `fuse_loops`: the script gives the group and the sizes.
    Each target is tiled as `tile_sizes` would have it, into a normalized loop.
    A role may take its size from a param, as in `n = %size`, with one integer
    for each target or one for all. `mapping = [...]` is as for `fuse_loops`.

    Those of `consumers` that read exactly the tiles of the loop join it, and so
    do those of `producers` that it reads, directly or through each other. Each
    is computed once, and the loop yields what is used outside. A producer that
    lacks one of the loops, or is read through a window, is the exception: each
    tile computes its part again, and the op itself stays for other users.

    Handles follow an op into its tile, and a handle to a result follows the
    loop's. A producer may share its init with the target.

    ```mlir
    %loops = transform.reshape.tile_and_fuse %t producers %fill {m = 2}
        : (!transform.any_op, !transform.any_op) -> !transform.any_op
    ```

    #### Return modes

    Returns the loops. Fails silenceably for a target that `tile_sizes` refuses
    or gives only zeros, or that `loop_reductions` refuses. A target must also
    have one result whose subscripts are distinct loops. A wanted op next to the
    loop that stays outside gets a remark with the cause.
  }];
  defvar size = OptionalAttr<ConfinedAttr<I64Attr, [IntNonNegative]>>;
  let arguments = (ins TransformHandleTypeInterface:$target,
                       Reshape_Clauses:$clauses,
                       size:$batch, size:$m, size:$n, size:$parallel,
                       UnitAttr:$dividing);
  let results = (outs TransformHandleTypeInterface:$loops);
  let assemblyFormat = Reshape_ClausesFormat;
  let hasVerifier = 1;
  // A new property would change how stored bytecode is read.
  let extraClassDeclaration = effects # [{
    ::mlir::Value getProducers() { return getClause(*this, "producers"); }
    ::mlir::Value getConsumers() { return getClause(*this, "consumers"); }
    ::mlir::ArrayAttr getMapping() {
      return (*this)->getAttrOfType<::mlir::ArrayAttr>("mapping");
    }
  }];
}
