// Equal reshapes of one tensor are built once. No transpose here fits the
// shape of another.

// RUN: %rewrite %s --reshape-propagate | FileCheck %s
// RUN: %idempotent %s --reshape-propagate

// CHECK-LABEL: func @old_chains(
// CHECK: %[[FLAT:.*]] = tensor.collapse_shape
// CHECK-NOT: tensor.collapse_shape
// CHECK: tensor.expand_shape %[[FLAT]] {{.*}} into tensor<4x6xf32>
// CHECK-NOT: tensor.collapse_shape
// CHECK: tensor.expand_shape %[[FLAT]] {{.*}} into tensor<8x3xf32>
func.func @old_chains(%x: tensor<4x6xf32>, %tall: tensor<6x4xf32>, %wide: tensor<3x8xf32>)
    -> (tensor<6x4xf32>, tensor<3x8xf32>) {
  %t = linalg.transpose ins(%x : tensor<4x6xf32>) outs(%tall : tensor<6x4xf32>) permutation = [1, 0]
  %flat0 = tensor.collapse_shape %t [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %a = tensor.expand_shape %flat0 [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  %flat1 = tensor.collapse_shape %t [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %b = tensor.expand_shape %flat1 [[0, 1]] output_shape [8, 3] : tensor<24xf32> into tensor<8x3xf32>
  %ta = linalg.transpose ins(%a : tensor<4x6xf32>) outs(%tall : tensor<6x4xf32>) permutation = [1, 0]
  %tb = linalg.transpose ins(%b : tensor<8x3xf32>) outs(%wide : tensor<3x8xf32>) permutation = [1, 0]
  return %ta, %tb : tensor<6x4xf32>, tensor<3x8xf32>
}

// The exp takes the shape of the transpose, and both its views are new.
// CHECK-LABEL: func @new_chains(
// CHECK: %[[EXP:.*]] = math.exp %{{.*}} : tensor<6x4xf32>
// CHECK: %[[FLAT:.*]] = tensor.collapse_shape %[[EXP]]
// CHECK-NEXT: tensor.expand_shape %[[FLAT]] {{.*}} into tensor<4x6xf32>
// CHECK-NEXT: tensor.expand_shape %[[FLAT]] {{.*}} into tensor<8x3xf32>
// CHECK-NEXT: return
func.func @new_chains(%x: tensor<4x6xf32>, %init: tensor<6x4xf32>) -> (tensor<4x6xf32>, tensor<8x3xf32>) {
  %t = linalg.transpose ins(%x : tensor<4x6xf32>) outs(%init : tensor<6x4xf32>) permutation = [1, 0]
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %exp = math.exp %flat : tensor<24xf32>
  %a = tensor.expand_shape %exp [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  %b = tensor.expand_shape %exp [[0, 1]] output_shape [8, 3] : tensor<24xf32> into tensor<8x3xf32>
  return %a, %b : tensor<4x6xf32>, tensor<8x3xf32>
}

// CHECK-LABEL: func @dynamic_chains(
// CHECK: %[[FLAT:.*]] = tensor.collapse_shape
// CHECK-NOT: tensor.collapse_shape
// CHECK: tensor.expand_shape %[[FLAT]] {{.*}} into tensor<?x4x6xf32>
// CHECK-NOT: tensor.collapse_shape
// CHECK: tensor.expand_shape %[[FLAT]] {{.*}} into tensor<?x8x3xf32>
// shapes: 5x4x6
func.func @dynamic_chains(%x: tensor<?x4x6xf32>) -> (tensor<?x6x4xf32>, tensor<?x3x8xf32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x4x6xf32>
  %tall = tensor.empty(%n) : tensor<?x6x4xf32>
  %wide = tensor.empty(%n) : tensor<?x3x8xf32>
  %t = linalg.transpose ins(%x : tensor<?x4x6xf32>) outs(%tall : tensor<?x6x4xf32>) permutation = [0, 2, 1]
  %flat0 = tensor.collapse_shape %t [[0], [1, 2]] : tensor<?x6x4xf32> into tensor<?x24xf32>
  %a = tensor.expand_shape %flat0 [[0], [1, 2]] output_shape [%n, 4, 6] : tensor<?x24xf32> into tensor<?x4x6xf32>
  %flat1 = tensor.collapse_shape %t [[0], [1, 2]] : tensor<?x6x4xf32> into tensor<?x24xf32>
  %b = tensor.expand_shape %flat1 [[0], [1, 2]] output_shape [%n, 8, 3] : tensor<?x24xf32> into tensor<?x8x3xf32>
  %ta = linalg.transpose ins(%a : tensor<?x4x6xf32>) outs(%tall : tensor<?x6x4xf32>) permutation = [0, 2, 1]
  %tb = linalg.transpose ins(%b : tensor<?x8x3xf32>) outs(%wide : tensor<?x3x8xf32>) permutation = [0, 2, 1]
  return %ta, %tb : tensor<?x6x4xf32>, tensor<?x3x8xf32>
}

// CHECK-LABEL: func @both_branches(
// CHECK: %[[WIDE:.*]] = tensor.expand_shape
// CHECK-NEXT: scf.if
// CHECK-NEXT: linalg.transpose ins(%[[WIDE]] :
// CHECK: else
// CHECK-NEXT: linalg.transpose ins(%[[WIDE]] :
func.func @both_branches(%x: tensor<4x6xf32>, %tall: tensor<6x4xf32>, %which: i1) -> tensor<6x4xf32> {
  %t = linalg.transpose ins(%x : tensor<4x6xf32>) outs(%tall : tensor<6x4xf32>) permutation = [1, 0]
  %r = scf.if %which -> tensor<6x4xf32> {
    %flat = tensor.collapse_shape %t [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
    %wide = tensor.expand_shape %flat [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
    %a = linalg.transpose ins(%wide : tensor<4x6xf32>) outs(%tall : tensor<6x4xf32>) permutation = [1, 0]
    scf.yield %a : tensor<6x4xf32>
  } else {
    %flat = tensor.collapse_shape %t [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
    %wide = tensor.expand_shape %flat [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
    %b = linalg.transpose ins(%wide : tensor<4x6xf32>) outs(%tall : tensor<6x4xf32>) permutation = [1, 0]
    %negated = arith.negf %b : tensor<6x4xf32>
    scf.yield %negated : tensor<6x4xf32>
  }
  return %r : tensor<6x4xf32>
}
