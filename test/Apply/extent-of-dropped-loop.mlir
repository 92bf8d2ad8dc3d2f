// Rewritten: the unit loop goes, and the result's dynamic extent is still 1.

// RUN: %rewrite %s %apply=drop_unit_dims | FileCheck %s

// CHECK: linalg.generic{{.*}}iterator_types = ["parallel"]

// shapes: -, 4x1
func.func @main(%a: tensor<4x1xf32>, %b: tensor<4x?xf32>) -> index {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]} ins(%a : tensor<4x1xf32>) outs(%b : tensor<4x?xf32>) attrs = {target} {
  ^bb0(%x: f32, %o: f32):
    linalg.yield %x : f32
  } -> tensor<4x?xf32>
  %c1 = arith.constant 1 : index
  %n = tensor.dim %r, %c1 : tensor<4x?xf32>
  return %n : index
}
