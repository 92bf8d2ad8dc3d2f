// That a sum of rows of n has `rows` times n elements does not give its rows: n may be zero.

// RUN: %rewrite %s --reshape-propagate | FileCheck %s
// RUN: %idempotent %s --reshape-propagate

// CHECK-LABEL: func @padded(
// CHECK: tensor.expand_shape {{.*}} output_shape [%arg2,
// shapes: 2x0, 0, 7
func.func @padded(%a: tensor<?x?xf32>, %b: tensor<?xf32>, %rows: index) -> (tensor<?x?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %columns = tensor.dim %a, %c1 : tensor<?x?xf32>
  %length = tensor.dim %b, %c0 : tensor<?xf32>
  %sums = linalg.reduce { arith.addf } ins(%a : tensor<?x?xf32>) outs(%b : tensor<?xf32>) dimensions = [0]
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %longer = tensor.pad %flat low[%length] high[0] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<?xf32> to tensor<?xf32>
  %view = tensor.expand_shape %longer [[0, 1]] output_shape [%rows, %columns] : tensor<?xf32> into tensor<?x?xf32>
  %init = tensor.empty(%columns, %rows) : tensor<?x?xf32>
  %r = linalg.transpose ins(%view : tensor<?x?xf32>) outs(%init : tensor<?x?xf32>) permutation = [1, 0]
  return %r, %sums : tensor<?x?xf32>, tensor<?xf32>
}

// CHECK-LABEL: func @concatenated(
// CHECK: tensor.expand_shape {{.*}} output_shape [%arg2,
// shapes: 2x0, 0, 7
func.func @concatenated(%a: tensor<?x?xf32>, %b: tensor<?xf32>, %rows: index) -> tensor<?x?xf32> {
  %c1 = arith.constant 1 : index
  %columns = tensor.dim %a, %c1 : tensor<?x?xf32>
  %sums = linalg.reduce { arith.addf } ins(%a : tensor<?x?xf32>) outs(%b : tensor<?xf32>) dimensions = [0]
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %longer = tensor.concat dim(0) %flat, %sums : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %view = tensor.expand_shape %longer [[0, 1]] output_shape [%rows, %columns] : tensor<?xf32> into tensor<?x?xf32>
  %init = tensor.empty(%columns, %rows) : tensor<?x?xf32>
  %r = linalg.transpose ins(%view : tensor<?x?xf32>) outs(%init : tensor<?x?xf32>) permutation = [1, 0]
  return %r : tensor<?x?xf32>
}

// The same goes for a tensor that a branch yields or a loop carries.
// CHECK-LABEL: func @yielded(
// CHECK: scf.if {{.*}} -> (tensor<?xf32>)
// shapes: 2x0, 7, 1
func.func @yielded(%a: tensor<?x?xf32>, %rows: index, %flag: i1) -> tensor<?x?xf32> {
  %c1 = arith.constant 1 : index
  %columns = tensor.dim %a, %c1 : tensor<?x?xf32>
  %chosen = scf.if %flag -> tensor<?xf32> {
    %x = math.exp %a : tensor<?x?xf32>
    %flat = tensor.collapse_shape %x [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
    scf.yield %flat : tensor<?xf32>
  } else {
    %x = arith.negf %a : tensor<?x?xf32>
    %flat = tensor.collapse_shape %x [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
    scf.yield %flat : tensor<?xf32>
  }
  %view = tensor.expand_shape %chosen [[0, 1]] output_shape [%rows, %columns] : tensor<?xf32> into tensor<?x?xf32>
  %init = tensor.empty(%columns, %rows) : tensor<?x?xf32>
  %r = linalg.transpose ins(%view : tensor<?x?xf32>) outs(%init : tensor<?x?xf32>) permutation = [1, 0]
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: func @carried(
// CHECK: scf.for {{.*}} -> (tensor<?xf32>)
// shapes: 2x0, 7, 3
func.func @carried(%a: tensor<?x?xf32>, %rows: index, %trips: index) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %columns = tensor.dim %a, %c1 : tensor<?x?xf32>
  %start = tensor.collapse_shape %a [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %last = scf.for %i = %c0 to %trips step %c1 iter_args(%state = %start) -> tensor<?xf32> {
    %view = tensor.expand_shape %state [[0, 1]] output_shape [%rows, %columns] : tensor<?xf32> into tensor<?x?xf32>
    %init = tensor.empty(%columns, %rows) : tensor<?x?xf32>
    %turned = linalg.transpose ins(%view : tensor<?x?xf32>) outs(%init : tensor<?x?xf32>) permutation = [1, 0]
    %other = tensor.empty(%rows, %columns) : tensor<?x?xf32>
    %back = linalg.transpose ins(%turned : tensor<?x?xf32>) outs(%other : tensor<?x?xf32>) permutation = [1, 0]
    %flat = tensor.collapse_shape %back [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
    scf.yield %flat : tensor<?xf32>
  }
  %r = tensor.expand_shape %last [[0, 1]] output_shape [%rows, %columns] : tensor<?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
