//===- RegistrationTest.cpp - Tests of registerExtensions -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir-reshape/Registration.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/IR/MLIRContext.h"
#include "gtest/gtest.h"

using namespace mlir;

TEST(Registration, LoadsNoDialectUntilAsked) {
  DialectRegistry registry;
  reshape::registerExtensions(registry);
  MLIRContext context(registry);
  EXPECT_EQ(context.getLoadedDialect<transform::TransformDialect>(), nullptr);
}
