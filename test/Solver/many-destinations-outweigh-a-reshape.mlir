// No number of reshapes before destinations is worth an interior one.
// RUN: awk -v n=257 '/_N/ && !/RUN/ { body = body $0 "\n"; next } /^  return/ { for (i = 1; i <= n; i++) { s = body; gsub(/_N/, i, s); gsub(/_P/, i - 1, s); printf "%%s", s } } { print }' %s > %t
// RUN: reshape-run %t -o /dev/null 2>&1 | grep '0 before, 0 after'
func.func private @f() -> tensor<6xf32>
func.func @main(%d: memref<2x3xf32, strided<[8, 1]>>) {
  %v0 = call @f() : () -> tensor<6xf32>
  %v_N = math.exp %v_P : tensor<6xf32>
  %e_N = tensor.expand_shape %v_N [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  bufferization.materialize_in_destination %e_N in writable %d : (tensor<2x3xf32>, memref<2x3xf32, strided<[8, 1]>>) -> ()
  return
}
