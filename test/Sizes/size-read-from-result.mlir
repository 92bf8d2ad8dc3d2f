// Rewritten or refused: the size is read from the result of the op itself; take it from the init
// instead, or refuse with the payload untouched.

// RUN: %rewrite %s %apply=fuse_by_expansion | FileCheck %s

// CHECK: tensor.dim %arg
// CHECK: linalg.generic{{.*}}outs({{.*}}: tensor<?x3xf32>)

// shapes: 12, 12
func.func @main(%a: tensor<?xf32>, %init: tensor<?xf32>) -> tensor<?x3xf32> {
  %g = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<?xf32>)
      outs(%init : tensor<?xf32>) {
  ^bb0(%x: f32, %o: f32):
    %v = arith.negf %x : f32
    linalg.yield %v : f32
  } -> tensor<?xf32>
  %zero = arith.constant 0 : index
  %three = arith.constant 3 : index
  %len = tensor.dim %g, %zero : tensor<?xf32>
  %rows = arith.divui %len, %three : index
  %e = tensor.expand_shape %g [[0, 1]] output_shape [%rows, 3] {target}
      : tensor<?xf32> into tensor<?x3xf32>
  return %e : tensor<?x3xf32>
}
