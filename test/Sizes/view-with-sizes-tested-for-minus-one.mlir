// A size read from a tensor is never negative, so each select gives that size
// and the view only splits the last dim.

// RUN: %rewrite %s --reshape-propagate > %t
// RUN: %idempotent %s --reshape-propagate
// RUN: %interior 0 %t

// shapes: 2x3x8, -, -
func.func @main(%a: tensor<?x?x8xf32>, %w: tensor<8x8xf32>, %c: tensor<8xf32>) -> tensor<?x2x?x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %two = arith.constant 2 : i64
  %four = arith.constant 4 : i64
  %b = tensor.dim %a, %c0 : tensor<?x?x8xf32>
  %t = tensor.dim %a, %c1 : tensor<?x?x8xf32>
  %bi = arith.index_cast %b : index to i64
  %ti = arith.index_cast %t : index to i64
  %rows = arith.muli %bi, %ti : i64
  %b_open = arith.cmpi slt, %bi, %zero : i64
  %t_open = arith.cmpi slt, %ti, %zero : i64
  %b_rest = arith.divsi %rows, %ti : i64
  %t_rest = arith.divsi %rows, %bi : i64
  %bs = arith.select %b_open, %b_rest, %bi : i64
  %ts = arith.select %t_open, %t_rest, %ti : i64
  %e0 = tensor.empty(%b, %t) : tensor<?x?x8xf32>
  %bias = linalg.broadcast ins(%c : tensor<8xf32>) outs(%e0 : tensor<?x?x8xf32>) dimensions = [0, 1]
  %p = linalg.contract indexing_maps = [affine_map<(b, t, n, k) -> (b, t, k)>, affine_map<(b, t, n, k) -> (k, n)>, affine_map<(b, t, n, k) -> (b, t, n)>]
      ins(%a, %w : tensor<?x?x8xf32>, tensor<8x8xf32>) outs(%bias : tensor<?x?x8xf32>) -> tensor<?x?x8xf32>
  %shape = tensor.from_elements %bs, %ts, %two, %four : tensor<4xi64>
  %v = tensor.reshape %p(%shape) : (tensor<?x?x8xf32>, tensor<4xi64>) -> tensor<?x?x2x4xf32>
  %vb = arith.index_cast %bs : i64 to index
  %vt = arith.index_cast %ts : i64 to index
  %e1 = tensor.empty(%vb, %vt) : tensor<?x2x?x4xf32>
  %r = linalg.transpose ins(%v : tensor<?x?x2x4xf32>) outs(%e1 : tensor<?x2x?x4xf32>) permutation = [0, 2, 1, 3]
  return %r : tensor<?x2x?x4xf32>
}
