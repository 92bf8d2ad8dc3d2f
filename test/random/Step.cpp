//===- Step.cpp - One random use of a transform op ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Step.h"
#include "Aim.h"
#include "Inspect.h"

#include "Schedules.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::reshape;
using namespace mlir::reshape::fuzz;

static constexpr StringLiteral anyParam = "!transform.any_param";

const TransformOp *fuzz::findTransformOp(StringRef name) {
  const auto *found = llvm::find_if(
      transformOps, [&](const TransformOp &op) { return op.name == name; });
  return found == transformOps.end() ? nullptr : found;
}

std::string Step::getScript() const {
  if (op->target == TransformOp::Module)
    return readSchedule(op->name);
  return cat("module attributes {transform.with_named_sequence} {\n"
             "  transform.named_sequence @__transform_main(%root: ",
             anyOp, " {transform.readonly}) {\n", body,
             "    transform.yield\n  }\n", helpers, "}\n");
}

static SmallVector<Operation *> findOps(ModuleOp payload,
                                        function_ref<bool(Operation *)> test) {
  SmallVector<Operation *> found;
  payload.getBody()->walk([&](Operation *op) {
    if (test(op))
      found.push_back(op);
  });
  return found;
}

SmallVector<Operation *> fuzz::findMarked(ModuleOp payload, StringRef mark) {
  return findOps(payload, [&](Operation *op) { return op->hasAttr(mark); });
}

void fuzz::clearMarks(ModuleOp payload) {
  payload.walk([](Operation *op) {
    for (StringRef mark :
         {targetMark, intoMark, producerMark, consumerMark, barrierMark})
      op->removeDiscardableAttr(mark);
  });
}

static bool isComputeTarget(Operation *op) {
  return isCompute(op) && !op->hasTrait<OpTrait::IsTerminator>();
}

/// Whether `op` is the kind of op that `transform` is meant for.
static bool suits(const TransformOp &transform, Operation *op) {
  if (transform.name == "copy_operand")
    return isa<linalg::GenericOp, tensor::InsertSliceOp,
               tensor::ParallelInsertSliceOp>(op);
  if (transform.target == TransformOp::Tile)
    return isa<linalg::LinalgOp>(op) && op->getNumResults() > 0;
  if (transform.target != TransformOp::Reshape)
    return isComputeTarget(op);
  if (!isReshape(op))
    return false;
  Operation *above = op->getOperand(0).getDefiningOp();
  auto is = [](Operation *reshape, StringRef name) {
    return reshape && reshape->getName().stripDialect() == name;
  };
  if (transform.name == "bubble_expand")
    return is(op, "expand_shape") && is(above, "collapse_shape");
  if (transform.name == "compose")
    return isReshape(above) || is(op, "reshape");
  return transform.name != "fold_cast" || isCast(above);
}

/// For an op that is not a linalg op, the dims of its result stand in.
static SmallVector<int64_t> getLoopExtents(Operation *op) {
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    return llvm::to_vector(structured.getStaticLoopRanges());
  for (Type type : llvm::concat<Type>(llvm::to_vector(op->getResultTypes()),
                                      llvm::to_vector(op->getOperandTypes())))
    if (auto shaped = dyn_cast<ShapedType>(type))
      return llvm::to_vector(shaped.getShape());
  return {};
}

static std::string drawGroups(Operation *op, Random &random) {
  SmallVector<int64_t> order = upTo(getLoopExtents(op).size());
  if (auto structured = dyn_cast<linalg::LinalgOp>(op)) {
    order.clear();
    for (AffineExpr expr :
         random.pick(structured.getIndexingMapsArray()).getResults())
      if (auto loop = dyn_cast<AffineDimExpr>(expr))
        order.push_back(loop.getPosition());
  }
  if (random.percent(8))
    order.push_back(random.between(-1, order.size()));
  if (random.percent(8))
    random.permute(order);

  SmallVector<std::string> groups;
  for (ArrayRef<int64_t> left = order; left.size() > 1;) {
    ArrayRef<int64_t> group = left.take_front(random.pick({1, 2, 2, 2, 3}));
    if (group.size() > 1)
      groups.push_back(brackets(group));
    left = left.drop_front(group.size());
  }
  return groups.empty() ? "" : " groups = " + brackets(groups);
}

static std::string drawSplit(Operation *op, Random &random) {
  SmallVector<int64_t> extents = getLoopExtents(op);
  if (extents.empty() || random.percent(3))
    extents.push_back(4);
  int64_t dim = random.below(extents.size());
  int64_t left = extents[dim];
  if (left <= 0 || random.percent(8))
    left = random.pick({1, 1, 2, 4, 6});
  SmallVector<int64_t> sizes;
  for (int64_t parts = random.pick({1, 1, 2}); parts > 0; --parts) {
    sizes.push_back(random.pickDivisor(left));
    left /= sizes.back();
  }
  sizes.push_back(extents[dim] < 0 || random.percent(50) ? -1 : left);
  random.permute(sizes);
  return cat(" dim = ", dim, " sizes = ", brackets(sizes));
}

static std::string drawUnitDims(Operation *op, Random &random) {
  SmallVector<int64_t> dims;
  for (auto [dim, extent] : llvm::enumerate(getLoopExtents(op)))
    if (random.percent(extent == 1 ? 70 : 5))
      dims.push_back(dim);
  return dims.empty() ? "" : " dims = " + brackets(dims);
}

namespace {
class StepWriter {
public:
  StepWriter(ModuleOp payload, const TransformOp &op, Random &random)
      : payload(payload), random(random), step{&op, ""} {}
  std::optional<Step> write();

private:
  SmallVector<Operation *> drawTargets();
  /// Marks `ops`, and matches them as a handle with the name of the mark.
  void match(ArrayRef<Operation *> ops, StringRef mark);
  void addHandleClause(StringRef keyword, StringRef mark, int64_t chance);
  void drawClauses(Operation *target);
  std::string formatOp(StringRef handle) const;
  /// Now and then puts stock ops around the whole body.
  Step wrap();

  ModuleOp payload;
  Random &random;
  Step step;
  std::string clauses;
  SmallVector<StringRef> attributes, operandTypes{anyOp};
};
} // namespace

SmallVector<Operation *> StepWriter::drawTargets() {
  bool takesAnything = random.percent(3);
  SmallVector<Operation *> candidates = findOps(payload, [&](Operation *op) {
    return takesAnything || suits(*step.op, op);
  });
  if (candidates.empty())
    return {};
  if (step.op->target == TransformOp::Scope && random.percent(30))
    return {&payload.front()};
  if (step.op->target != TransformOp::Scope && random.percent(55))
    return {random.pick(candidates)};
  return random.subset(candidates, random.pick({60, 100}));
}

void StepWriter::match(ArrayRef<Operation *> ops, StringRef mark) {
  for (Operation *op : ops)
    op->setDiscardableAttr(mark, UnitAttr::get(op->getContext()));
  step.body += cat("    %", mark, " = transform.structured.match attributes {",
                   mark, "} in %root : (", anyOp, ") -> ", anyOp, '\n');
}

void StepWriter::addHandleClause(StringRef keyword, StringRef mark,
                                 int64_t chance) {
  match(random.subset(findOps(payload, isComputeTarget), chance), mark);
  clauses += cat(' ', keyword, " %", mark);
  operandTypes.push_back(anyOp);
}

void StepWriter::drawClauses(Operation *target) {
  StringRef name = step.op->name;
  if (name == "collapse_dims" && random.percent(15)) {
    step.body +=
        cat("    %groups = transform.reshape.collapsible_dims %target : (",
            anyOp, ") -> ", anyParam, '\n');
    clauses = " groups = %groups";
    operandTypes.push_back(anyParam);
  } else if (name == "collapse_dims" && random.percent(50)) {
    clauses = drawGroups(target, random);
  } else if (name == "expand_dim") {
    clauses = drawSplit(target, random);
  } else if (name == "drop_unit_dims") {
    if (random.percent(35))
      clauses = drawUnitDims(target, random);
    if (random.percent(30))
      attributes.push_back("via_slices");
  } else if (name == "tile_sizes") {
    attributes.push_back(
        random.pick<StringRef>({"parallel = 4", "m = 2, n = 6, dividing"}));
  } else if (name == "copy_operand") {
    clauses = cat('[', random.pick({0, 0, 1, -1}), ']');
  } else if (name == "tile_and_fuse" || name == "split_remainders") {
    attributes.push_back(random.pick<StringRef>(
        {"parallel = 2", "parallel = 3", "parallel = 4", "parallel = 7",
         "m = 3", "batch = 1, m = 4, n = 3"}));
    if (name == "tile_and_fuse" && random.percent(40))
      attributes.push_back("dividing");
    if (name == "tile_and_fuse" && random.percent(70))
      addHandleClause("producers", producerMark, 85);
    if (name == "tile_and_fuse" && random.percent(50))
      addHandleClause("consumers", consumerMark, 85);
  } else if (name.starts_with("fuse_by") && random.percent(25)) {
    addHandleClause("into", intoMark, 60);
  } else if (step.op->target == TransformOp::Scope &&
             name != "match_interior" && random.percent(40)) {
    addHandleClause("barriers", barrierMark, 25);
  }

  if (name == "fuse_loops")
    attributes.push_back(
        random.pick<StringRef>({"tile_bytes = 8", "tile_bytes = 24",
                                "tile_bytes = 64", "tile_bytes = 256"}));
  if ((name == "fuse_loops" || name == "tile_and_fuse") && random.percent(15))
    attributes.push_back(
        random.pick<StringRef>({"mapping = [#gpu.block<x>]",
                                "mapping = [#gpu.block<y>, #gpu.block<x>]"}));

  bool rewritesCompute =
      !step.op->isQuery && !step.op->makesTiles() && name != "specialize" &&
      name != "to_matmuls" &&
      (step.op->target != TransformOp::Reshape || name.starts_with("fuse_"));
  step.allowsGeneric = rewritesCompute && random.percent(30);
  if (step.allowsGeneric)
    attributes.push_back("allow_generic");
}

std::string StepWriter::formatOp(StringRef handle) const {
  StringRef name = step.op->name;
  SmallVector<StringRef> results(2, anyOp);
  if (name == "explain")
    results = {};
  else if (name == "collapsible_dims" || name == "tile_sizes")
    results = {anyParam};
  else if (name == "compose" || step.op->target == TransformOp::Scope ||
           step.op->target == TransformOp::Tile)
    results = {anyOp};
  return cat("    ",
             results.empty() ? "" : cat("%result:", results.size(), " = "),
             "transform.reshape.", name, ' ', handle, clauses,
             attributes.empty() ? "" : cat(" {", commas(attributes), '}'),
             " : (", commas(operandTypes), ") -> (", commas(results), ")\n");
}

Step StepWriter::wrap() {
  if (step.op->isQuery)
    return step;
  if (step.op->target == TransformOp::Scope && !step.isInLoop &&
      random.percent(15))
    holdTypedHandles(step, payload);
  if (random.percent(10))
    aimByInclude(step);
  else if (!StringRef(step.body).contains("foreach_match") &&
           !StringRef(step.body).contains("apply_dce") && random.percent(4))
    aimByAlternatives(step);
  return step;
}

std::optional<Step> StepWriter::write() {
  if (step.op->target == TransformOp::Scope && random.percent(60)) {
    step.coversModule = step.mustSucceed = true;
    drawClauses(nullptr);
    step.body += formatOp("%root");
    return wrap();
  }
  SmallVector<Operation *> targets = drawTargets();
  if (targets.empty())
    return std::nullopt;
  match(targets, targetMark);
  drawClauses(random.pick(targets));
  step.mustSucceed = step.op->target != TransformOp::Reshape &&
                     step.op->target != TransformOp::Tile &&
                     step.op->name != "tile_sizes" &&
                     !StringRef(clauses).contains('[') &&
                     llvm::all_of(targets, [](Operation *op) {
                       return isa<linalg::LinalgOp>(op) && !isOffLimits(op);
                     });

  auto writeOp = [&](StringRef handle) { return formatOp(handle); };
  step.isPlain =
      llvm::is_contained(operandTypes, anyParam) || random.percent(65);
  if (step.isPlain) {
    step.body += formatOp("%target");
  } else if (random.percent(15)) {
    step.body +=
        cat("    %twice = transform.merge_handles %target, %target : ", anyOp,
            '\n', formatOp("%twice"));
  } else if (operandTypes.size() == 1 && random.percent(50) &&
             targets.front() != &payload.front()) {
    aimByWalk(step, writeOp, random.pick(targets), random);
  } else {
    aimByForeach(step, writeOp, payload, random);
  }
  return wrap();
}

std::optional<Step> fuzz::drawStep(ModuleOp payload,
                                   ArrayRef<const TransformOp *> ops,
                                   Random &random) {
  for (int attempt = 0; attempt < 8; ++attempt) {
    const TransformOp &op = random.pickWeighted(llvm::make_pointee_range(ops));
    if (std::optional<Step> step = StepWriter(payload, op, random).write())
      return step;
  }
  return std::nullopt;
}

Step fuzz::getDefaultStep() {
  Step step{findTransformOp("propagate"),
            cat("    %left = transform.reshape.propagate %root : (", anyOp,
                ") -> ", anyOp, '\n')};
  step.coversModule = step.mustSucceed = true;
  return step;
}

Step fuzz::getExplainedStep(Step step) {
  auto [matches, op] = StringRef(step.body).split("transform.reshape.explain");
  step.op = findTransformOp("propagate");
  step.body = cat(matches, "%left = transform.reshape.propagate",
                  op.split("->").first, "-> ", anyOp, '\n');
  return step;
}
