// The loop starts at 0 and steps by 8, so 4 divides the offset.

// RUN: %rewrite %s %apply=fuse_by_expansion > %t
// RUN: FileCheck %s < %t

// CHECK: tensor.extract_slice {{.*}} : tensor<6x4xf32> to tensor<2x4xf32>

func.func @main(%a: tensor<24xf32>, %acc: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c24 = arith.constant 24 : index
  %r = scf.for %i = %c0 to %c24 step %c8 iter_args(%o = %acc) -> tensor<2x4xf32> {
    %s = tensor.extract_slice %a[%i] [8] [1] : tensor<24xf32> to tensor<8xf32>
    %e = tensor.expand_shape %s [[0, 1]] output_shape [2, 4] {target} : tensor<8xf32> into tensor<2x4xf32>
    %n = linalg.add ins(%e, %o : tensor<2x4xf32>, tensor<2x4xf32>) outs(%o : tensor<2x4xf32>) -> tensor<2x4xf32>
    scf.yield %n : tensor<2x4xf32>
  }
  return %r : tensor<2x4xf32>
}
