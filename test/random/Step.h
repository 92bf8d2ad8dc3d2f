//===- Step.h - One random use of a transform op ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TEST_RANDOM_STEP_H
#define MLIR_RESHAPE_TEST_RANDOM_STEP_H

#include "Random.h"

#include "mlir/IR/BuiltinOps.h"

#include <array>

namespace mlir::reshape::fuzz {

struct TransformOp {
  /// `Tile` is a compute op too, and `Module` is for a whole schedule.
  enum Target : uint8_t { Compute, Reshape, Scope, Tile, Module };
  StringLiteral name;
  Target target;
  int64_t weight;
  bool isQuery = false;
  /// It edits maps and bodies, and returns the ops that changed.
  bool isFusion = false;

  bool isForCPU() const { return name.starts_with("cpu"); }
  bool makesTiles() const { return target == Tile || name == "fuse_loops"; }
};

inline constexpr std::array<TransformOp, 33> transformOps = {{
    {"collapse_dims", TransformOp::Compute, 14},
    {"expand_dim", TransformOp::Compute, 12},
    {"drop_unit_dims", TransformOp::Compute, 10},
    {"fuse_by_collapsing", TransformOp::Reshape, 14},
    {"fuse_by_expansion", TransformOp::Reshape, 14},
    {"bubble_expand", TransformOp::Reshape, 12},
    {"compose", TransformOp::Reshape, 8},
    {"fold_cast", TransformOp::Reshape, 24},
    {"propagate", TransformOp::Scope, 6},
    {"coalesce", TransformOp::Scope, 9},
    {"absorb", TransformOp::Scope, 10, false, true},
    {"fuse_elementwise", TransformOp::Scope, 12, false, true},
    {"specialize", TransformOp::Scope, 5, false, true},
    {"to_matmuls", TransformOp::Scope, 3, false, true},
    {"fuse_loops", TransformOp::Scope, 24},
    {"tile_and_fuse", TransformOp::Tile, 12},
    {"split_remainders", TransformOp::Tile, 5},
    {"loop_reductions", TransformOp::Tile, 4},
    {"copy_operand", TransformOp::Tile, 4},
    {"tile_sizes", TransformOp::Compute, 1, true},
    {"collapsible_dims", TransformOp::Compute, 1, true},
    {"match_interior", TransformOp::Scope, 1, true},
    {"explain", TransformOp::Scope, 2, true},
    {"@reshape_fuse", TransformOp::Module, 3},
    {"@reshape_fuse_loops", TransformOp::Module, 2},
    {"@reshape_lowest_rank", TransformOp::Module, 1},
    {"@reshape_to_matmuls", TransformOp::Module, 2},
    {"cpu.mlir", TransformOp::Module, 12},
    {"cpu-fast.mlir", TransformOp::Module, 7},
    {"vectorize-elementwise.mlir", TransformOp::Module, 6},
    {"tile-attention.mlir", TransformOp::Module, 1},
    {"keep-library-calls.mlir", TransformOp::Module, 1},
    {"simplify-buffers.mlir", TransformOp::Module, 1},
}};

const TransformOp *findTransformOp(StringRef name);

inline constexpr StringLiteral anyOp = "!transform.any_op";

// The attributes by which a script finds its payload ops.
inline constexpr StringLiteral targetMark = "target";
inline constexpr StringLiteral intoMark = "into";
inline constexpr StringLiteral producerMark = "producer";
inline constexpr StringLiteral consumerMark = "consumer";
inline constexpr StringLiteral barrierMark = "barrier";

struct Step {
  /// A module with a `@__transform_main`.
  std::string getScript() const;

  const TransformOp *op;
  /// The ops of the script, which may use the module as `%root`. The op under
  /// test comes last.
  std::string body;
  /// The sequences that it names.
  std::string helpers = "";
  /// What a CPU schedule plans for, unless that is the host.
  StringRef cpu = "";
  bool allowsGeneric = false;
  /// The scope is the module rather than the marked ops.
  bool coversModule = false;
  /// The op takes the marked ops in one go, each of them once.
  bool isPlain = true;
  /// The op is asked for all that it can do, of ops that it is meant for.
  bool mustSucceed = false;
  /// The op runs many times, so a second run of the script may find more.
  bool isInLoop = false;
  /// A stock op replaces the function, and so ends all handles into it.
  bool replacesFunction = false;
};

/// Draws a step with one of `ops`, and marks its payload ops. Gives none if it
/// finds no target.
std::optional<Step> drawStep(ModuleOp payload,
                             ArrayRef<const TransformOp *> ops, Random &random);

/// `propagate` on the module, with no clauses.
Step getDefaultStep();

/// The `propagate` about which an `explain` step speaks.
Step getExplainedStep(Step step);

SmallVector<Operation *> findMarked(ModuleOp payload, StringRef mark);
void clearMarks(ModuleOp payload);

} // namespace mlir::reshape::fuzz

#endif // MLIR_RESHAPE_TEST_RANDOM_STEP_H
