//===- Payload.h - Input files and scripts ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_PAYLOAD_H
#define MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_PAYLOAD_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace mlir::reshape::check {

/// A parsed file, with its `// shapes:` lines.
class Payload {
public:
  static llvm::Expected<Payload> load(StringRef path, MLIRContext *context);

  ModuleOp getModule() const { return *module; }
  Payload clone() const;

  /// The functions with a body, also those of nested modules.
  SmallVector<func::FuncOp> getFunctions() const;
  /// The function that has the name of `other`, which is in another file.
  /// Namesakes in nested modules pair up in order.
  func::FuncOp findCounterpart(func::FuncOp other) const;

  /// The line in the comment above `function`. The only public function of a
  /// file may have its line anywhere.
  StringRef getShapes(func::FuncOp function) const;

  /// Runs the `@__transform_main` of `script`, which may include the sequences
  /// of the schedule library.
  llvm::Error applyScript(const Payload &script);

private:
  void readShapes(StringRef text);

  OwningOpRef<ModuleOp> module;
  /// For each name, the lines of the functions that have it, in order.
  llvm::StringMap<SmallVector<std::string, 1>> shapesByName;
  std::string firstShapes;
};

} // namespace mlir::reshape::check

#endif // MLIR_RESHAPE_TOOLS_RESHAPE_CHECK_PAYLOAD_H
