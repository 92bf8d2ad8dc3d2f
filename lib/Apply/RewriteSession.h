//===- RewriteSession.h - What a series of rewrites shares ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_APPLY_REWRITESESSION_H
#define MLIR_RESHAPE_APPLY_REWRITESESSION_H

#include "Apply/RewriteCache.h"
#include "Graph/Scope.h"
#include "mlir-reshape/Transforms/Rewrites.h"

namespace mlir::reshape {

/// What a transform op adds to each function of Rewrites.h that it calls. No
/// other rewrite may come between those calls.
struct RewriteSession {
  explicit RewriteSession(RewriteCache &cache) : cache(cache) {}

  RewriteCache &cache;
  ProgramOrder order;
  /// Picks the ops that a targeted rewrite must neither look through nor erase.
  std::function<bool(Operation *)> isBarrier;
  Scope::NameKeeper whyKeepsName;
};

/// The session that the options name, or else a new one.
class SessionRef {
public:
  explicit SessionRef(RewriteOptions options)
      : session(options.session ? options.session
                                : &own.emplace(ownCache.emplace())) {}

  RewriteSession *operator->() const { return session; }

private:
  std::optional<RewriteCache> ownCache;
  std::optional<RewriteSession> own;
  RewriteSession *session;
};

inline Scope getScope(ArrayRef<Operation *> ops, ArrayRef<Operation *> barriers,
                      RewriteOptions options) {
  return {ops, barriers,
          options.session ? options.session->whyKeepsName : nullptr};
}

} // namespace mlir::reshape

#endif // MLIR_RESHAPE_APPLY_REWRITESESSION_H
