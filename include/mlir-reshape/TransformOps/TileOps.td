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
    whatever transposes it has absorbed. Each dim must be a plain loop.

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

    Returns the copies. Fails silenceably for any other target.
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
    bits. Handles to the target follow it into the loops.

    ```mlir
    %loops = transform.reshape.loop_reductions %t
        : (!transform.any_op) -> !transform.any_op
    ```

    #### Return modes

    Returns the new loops, outermost first. Fails silenceably for a target that
    is no structured op on tensors.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target);
  let results = (outs TransformHandleTypeInterface:$loops);
  let assemblyFormat = Reshape_Format<"$target">.text;
}
