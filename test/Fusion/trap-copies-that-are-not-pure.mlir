// One copy widens without sign before a matmul that widens its other input with
// sign, one rounds, and one writes only the diagonal of its init.

// RUN: %unchanged %s %apply=absorb

func.func @main(%a: tensor<3x3xi8>, %b: tensor<3x3xi8>, %c: tensor<3x3xi32>, %x: tensor<3x3xf32>, %d: tensor<3xf32>, %y: tensor<3x3xf32>)
    -> (tensor<3x3xi32>, tensor<3x3xf32>) {
  %e = tensor.empty() : tensor<3x3xi32>
  %wide = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%a : tensor<3x3xi8>) outs(%e : tensor<3x3xi32>) -> tensor<3x3xi32>
  %r = linalg.matmul ins(%wide, %b : tensor<3x3xi32>, tensor<3x3xi8>) outs(%c : tensor<3x3xi32>) -> tensor<3x3xi32>

  %h = tensor.empty() : tensor<3x3xf16>
  %rounded = linalg.copy ins(%x : tensor<3x3xf32>) outs(%h : tensor<3x3xf16>) -> tensor<3x3xf16>
  %patched = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%d : tensor<3xf32>) outs(%y : tensor<3x3xf32>) {
  ^bb0(%v: f32, %o: f32):
    linalg.yield %v : f32
  } -> tensor<3x3xf32>
  %q = linalg.matmul ins(%rounded, %patched : tensor<3x3xf16>, tensor<3x3xf32>) outs(%x : tensor<3x3xf32>) -> tensor<3x3xf32>
  return %r, %q : tensor<3x3xi32>, tensor<3x3xf32>
}
