//===- ReshapeTransformOps.td - The ops --------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TRANSFORMOPS_RESHAPETRANSFORMOPS_TD
#define MLIR_RESHAPE_TRANSFORMOPS_RESHAPETRANSFORMOPS_TD

include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/IR/OpBase.td"

class Reshape_Op<string mnemonic, list<Trait> traits>
    : Op<Transform_Dialect, "reshape." # mnemonic,
         traits # [DeclareOpInterfaceMethods<TransformOpInterface>,
                   MemoryEffectsOpInterface]> {
  let cppNamespace = "::mlir::reshape";
}

// Changes the payload but consumes no handle.
class Reshape_RewriteOp<string mnemonic> : Reshape_Op<mnemonic, []> {
  code effects = [{
    void getEffects(
        ::llvm::SmallVectorImpl<::mlir::MemoryEffects::EffectInstance> &effects) {
      ::mlir::transform::onlyReadsHandle((*this)->getOpOperands(), effects);
      ::mlir::transform::producesHandle((*this)->getOpResults(), effects);
      ::mlir::transform::modifiesPayload(effects);
    }
  }];
  let extraClassDeclaration = effects;
}

// Changes nothing, so it may stand in a matcher.
class Reshape_QueryOp<string mnemonic>
    : Reshape_Op<mnemonic, [MatchOpInterface]> {
  code effects = [{
    void getEffects(
        ::llvm::SmallVectorImpl<::mlir::MemoryEffects::EffectInstance> &effects) {
      ::mlir::transform::onlyReadsHandle((*this)->getOpOperands(), effects);
      ::mlir::transform::producesHandle((*this)->getOpResults(), effects);
      ::mlir::transform::onlyReadsPayload(effects);
    }
  }];
  let extraClassDeclaration = effects;
}

class Reshape_Format<string clauses> {
  string text = clauses # " attr-dict `:` functional-type(operands, results)";
}

// The operands that follow a keyword; see `getClause`.
defvar Reshape_Clauses = Variadic<AnyTypeOf<[TransformHandleTypeInterface,
                                              TransformParamTypeInterface]>>;
defvar Reshape_ClausesFormat = "$target `` custom<Clauses>($clauses, attr-dict) "
                               "`:` functional-type(operands, results)";

def Reshape_GroupsAttr : TypedArrayAttrBase<I64ArrayAttr,
                                            "array of arrays of loop numbers">;

//===----------------------------------------------------------------------===//
// Ops on the loops of compute ops
//===----------------------------------------------------------------------===//

def CollapseDimsOp : Reshape_RewriteOp<"collapse_dims"> {
  let summary = "Merges groups of loops";
  let description = [{
    Merges each group of loops of each target into one loop. Without `groups`,
    merges all that can merge. `groups` may be a param with one array of arrays
    of `i64` for each target, or one for all.

    A group is legal when its loops are all parallel or all reductions, and each
    operand is indexed by none of them or by all of them, adjacent and in the
    group's order. Reduction loops must also be adjacent and in order among the
    reduction loops. A sliced, padded or concatenated loop may only lead its
    group. On memrefs the dims must be provably contiguous. `linalg.index` keeps
    its value.

    ```mlir
    %ops, %new = transform.reshape.collapse_dims %t groups = [[0, 1], [2, 3]]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    ```

    #### Return modes

    Returns the rewritten ops and the new reshapes. Fails silenceably for a
    target that is not a compute op, for an illegal group, and for a loop that
    is out of range or named twice. Without `groups`, a compute op that has
    nothing to merge succeeds.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       Optional<TransformParamTypeInterface>:$groups_param,
                       OptionalAttr<Reshape_GroupsAttr>:$groups,
                       UnitAttr:$allow_generic);
  let results = (outs TransformHandleTypeInterface:$rewritten,
                      TransformHandleTypeInterface:$reshapes);
  let assemblyFormat =
      Reshape_Format<"$target `` custom<Groups>($groups, $groups_param)">.text;
  let hasVerifier = 1;
}

def ExpandDimOp : Reshape_RewriteOp<"expand_dim"> {
  let summary = "Splits one loop";
  let description = [{
    Splits loop `dim` of each target into loops of the given `sizes`, outermost
    first. One size may be `-1`, for the rest of the extent. On a slice, pad or
    concat the sizes describe the slice or the result, and the inner ones must
    also divide the offsets and all other extents.

    `dim` and each size may be a param that holds one integer for each target,
    or one for all: `dim = %p sizes = [-1, %q]`.

    ```mlir
    %ops, %new = transform.reshape.expand_dim %t dim = 1 sizes = [-1, 8]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    ```

    #### Return modes

    Returns the rewritten ops and the new reshapes. Fails silenceably for a
    target that has no such loop or cannot split it, or if the sizes do not
    provably divide the extent.
  }];
  // A param stands where `dim` or a size is `ShapedType::kDynamic`. One list
  // for all of them needs no segment sizes, which stored bytecode lacks.
  let arguments = (ins TransformHandleTypeInterface:$target,
                       Variadic<TransformParamTypeInterface>:$params,
                       I64Attr:$dim,
                       DenseI64ArrayAttr:$sizes,
                       UnitAttr:$allow_generic);
  let results = (outs TransformHandleTypeInterface:$rewritten,
                      TransformHandleTypeInterface:$reshapes);
  let assemblyFormat =
      Reshape_Format<"$target custom<Split>($dim, $sizes, $params)">.text;
  let hasVerifier = 1;
}

def DropUnitDimsOp : Reshape_RewriteOp<"drop_unit_dims"> {
  let summary = "Removes unit loops and unit dims";
  let description = [{
    Removes the unit loops `dims` of each target. Without `dims`, removes all
    unit loops, and the unit dims that are read with subscript `0`. An
    accumulator stays the init operand. A transpose keeps one loop, and a
    contraction keeps one reduction unless `allow_generic` is set.

    With `via_slices`, operands and results change rank through slices and
    subviews instead of reshapes.

    ```mlir
    %ops, %new = transform.reshape.drop_unit_dims %t dims = [0] {via_slices}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    ```

    #### Return modes

    Returns the rewritten ops and the new reshapes or slices. Fails silenceably
    for a target that is not a compute op, and if a loop in `dims` is not
    provably a unit loop or must stay. Without `dims`, a compute op that has
    nothing to drop succeeds.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       OptionalAttr<DenseI64ArrayAttr>:$dims,
                       UnitAttr:$via_slices,
                       UnitAttr:$allow_generic);
  let results = (outs TransformHandleTypeInterface:$rewritten,
                      TransformHandleTypeInterface:$reshapes);
  let assemblyFormat = Reshape_Format<"$target (`dims` `=` $dims^)?">.text;
}

def CollapsibleDimsOp : Reshape_QueryOp<"collapsible_dims"> {
  let summary = "Finds the loops that can merge";
  let description = [{
    Gives the largest legal groups of each target, in the form that
    `collapse_dims` takes. Loops that stay alone are not listed. An op that
    would have to become a generic has none unless `allow_generic` is set.

    ```mlir
    %groups = transform.reshape.collapsible_dims %t
        : (!transform.any_op) -> !transform.any_param
    ```

    #### Return modes

    Returns a param with one array for each target. Fails silenceably for a
    target that is not a compute op.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       UnitAttr:$allow_generic);
  let results = (outs TransformParamTypeInterface:$groups);
  let assemblyFormat = Reshape_Format<"$target">.text;
}

def TileSizesOp : Reshape_QueryOp<"tile_sizes"> {
  let summary = "Gives tile sizes by the roles of loops";
  let description = [{
    Makes a schedule independent of rank. It spreads the size of each role over
    the loops of that role, starting with the innermost in the result: `n = 128`
    on an `n` of 12x64 gives 2 and 64. Quotients round down, a dynamic loop takes
    all that remains, and once the size is spent the outer loops get 1.

    A parallel loop of a contraction or convolution is `m` if only the first
    input has it, `n` if only the second, and else `batch`. Alternatively,
    `parallel` is one role for all parallel loops of any linalg op. A role that
    is not named gets 0, and so does each reduction, on which
    `tile_using_forall` would race. With `dividing`, each size is lowered to a
    divisor of a static extent, so that the tiles stay static. A role may take
    its size from a param instead: `tile_sizes %t n = %size {m = 4}`.

    An elementwise op that alone reads a contraction takes the roles from it, in
    whichever order it runs. So tile the epilogue, and fuse the contraction.

    ```mlir
    %sizes = transform.reshape.tile_sizes %t {batch = 1, m = 2, n = 16}
        : (!transform.any_op) -> !transform.param<i64>
    %tile, %loop = transform.structured.tile_using_forall %t tile_sizes *(%sizes)
        : (!transform.any_op, !transform.param<i64>)
        -> (!transform.any_op, !transform.any_op)
    ```

    #### Return modes

    Returns a param with one `i64` for each loop, which is empty for an empty
    handle. Fails silenceably for several targets, for one that is no structured
    op, and for `batch`, `m` or `n` on one that has no such roles. It also
    refuses what MLIR would tile wrongly: an extent of zero, or a subscript such
    as `i floordiv 2` or `7 - i`.
  }];
  defvar size = OptionalAttr<ConfinedAttr<I64Attr, [IntNonNegative]>>;
  let arguments = (ins TransformHandleTypeInterface:$target,
                       Reshape_Clauses:$clauses,
                       size:$batch, size:$m, size:$n, size:$parallel,
                       UnitAttr:$dividing);
  let results = (outs TransformParamTypeInterface:$sizes);
  let assemblyFormat = Reshape_ClausesFormat;
  let hasVerifier = 1;
}

//===----------------------------------------------------------------------===//
// Ops on reshapes
//===----------------------------------------------------------------------===//

class Reshape_FuseOp<string mnemonic> : Reshape_RewriteOp<mnemonic> {
  let arguments = (ins TransformHandleTypeInterface:$target,
                       Optional<TransformHandleTypeInterface>:$into,
                       UnitAttr:$allow_generic);
  let results = (outs TransformHandleTypeInterface:$rewritten,
                      TransformHandleTypeInterface:$reshapes);
  let assemblyFormat = Reshape_Format<"$target (`into` $into^)?">.text;
}

def FuseByCollapsingOp : Reshape_FuseOp<"fuse_by_collapsing"> {
  let summary = "Moves a reshape one step by merging loops";
  let description = [{
    Moves an `expand_shape` down through every consumer that allows it, or a
    `collapse_shape` up through its producer. If only some of its groups are
    legal, fuses those and leaves a smaller reshape. Looks through
    `tensor.cast`. With `into`, only those ops may change.

    ```mlir
    %ops, %new = transform.reshape.fuse_by_collapsing %t
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    ```

    #### Return modes

    Returns the rewritten ops and the new reshapes. Fails silenceably for a
    target that is not a reshape of a tensor, or that no op takes in.
  }];
}

def FuseByExpansionOp : Reshape_FuseOp<"fuse_by_expansion"> {
  let summary = "Moves a reshape one step by splitting loops";
  let description = [{
    Moves a `collapse_shape` down through every consumer that allows it, or an
    `expand_shape` up through its producer. Any number of dims may be dynamic.
    Sizes that are computed too late are computed again if that is pure, and a
    dynamic split never leaves its region. Looks through `tensor.cast`. With
    `into`, only those ops may change.

    ```mlir
    %ops, %new = transform.reshape.fuse_by_expansion %t into %t2
        : (!transform.any_op, !transform.any_op)
        -> (!transform.any_op, !transform.any_op)
    ```

    #### Return modes

    Returns the rewritten ops and the new reshapes. Fails silenceably for a
    target that is not a reshape of a tensor, or that no op takes in.
  }];
}

def BubbleExpandOp : Reshape_RewriteOp<"bubble_expand"> {
  let summary = "Turns collapse-then-expand into expand-then-collapse";
  let description = [{
    Swaps an `expand_shape` with the `collapse_shape` that feeds it. Each dim of
    the middle tensor must be left whole by one side, or be split by both in
    ways that have a common refinement: 2x12 and 6x4 share 2x3x4. A reshape that
    would do nothing is left out.

    ```mlir
    %expands, %collapses = transform.reshape.bubble_expand %t
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    ```

    #### Return modes

    Returns the new expands and the new collapses. Fails silenceably for any
    other target, for splits such as 6x4 and 4x6, and for a 0-d middle tensor.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target);
  let results = (outs TransformHandleTypeInterface:$expands,
                      TransformHandleTypeInterface:$collapses);
  let assemblyFormat = Reshape_Format<"$target">.text;
}

def ComposeOp : Reshape_RewriteOp<"compose"> {
  let summary = "Shortens a chain of reshapes";
  let description = [{
    Replaces the chain of reshapes that ends in each target, on tensors or
    memrefs, with the shortest equal chain: none, one or two. A `tensor.reshape`
    becomes expands and collapses if its shape is static or can be traced. An
    empty tensor, splat or fill at the top is made again in the new shape.

    ```mlir
    %left = transform.reshape.compose %t
        : (!transform.any_op) -> !transform.any_op
    ```

    #### Return modes

    Returns the reshapes that remain. Fails silenceably for a target that is not
    a reshape, or whose chain is already the shortest.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target);
  let results = (outs TransformHandleTypeInterface:$reshapes);
  let assemblyFormat = Reshape_Format<"$target">.text;
}

def FoldCastOp : Reshape_RewriteOp<"fold_cast"> {
  let summary = "Folds a cast into the reshape that uses it";
  let description = [{
    Makes each target, an expand or collapse, use the source of its
    `tensor.cast` or `memref.cast`. If its result type becomes more static, a
    cast back to the old type follows. Layout, memory space and encoding are
    kept.

    ```mlir
    %reshapes, %casts = transform.reshape.fold_cast %t
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    ```

    #### Return modes

    Returns the reshapes and the trailing casts. Fails silenceably if the source
    is not a cast that only hides static information, or if the reshape is not
    valid without the cast.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target);
  let results = (outs TransformHandleTypeInterface:$reshapes,
                      TransformHandleTypeInterface:$casts);
  let assemblyFormat = Reshape_Format<"$target">.text;
}

include "mlir-reshape/TransformOps/GraphOps.td"
include "mlir-reshape/TransformOps/TileOps.td"
include "mlir-reshape/TransformOps/LoweringOps.td"

#endif // MLIR_RESHAPE_TRANSFORMOPS_RESHAPETRANSFORMOPS_TD
