// The output of cpu.mlir must compile for a CPU with AVX512-BF16. LLVM 22 aborts on this vector compare, not on the scalar one.
// RUN: reshape-run %s --script %scripts/cpu.mlir -o %t
// RUN: %lower %t | mlir-translate --mlir-to-llvmir | opt -O3 -mtriple=x86_64 -mcpu=sapphirerapids | llc -O3 -mcpu=sapphirerapids -o /dev/null
func.func @f(%a: tensor<4x16xbf16>, %o: tensor<16xi16>) -> tensor<16xi16> {
  %r = linalg.reduce ins(%a : tensor<4x16xbf16>) outs(%o : tensor<16xi16>) dimensions = [0] (%x: bf16, %s: i16) {
    %z = arith.constant 0.0 : bf16
    %c = arith.cmpf ogt, %x, %z : bf16
    %n = arith.extui %c : i1 to i16
    %t = arith.addi %s, %n : i16
    linalg.yield %t : i16
  }
  return %r : tensor<16xi16>
}
