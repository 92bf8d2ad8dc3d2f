//===- Passes.td - Passes for pipelines without a script ---*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_PASSES_TD
#define MLIR_RESHAPE_PASSES_TD

include "mlir/Pass/PassBase.td"

class ReshapePass<string name> : Pass<"reshape-" # name> {
  let options = [
    Option<"allowGeneric", "allow-generic", "bool", /*default=*/"false",
           "Let ops with no named form for their new shape become generics">
  ];
}

def ReshapePropagatePass : ReshapePass<"propagate"> {
  let summary = "Remove every interior reshape that can go";
}

def ReshapeCoalescePass : ReshapePass<"coalesce"> {
  let summary = "Give every op the lowest rank that adds no interior reshape";
}

def ReshapeFusePass : ReshapePass<"fuse"> {
  let summary = "Remove reshapes, absorb movers and fuse elementwise ops";
}

def ReshapeFuseLoopsPass : Pass<"reshape-fuse-loops"> {
  let summary = "Run reshape-fuse, then put ops that can share a tile into loops";
  let options = [
    Option<"tileBytes", "tile-bytes", "int64_t", /*default=*/"256 << 10",
           "The bytes that the live temporaries of one tile may take">
  ];
}

def ReshapeViewGraphPass : ReshapePass<"view-graph"> {
  let summary = "Print the compute ops and interior reshapes for Graphviz";
}

#endif // MLIR_RESHAPE_PASSES_TD
