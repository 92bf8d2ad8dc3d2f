// Rewritten or refused: the result keeps its declared dynamic type although output_shape holds a
// literal for that dimension.

// RUN: %rewrite %s %apply=fuse_by_expansion | FileCheck %s

// CHECK: return{{.*}}: tensor<?x7xf32>

// shapes: 14, 14
func.func @main(%a: tensor<?xf32>, %init: tensor<?xf32>) -> tensor<?x7xf32> {
  %g = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<?xf32>)
      outs(%init : tensor<?xf32>) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> tensor<?xf32>
  %e = tensor.expand_shape %g [[0, 1]] output_shape [2, 7] {target}
      : tensor<?xf32> into tensor<?x7xf32>
  return %e : tensor<?x7xf32>
}
