// What lowers before @reshape_to_matmuls must lower after it.
// RUN: reshape-opt %s --transform-preload-library=transform-library-paths=%library --transform-interpreter=entry-point=reshape_to_matmuls -o %t
// RUN: %lower %t | mlir-translate --mlir-to-llvmir -o /dev/null
func.func @f(%x: tensor<?x?x8xf32>, %w: tensor<8x16xf32>, %bias: tensor<?x?x16xf32>) -> tensor<?x?x16xf32> {
  %r = linalg.contract indexing_maps = [affine_map<(b, s, n, k) -> (b, s, k)>, affine_map<(b, s, n, k) -> (k, n)>, affine_map<(b, s, n, k) -> (b, s, n)>]
      ins(%x, %w : tensor<?x?x8xf32>, tensor<8x16xf32>) outs(%bias : tensor<?x?x16xf32>) -> tensor<?x?x16xf32>
  return %r : tensor<?x?x16xf32>
}
