// One input is a scalar and the other is read transposed; no transpose or
// broadcast may be made to get a name.

// RUN: %rewrite %s %apply=specialize | FileCheck %s

// CHECK-NOT: linalg.{{transpose|broadcast}}

func.func @main(%a: tensor<3x2xf32>, %limit: f32) -> tensor<2x3xf32> {
  %e = tensor.empty() : tensor<2x3xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]} ins(%a, %limit : tensor<3x2xf32>, f32) outs(%e : tensor<2x3xf32>) {
  ^bb0(%x: f32, %l: f32, %o: f32):
    %v = arith.subf %l, %x : f32
    linalg.yield %v : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
