// The CPU schedule and its lowering must take a softmax on buffers, as they take a matmul.
// RUN: reshape-run %s --script=%scripts/cpu.mlir -o %t
// RUN: %lower %t -o %t.llvm
// RUN: mlir-translate --mlir-to-llvmir %t.llvm -o /dev/null
func.func @main(%x: memref<8x16xf32>, %o: memref<8x16xf32>) {
  linalg.softmax dimension(1) ins(%x : memref<8x16xf32>) outs(%o : memref<8x16xf32>)
  return
}
