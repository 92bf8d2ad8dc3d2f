// The same elements can be listed in the new shape.

// RUN: %rewrite %s %apply=compose > %t
// RUN: FileCheck %s < %t

// CHECK: tensor.from_elements {{.*}} : tensor<2x1xf32>
// CHECK-NOT: expand_shape

func.func @main(%a: f32, %b: f32) -> tensor<2x1xf32> {
  %t = tensor.from_elements %a, %b : tensor<2xf32>
  %e = tensor.expand_shape %t [[0, 1]] output_shape [2, 1] {target} : tensor<2xf32> into tensor<2x1xf32>
  return %e : tensor<2x1xf32>
}
