// A view that needs no fact from inside a region is built outside it, once.

// RUN: %rewrite %s --reshape-propagate | FileCheck %s
// RUN: %idempotent %s --reshape-propagate

func.func private @fixed(%x: tensor<?x2x3xf32>) -> tensor<?x2x3xf32> {
  %r = arith.negf %x : tensor<?x2x3xf32>
  return %r : tensor<?x2x3xf32>
}
func.func private @flat(%x: tensor<?xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}
func.func private @rows(%x: tensor<?x6xf32>) -> tensor<?x6xf32> {
  return %x : tensor<?x6xf32>
}

// CHECK-LABEL: func @shared(
// CHECK:       %[[VIEW:.*]] = tensor.expand_shape
// CHECK-NEXT:  scf.if
// CHECK-NEXT:    call @fixed(%[[VIEW]])
// CHECK:       else
// CHECK-NEXT:    call @fixed(%[[VIEW]])
// shapes: 4x6, 1
// shapes: 0x6, 0
func.func @shared(%x: tensor<?x6xf32>, %which: i1) -> tensor<?x2x3xf32> {
  %c0 = arith.constant 0 : index
  %y = func.call @rows(%x) : (tensor<?x6xf32>) -> tensor<?x6xf32>
  %r = scf.if %which -> tensor<?x2x3xf32> {
    %n = tensor.dim %y, %c0 : tensor<?x6xf32>
    %view = tensor.expand_shape %y [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
    %once = func.call @fixed(%view) : (tensor<?x2x3xf32>) -> tensor<?x2x3xf32>
    scf.yield %once : tensor<?x2x3xf32>
  } else {
    %n = tensor.dim %y, %c0 : tensor<?x6xf32>
    %view = tensor.expand_shape %y [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
    %once = func.call @fixed(%view) : (tensor<?x2x3xf32>) -> tensor<?x2x3xf32>
    %twice = func.call @fixed(%once) : (tensor<?x2x3xf32>) -> tensor<?x2x3xf32>
    scf.yield %twice : tensor<?x2x3xf32>
  }
  return %r : tensor<?x2x3xf32>
}

// That 6 divides the size is known only in the first two cases.
// CHECK-LABEL: func @split_stays_inside(
// CHECK-NOT:   tensor.expand_shape
// CHECK:       case 0
// CHECK:         tensor.expand_shape
// CHECK:       case 1
// CHECK:         tensor.expand_shape
// shapes: 12, 1, 2x6
// shapes: 7, 2, 2x6
func.func @split_stays_inside(%x: tensor<?xf32>, %which: index, %other: tensor<?x6xf32>) -> tensor<?x6xf32> {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %y = func.call @flat(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %size = tensor.dim %y, %c0 : tensor<?xf32>
  %n = arith.divui %size, %c6 : index
  %r = scf.index_switch %which -> tensor<?x6xf32>
  case 0 {
    %view = tensor.expand_shape %y [[0, 1]] output_shape [%n, 6] : tensor<?xf32> into tensor<?x6xf32>
    %same = func.call @rows(%view) : (tensor<?x6xf32>) -> tensor<?x6xf32>
    scf.yield %same : tensor<?x6xf32>
  }
  case 1 {
    %view = tensor.expand_shape %y [[0, 1]] output_shape [%n, 6] : tensor<?xf32> into tensor<?x6xf32>
    %same = func.call @rows(%view) : (tensor<?x6xf32>) -> tensor<?x6xf32>
    scf.yield %same : tensor<?x6xf32>
  }
  default {
    scf.yield %other : tensor<?x6xf32>
  }
  return %r : tensor<?x6xf32>
}
