// RUN: %rewrite %s %apply=fuse_loops | FileCheck %s

// CHECK:      scf.forall
// CHECK:        %[[EXP:.+]] = math.exp %{{.*}} : tensor<[[ROWS:[0-9]+]]x2x8xf32>
// CHECK:        tensor.extract_slice %[[EXP]][0, 1, 0] {{.*}} to tensor<[[ROWS]]x8xf32>
// CHECK:        math.tanh
// CHECK:      scf.forall.in_parallel
func.func @second_half(%x: tensor<16x2x8xf32>) -> tensor<16x8xf32> {
  %0 = math.exp %x : tensor<16x2x8xf32>
  %1 = tensor.extract_slice %0[0, 1, 0] [16, 1, 8] [1, 1, 1] : tensor<16x2x8xf32> to tensor<16x8xf32>
  %2 = math.tanh %1 : tensor<16x8xf32>
  return %2 : tensor<16x8xf32>
}
