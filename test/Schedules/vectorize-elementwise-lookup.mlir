// vectorize-elementwise.mlir must not let MLIR take the lookup a[i + i] for a
// contiguous one.
// RUN: reshape-check %s --script %scripts/vectorize-elementwise.mlir
#id1 = affine_map<(i) -> (i)>
func.func @f(%a: tensor<64xf32>) -> tensor<32xf32> {
  %e = tensor.empty() : tensor<32xf32>
  %c2 = arith.constant 2 : index
  %0 = linalg.generic {indexing_maps = [#id1], iterator_types = ["parallel"]} outs(%e : tensor<32xf32>) {
  ^bb0(%o: f32):
    %i = linalg.index 0 : index
    %k = arith.addi %i, %i : index
    %v = tensor.extract %a[%k] : tensor<64xf32>
    linalg.yield %v : f32
  } -> tensor<32xf32>
  return %0 : tensor<32xf32>
}
