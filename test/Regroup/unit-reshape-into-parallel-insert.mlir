// The insert can drop the unit dim itself, as tensor.insert_slice does; no
// carried shape changes.

// RUN: %rewrite %s %apply=fuse_by_collapsing > %t
// RUN: FileCheck %s < %t

// CHECK: tensor.parallel_insert_slice {{.*}} : tensor<5xf32> into tensor<3x5xf32>

func.func @main(%a: tensor<3x5xf32>, %out: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = scf.forall (%i) in (3) shared_outs(%o = %out) -> tensor<3x5xf32> {
    %s = tensor.extract_slice %a[%i, 0] [1, 5] [1, 1] : tensor<3x5xf32> to tensor<5xf32>
    %n = linalg.negf ins(%s : tensor<5xf32>) outs(%s : tensor<5xf32>) -> tensor<5xf32>
    %e = tensor.expand_shape %n [[0, 1]] output_shape [1, 5] {target} : tensor<5xf32> into tensor<1x5xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %e into %o[%i, 0] [1, 5] [1, 1] : tensor<1x5xf32> into tensor<3x5xf32>
    }
  }
  return %r : tensor<3x5xf32>
}
