// tile-attention.mlir must take PyTorch's current softmax, which zeroes rows that are wholly masked.
// RUN: reshape-run %s --script=%scripts/tile-attention.mlir -o %t
// RUN: reshape-check %s %t
// RUN: grep 'scf.forall (' %t
#all = affine_map<(h, i, j) -> (h, i, j)>
#row = affine_map<(h, i, j) -> (h, i)>
!t = tensor<4x8x8xf32>
func.func @attend(%q: !t, %k: !t, %v: !t, %masked: tensor<4x8xi1>) -> !t {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : !t
  %init = linalg.fill ins(%zero : f32) outs(%e : !t) -> !t
  %scores = linalg.batch_matmul ins(%q, %k : !t, !t) outs(%init : !t) -> !t
  %p = linalg.softmax dimension(2) ins(%scores : !t) outs(%e : !t) -> !t
  %guarded = linalg.generic {indexing_maps = [#row, #all, #all], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%masked, %p : tensor<4x8xi1>, !t) outs(%e : !t) {
  ^bb0(%m: i1, %x: f32, %o: f32):
    %r = arith.select %m, %zero, %x : f32
    linalg.yield %r : f32
  } -> !t
  %out = linalg.batch_matmul ins(%guarded, %v : !t, !t) outs(%init : !t) -> !t
  return %out : !t
}
