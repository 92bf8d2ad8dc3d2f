// Fusion must drop a result that nothing reads, as stock fusion does: PyTorch's softmax
// takes a max with an unused argmax, and tile_and_fuse takes no op with two results.
// RUN: mlir-opt %s --linalg-fuse-elementwise-ops --canonicalize | not grep i64
// RUN: reshape-opt %s --reshape-fuse --canonicalize -o %t
// RUN: reshape-check %s %t
// RUN: not grep i64 %t
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @row_max(%x: tensor<32x48xf32>) -> tensor<32xf32> {
  %low = arith.constant 0xFF800000 : f32
  %first = arith.constant 0 : i64
  %e0 = tensor.empty() : tensor<32xf32>
  %best0 = linalg.fill ins(%low : f32) outs(%e0 : tensor<32xf32>) -> tensor<32xf32>
  %e1 = tensor.empty() : tensor<32xi64>
  %where0 = linalg.fill ins(%first : i64) outs(%e1 : tensor<32xi64>) -> tensor<32xi64>
  %best, %where = linalg.generic {indexing_maps = [#all, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<32x48xf32>) outs(%best0, %where0 : tensor<32xf32>, tensor<32xi64>) {
  ^bb0(%v: f32, %b: f32, %w: i64):
    %larger = arith.cmpf ogt, %v, %b : f32
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %w2 = arith.select %larger, %here, %w : i64
    %b2 = arith.maximumf %v, %b : f32
    linalg.yield %b2, %w2 : f32, i64
  } -> (tensor<32xf32>, tensor<32xi64>)
  return %best : tensor<32xf32>
}
