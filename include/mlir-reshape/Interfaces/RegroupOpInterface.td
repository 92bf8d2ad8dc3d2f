//===- RegroupOpInterface.td - Op interface ----------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_RESHAPE_INTERFACES_REGROUPOPINTERFACE_TD
#define MLIR_RESHAPE_INTERFACES_REGROUPOPINTERFACE_TD

include "mlir/IR/OpBase.td"

def RegroupOpInterface : OpInterface<"RegroupOpInterface"> {
  let cppNamespace = "::mlir::reshape";
  let description = [{
    An op whose loops can be split, merged and dropped. Every rewrite of
    mlir-reshape applies to an op that implements both methods.
  }];

  let methods = [
    InterfaceMethod<[{
        Returns the op's loops and the loop behind each dim, or failure if this
        op must be left alone. All shaped operands and results are ranked.
      }],
      "::mlir::FailureOr<::mlir::reshape::Rule>", "getRule">,
    InterfaceMethod<[{
        Completes a regrouping that the rule allows, and cannot fail. The ports
        already have their new operands and result types, and the insertion
        point is before the op. Updates the op's attributes, other operands and
        body and returns the op, or returns a new op to take its place.
      }],
      "::mlir::Operation *", "rebuild",
      (ins "::mlir::RewriterBase &":$rewriter,
           "const ::mlir::reshape::Regrouping &":$regrouping,
           "::mlir::reshape::SizeProvider &":$sizes)>
  ];
}

#endif // MLIR_RESHAPE_INTERFACES_REGROUPOPINTERFACE_TD
