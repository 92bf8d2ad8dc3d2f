// Rewritten or refused: if the expansion moves above the pad, its size value dominates it and the
// padded extent is adjusted.

// RUN: %rewrite %s %apply=fuse_by_expansion | FileCheck %s

// CHECK: tensor.pad
// CHECK: return{{.*}}: tensor<?x3x8xf32>

// shapes: 6x5, 1
func.func @main(%a: tensor<?x5xf32>, %h: index) -> tensor<?x3x8xf32> {
  %fill = arith.constant 7.5 : f32
  %p = tensor.pad %a low[0, 1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %fill : f32
  } : tensor<?x5xf32> to tensor<?x8xf32>
  %n = arith.addi %h, %h : index
  %e = tensor.expand_shape %p [[0, 1], [2]] output_shape [%n, 3, 8] {target}
      : tensor<?x8xf32> into tensor<?x3x8xf32>
  return %e : tensor<?x3x8xf32>
}
