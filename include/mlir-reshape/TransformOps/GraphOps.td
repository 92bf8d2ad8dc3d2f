//===- GraphOps.td - Ops on whole graphs -------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A part of ReshapeTransformOps.td.

defvar Reshape_GraphArguments = (ins
    TransformHandleTypeInterface:$scope,
    Optional<TransformHandleTypeInterface>:$barriers,
    UnitAttr:$allow_generic);
defvar Reshape_GraphFormat =
    Reshape_Format<"$scope (`barriers` $barriers^)?">.text;

def PropagateOp : Reshape_RewriteOp<"propagate"> {
  let summary = "Removes every interior reshape that can go";
  let description = [{
    Plans new loops for the whole scope, then rewrites the ops for which that
    gains something. It never ends with more interior reshapes than it found,
    and changes no function's type and no op in `barriers`.

    `scope` lists modules, functions and `scf` ops, all inside which may change,
    and compute ops, which may change themselves.

    ```mlir
    %left = transform.reshape.propagate %t barriers %t2 {allow_generic}
        : (!transform.any_op, !transform.any_op) -> !transform.any_op
    ```

    #### Return modes

    Returns the interior reshapes that are left. Always succeeds.
  }];
  let arguments = Reshape_GraphArguments;
  let results = (outs TransformHandleTypeInterface:$remaining);
  let assemblyFormat = Reshape_GraphFormat;
}

def CoalesceOp : Reshape_RewriteOp<"coalesce"> {
  let summary = "Gives every op its lowest rank";
  let description = [{
    Gives every op in the scope the lowest rank, without unit dims, that adds no
    interior reshape. It does not merge loops that `linalg.index` reads. `scope`
    and `barriers` are as for `propagate`.

    ```mlir
    %left = transform.reshape.coalesce %t
        : (!transform.any_op) -> !transform.any_op
    ```

    #### Return modes

    Returns the interior reshapes that are left. Always succeeds.
  }];
  let arguments = Reshape_GraphArguments;
  let results = (outs TransformHandleTypeInterface:$remaining);
  let assemblyFormat = Reshape_GraphFormat;
}

class Reshape_FusionOp<string mnemonic, dag args = Reshape_GraphArguments>
    : Reshape_RewriteOp<mnemonic> {
  let arguments = args;
  let results = (outs TransformHandleTypeInterface:$changed);
  let assemblyFormat = Reshape_GraphFormat;
}

defvar Reshape_NamingArguments = (ins
    TransformHandleTypeInterface:$scope,
    Optional<TransformHandleTypeInterface>:$barriers);

def AbsorbOp : Reshape_FusionOp<"absorb"> {
  let summary = "Folds transposes, broadcasts and copies into indexing maps";
  let description = [{
    Folds each mover into the maps of the ops that read it. A transpose that
    some user has to keep goes into the op that writes its input, if that has no
    other user and starts from an empty tensor, a splat or a fill.

    The matmul family keeps its kind if its maps allow, and becomes
    `linalg.contract` otherwise. A named elementwise op, or a `linalg.map` of
    one such function, becomes `linalg.elementwise`. An op with no named form
    for the new maps is left alone unless `allow_generic` is set. `scope` and
    `barriers` are as for `propagate`, and apply to the movers too.

    ```mlir
    %changed = transform.reshape.absorb %t
        : (!transform.any_op) -> !transform.any_op
    ```

    #### Return modes

    Returns the ops that changed. Always succeeds.
  }];
}

def FuseElementwiseOp : Reshape_FusionOp<"fuse_elementwise"> {
  let summary = "Merges elementwise ops into their only consumer";
  let description = [{
    First drops the results that nothing reads, such as the argmax beside a max,
    and the ops that are only asked for their sizes. It shrinks each op whose
    inputs are all broadcast along a dim, so that it runs once for each distinct
    element. Then merges each all-parallel op into
    its only consumer, which may be a reduction, if that reads each element
    once. So work never grows. Splats and fills that are read become scalars.
    It makes and moves no reshape.

    The merged ops become one `linalg.generic`, or a fill if they only repeat a
    scalar, and the consumer's handles follow it. Elementwise `arith` and `math`
    ops on tensors take part. Contractions, convolutions and pooling, named or
    generic, only take in other ops if `allow_generic` is set. An op with side
    effects stays, and no read moves past a write. Two ops stay apart if MLIR
    would fold them to other bits, like `(a + b) - b` on complex numbers.
    `scope` and `barriers` are as for `propagate`.

    ```mlir
    %changed = transform.reshape.fuse_elementwise %t
        : (!transform.any_op) -> !transform.any_op
    ```

    #### Return modes

    Returns the ops that changed. Always succeeds.
  }];
}

def SpecializeOp : Reshape_FusionOp<"specialize", Reshape_NamingArguments> {
  let summary = "Gives contractions and movers their most specific names";
  let description = [{
    Makes each `linalg.contract` and generic contraction a `matmul`,
    `batch_matmul`, `batch_reduce_matmul`, `matvec`, `vecmat`, `batch_matvec`,
    `batch_vecmat` or `dot`, with explicit maps where the op takes them. It may
    swap the inputs. A generic contraction that has no such name becomes a
    `contract`, and a generic mover a transpose, broadcast or copy.

    The body decides, op for op and type for type, and sums keep their order. No
    other op is made in order to get a name. `scope` and `barriers` are as for
    `propagate`.

    ```mlir
    %changed = transform.reshape.specialize %t
        : (!transform.any_op) -> !transform.any_op
    ```

    #### Return modes

    Returns the ops that changed. Always succeeds.
  }];
}

def ToMatmulsOp : Reshape_FusionOp<"to_matmuls", Reshape_NamingArguments> {
  let summary = "Makes contractions matmuls, at the price of reshapes";
  let description = [{
    Makes each contraction a `matmul` or `batch_matmul`, if merging loops,
    dropping unit loops and adding a unit `m` or `n` can. An operand is
    transposed where its loops would not merge otherwise. Any other contraction
    stays as it is. This is for libraries, microkernels and stock passes that
    know only those two. Two dynamic loops are parted again by a
    `tensor.reshape`, whose lowering needs `--memref-expand`. `scope` and
    `barriers` are as for `propagate`.

    ```mlir
    %changed = transform.reshape.to_matmuls %t
        : (!transform.any_op) -> !transform.any_op
    ```

    #### Return modes

    Returns the ops that changed. Always succeeds.
  }];
}

def FuseLoopsOp : Reshape_RewriteOp<"fuse_loops"> {
  let summary = "Puts each group of ops that can share a tile into one loop";
  let description = [{
    Finds groups of ops with shared loops: parallel loops along which each op
    reads exactly the tile that its producers wrote. Each group becomes one
    normalized `scf.forall`, which yields what is used outside. All other loops
    stay whole in a tile, so the bits stay and nothing is computed twice. Ops
    keep their names and attributes, and handles follow them into the tile.
    [Limits](limits.md#loop-fusion) says which ops take part.

    Groups merge while fewer bytes move beyond the cache. Each takes the largest
    tile whose live temporaries fit `tile_bytes`, 256 KiB by default, or else the
    smallest. A lone op gets no loop, nor do ops that fit as they are.

    Each loop gets `mapping`, whatever its length: outer loops merge, or unit
    loops are added. `scope` and `barriers` are as for `propagate`, but an
    `scf.forall` is only entered if it is listed. So a call on the new loops,
    with fewer bytes, gives a second level.

    ```mlir
    %loops = transform.reshape.fuse_loops %t {tile_bytes = 128}
        : (!transform.any_op) -> !transform.any_op
    ```

    #### Return modes

    Returns the new loops. Always succeeds.
  }];
  let arguments = (ins TransformHandleTypeInterface:$scope,
                       Optional<TransformHandleTypeInterface>:$barriers,
                       OptionalAttr<ConfinedAttr<I64Attr, [IntPositive]>>:$tile_bytes,
                       OptionalAttr<ArrayAttr>:$mapping);
  let results = (outs TransformHandleTypeInterface:$loops);
  let assemblyFormat = Reshape_GraphFormat;
  let hasVerifier = 1;
}

def MatchInteriorOp : Reshape_QueryOp<"match_interior"> {
  let summary = "Finds the interior reshapes";
  let description = [{
    Finds the reshapes that have a compute op both above and below them, looking
    through reshapes and casts. It searches inside the ops of `scope`, and next
    to those that are compute ops.

    ```mlir
    %reshapes = transform.reshape.match_interior %t
        : (!transform.any_op) -> !transform.any_op
    ```

    #### Return modes

    Returns each such reshape once. Always succeeds.
  }];
  let arguments = (ins TransformHandleTypeInterface:$scope);
  let results = (outs TransformHandleTypeInterface:$reshapes);
  let assemblyFormat = Reshape_Format<"$scope">.text;
}

def ExplainOp : Reshape_QueryOp<"explain"> {
  let summary = "Says why reshapes, or tensors between loops, stay";
  let description = [{
    Emits one remark for each interior reshape. It begins with `goes` if
    `propagate` with the same arguments would remove the reshape. Otherwise it
    begins with `stays`, gives the cause, and has notes at the ops that disagree.

    With `{loops}` there is one remark for each tensor that `fuse_loops` would
    leave between two loops or ops instead, with the cause and a note at a reader.
    It then takes `tile_bytes` too.

    With `{summary}` there is one remark for each cause, the most frequent first.
    It has the count, and stands at the first such op. Causes that differ
    only in their sizes or places are one.

    ```mlir
    transform.reshape.explain %t : (!transform.any_op) -> ()
    ```

    #### Return modes

    Changes nothing and always succeeds.
  }];
  let arguments = Reshape_GraphArguments;
  let assemblyFormat = Reshape_GraphFormat;
  // A new property would change how stored bytecode is read.
  let extraClassDeclaration = effects # [{
    bool isSummary() { return (*this)->hasAttrOfType<::mlir::UnitAttr>("summary"); }
    bool isAboutLoops() { return (*this)->hasAttrOfType<::mlir::UnitAttr>("loops"); }
    ::mlir::IntegerAttr getTileBytesAttr() {
      return (*this)->getAttrOfType<::mlir::IntegerAttr>("tile_bytes");
    }
  }];
  let hasVerifier = 1;
}
