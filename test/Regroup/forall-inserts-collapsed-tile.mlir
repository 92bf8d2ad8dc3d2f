// The offset is a multiple of 8, so the shared output can take the tile's split
// shape.

// RUN: %rewrite %s --reshape-propagate > %t
// RUN: %idempotent %s --reshape-propagate
// RUN: %interior 0 %t

func.func @main(%a: tensor<4x6x4xf32>, %out: tensor<6x16xf32>) -> tensor<6x16xf32> {
  %r = scf.forall (%i) in (2) shared_outs(%o = %out) -> tensor<6x16xf32> {
    %row = affine.apply affine_map<(i) -> (i * 2)>(%i)
    %col = affine.apply affine_map<(i) -> (i * 8)>(%i)
    %s = tensor.extract_slice %a[%row, 0, 0] [2, 6, 4] [1, 1, 1] : tensor<4x6x4xf32> to tensor<2x6x4xf32>
    %init = tensor.empty() : tensor<6x2x4xf32>
    %u = linalg.transpose ins(%s : tensor<2x6x4xf32>) outs(%init : tensor<6x2x4xf32>) permutation = [1, 0, 2]
    %c = tensor.collapse_shape %u [[0], [1, 2]] : tensor<6x2x4xf32> into tensor<6x8xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %c into %o[0, %col] [6, 8] [1, 1] : tensor<6x8xf32> into tensor<6x16xf32>
    }
  }
  return %r : tensor<6x16xf32>
}
