// tile-attention.mlir must fuse the scores when the exporter wrote `math.exp` on tensors.
// RUN: reshape-run %s --script=%scripts/tile-attention.mlir --canonicalize -o %t
// RUN: reshape-check %s %t
// RUN: FileCheck %s < %t
// CHECK-NOT: math.exp
// CHECK: scf.forall
// CHECK: math.exp
!t = tensor<4x8x8xf32>
func.func @attend(%q: !t, %k: !t, %v: !t, %log_sums: !t) -> !t {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : !t
  %init = linalg.fill ins(%zero : f32) outs(%e : !t) -> !t
  %scores = linalg.batch_matmul ins(%q, %k : !t, !t) outs(%init : !t) -> !t
  %shifted = linalg.sub ins(%scores, %log_sums : !t, !t) outs(%e : !t) -> !t
  %p = math.exp %shifted : !t
  %out = linalg.batch_matmul ins(%p, %v : !t, !t) outs(%init : !t) -> !t
  return %out : !t
}
