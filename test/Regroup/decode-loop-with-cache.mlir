// The loop can carry the state and the cache split into heads.

// RUN: %rewrite %s --reshape-propagate > %t
// RUN: %idempotent %s --reshape-propagate
// RUN: %interior 0 %t

func.func @decode(%h0: tensor<1x32xf32>, %wk: tensor<32x32xf32>, %wq: tensor<32x32xf32>, %bias: tensor<1x32xf32>) -> tensor<1x32xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %z = arith.constant 0.0 : f32
  %ce = tensor.empty() : tensor<8x32xf32>
  %cache0 = linalg.fill ins(%z : f32) outs(%ce : tensor<8x32xf32>) -> tensor<8x32xf32>
  %e = tensor.empty() : tensor<1x32xf32>
  %h1 = linalg.add ins(%h0, %bias : tensor<1x32xf32>, tensor<1x32xf32>) outs(%e : tensor<1x32xf32>) -> tensor<1x32xf32>
  %r:2 = scf.for %t = %c0 to %c8 step %c1 iter_args(%h = %h1, %cache = %cache0) -> (tensor<1x32xf32>, tensor<8x32xf32>) {
    %f = linalg.fill ins(%z : f32) outs(%e : tensor<1x32xf32>) -> tensor<1x32xf32>
    %k = linalg.matmul ins(%h, %wk : tensor<1x32xf32>, tensor<32x32xf32>) outs(%f : tensor<1x32xf32>) -> tensor<1x32xf32>
    %q = linalg.matmul ins(%h, %wq : tensor<1x32xf32>, tensor<32x32xf32>) outs(%f : tensor<1x32xf32>) -> tensor<1x32xf32>
    %new = tensor.insert_slice %k into %cache[%t, 0] [1, 32] [1, 1] : tensor<1x32xf32> into tensor<8x32xf32>
    %n = arith.addi %t, %c1 : index
    %live = tensor.extract_slice %new[0, 0] [%n, 32] [1, 1] : tensor<8x32xf32> to tensor<?x32xf32>
    %kh = tensor.expand_shape %live [[0], [1, 2]] output_shape [%n, 4, 8] : tensor<?x32xf32> into tensor<?x4x8xf32>
    %qh = tensor.expand_shape %q [[0], [1, 2]] output_shape [1, 4, 8] : tensor<1x32xf32> into tensor<1x4x8xf32>
    %se = tensor.empty(%n) : tensor<4x1x?xf32>
    %sf = linalg.fill ins(%z : f32) outs(%se : tensor<4x1x?xf32>) -> tensor<4x1x?xf32>
    %s = linalg.contract indexing_maps = [affine_map<(h,m,t,d)->(m,h,d)>, affine_map<(h,m,t,d)->(t,h,d)>, affine_map<(h,m,t,d)->(h,m,t)>] ins(%qh, %kh : tensor<1x4x8xf32>, tensor<?x4x8xf32>) outs(%sf : tensor<4x1x?xf32>) -> tensor<4x1x?xf32>
    %p = linalg.tanh ins(%s : tensor<4x1x?xf32>) outs(%se : tensor<4x1x?xf32>) -> tensor<4x1x?xf32>
    %oe = tensor.empty() : tensor<1x4x8xf32>
    %of = linalg.fill ins(%z : f32) outs(%oe : tensor<1x4x8xf32>) -> tensor<1x4x8xf32>
    %o = linalg.contract indexing_maps = [affine_map<(h,m,t,d)->(h,m,t)>, affine_map<(h,m,t,d)->(t,h,d)>, affine_map<(h,m,t,d)->(m,h,d)>] ins(%p, %kh : tensor<4x1x?xf32>, tensor<?x4x8xf32>) outs(%of : tensor<1x4x8xf32>) -> tensor<1x4x8xf32>
    %flat = tensor.collapse_shape %o [[0], [1, 2]] : tensor<1x4x8xf32> into tensor<1x32xf32>
    %hn = linalg.tanh ins(%flat : tensor<1x32xf32>) outs(%h : tensor<1x32xf32>) -> tensor<1x32xf32>
    scf.yield %hn, %new : tensor<1x32xf32>, tensor<8x32xf32>
  }
  return %r#0 : tensor<1x32xf32>
}
