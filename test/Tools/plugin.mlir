// RUN: mlir-opt --load-dialect-plugin=%plugin --load-pass-plugin=%plugin %s 2>&1 | FileCheck %s
// RUN: reshape-opt %s | FileCheck %s

// CHECK-NOT: Failed to load
// CHECK: func.func private @f()
func.func private @f()
