//===- LoweringOps.td - Ops on the way to machine code -----*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A part of ReshapeTransformOps.td.

def VectorizeForCPUOp : Reshape_RewriteOp<"vectorize_for_cpu"> {
  let summary = "Tiles and vectorizes each kernel for one CPU";
  let description = [{
    Replaces each linalg op and each piece of tensor arithmetic in the scope,
    also inside tiles, with loops over vectors. It chooses the loop that fills
    the lanes, a register tile for the element type, blocks for the caches, and
    the operand to pack. What is left of a loop gets a masked vector.
    [Schedules](schedules.md#cpu) has the details.

    The bits stay the same. `fast` allows fused multiply-adds, sums in another
    order, and [approximations](schedules.md#fast). The CPU is `cpu`, or else the
    one that a `reshape.cpu` attribute on the payload's module names, or else the
    host. `scope` and `barriers` are as for `propagate`.

    ```mlir
    %scalar = transform.reshape.vectorize_for_cpu %t {cpu = "znver3"}
        : (!transform.any_op) -> !transform.any_op
    ```

    #### Return modes

    Returns the ops that stay scalar, and with `explain` gives each a remark that
    says why. The others drop out of their handles. Fails silenceably, and changes
    nothing, for a CPU that LLVM does not know.
  }];
  let arguments = (ins TransformHandleTypeInterface:$scope,
                       Optional<TransformHandleTypeInterface>:$barriers,
                       UnitAttr:$fast, OptionalAttr<StrAttr>:$cpu, UnitAttr:$explain);
  let results = (outs TransformHandleTypeInterface:$scalar);
  let assemblyFormat = Reshape_GraphFormat;
}

def MatchVectorizableOp : Reshape_QueryOp<"match_vectorizable"> {
  let summary = "Refuses the ops that MLIR would vectorize wrongly";
  let description = [{
    Checks that `transform.structured.vectorize` keeps the bits of each target,
    once `loop_reductions` has taken out its sums, and that the result can be
    lowered. It refuses:

    - what `loop_reductions` refuses;
    - tensors of elements other than integers and floats of 8, 16, 32 or 64 bits
      and `index`. A vector packs an `i1` or an `i48`, and a buffer pads it;
    - a body with more than common `arith` and `math` ops, such as a lookup;
    - an elementwise op that reads a strided slice;
    - comparisons of `bf16`, and `bf16` in a short loop of 9, 17, 25... trips.
      LLVM aborts on such vectors for some CPUs. So ask again for each tile.

    ```mlir
    %ops = transform.reshape.match_vectorizable %t
        : (!transform.any_op) -> !transform.any_op
    ```

    #### Return modes

    Returns the targets that may be vectorized, and fails silenceably, with the
    cause, for each of the others. It may stand in a matcher.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target);
  let results = (outs TransformHandleTypeInterface:$ops);
  let assemblyFormat = Reshape_Format<"$target">.text;
}

def HoistInvariantsOp : Reshape_RewriteOp<"hoist_invariants"> {
  let summary = "Hoists out of a loop what is safe to run before it";
  let description = [{
    Does to each `scf.for` what `transform.apply_licm` and
    `transform.loop.hoist_loop_invariant_subsets` do, as far as that is right.
    A division, a lookup or an op on tensors only leaves a loop that has a trip,
    and passes no assert. No read of a global or a buffer leaves a loop that may
    write to it.

    ```mlir
    transform.reshape.hoist_invariants %t : (!transform.any_op) -> ()
    ```

    #### Return modes

    Handles follow a loop that comes to carry more. Fails silenceably for any
    other target.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target);
  let assemblyFormat = Reshape_Format<"$target">.text;
}

def MakeLowerableOp : Reshape_RewriteOp<"make_lowerable"> {
  let summary = "Rewrites what stock MLIR cannot lower, or lowers wrongly";
  let description = [{
    Rewrites these ops in the scope, and the listed ops themselves:

    - A softmax, a pack or an unpack becomes ops that bufferize. Its handles
      follow the last of them.
    - A pad, or a concat of up to 16 pieces, becomes `insert_slice` ops. A gather
      or a scatter becomes loops of those, and a `tensor.bitcast` an `arith` op.
    - Arithmetic on floats of 8 bits, and `math.clampf`, become other scalar ops.
    - A dynamic or strided slice that drops some of its unit dims drops them all.
    - An expand with two dynamic dims in one group becomes a `tensor.reshape`, or
      a `memref.reinterpret_cast`.
    - A dynamic result with a computed subscript gets a slice that states its sizes.
    - A global that is read after a store to it is copied when it is loaded. A
      tensor that is read after it is stored, or must not be overwritten, is
      copied for the store. Bufferization gets both wrong otherwise, so run this
      op after all others that may move a read.
    - The argument of a block is copied if another block overwrites it, and so is a
      dynamic slice with gaps that is returned or passed to a call.

    ```mlir
    transform.reshape.make_lowerable %t : (!transform.any_op) -> ()
    ```

    #### Return modes

    Fails silenceably for a pack or unpack on memrefs, and for a
    softmax whose input and result do not have one float type.
  }];
  let arguments = (ins TransformHandleTypeInterface:$scope);
  let assemblyFormat = Reshape_Format<"$scope">.text;
}

def CheckLowerableOp : Reshape_QueryOp<"check_lowerable"> {
  let summary = "Refuses what `cpu-lowering.txt` would leave";
  let description = [{
    Stock conversions pass over an op that they do not know, and report success.
    This op looks for such ops in the scope: those of other dialects, those that
    `make_lowerable` has not rewritten, sparse tensors and element types that LLVM
    lacks.

    ```mlir
    transform.reshape.check_lowerable %t : (!transform.any_op) -> ()
    ```

    #### Return modes

    Fails silenceably at the first such op, with its name and the cause.
  }];
  let arguments = (ins TransformHandleTypeInterface:$scope);
  let assemblyFormat = Reshape_Format<"$scope">.text;
}
