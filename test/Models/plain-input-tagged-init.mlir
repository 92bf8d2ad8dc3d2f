// Rewritten or refused: keep the encoding on the smaller tensors, or refuse without leaving a reshape
// of the first operand behind.

// RUN: %unchanged %s %apply=drop_unit_dims

func.func @main(%a: tensor<1x5xf32>, %init: tensor<1x5xf32, "pinned">) -> tensor<1x5xf32, "pinned"> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<1x5xf32>)
      outs(%init : tensor<1x5xf32, "pinned">) attrs = {target} {
  ^bb0(%x: f32, %o: f32):
    %p = linalg.index 0 : index
    %q = linalg.index 1 : index
    %hundred = arith.constant 100 : index
    %ps = arith.muli %p, %hundred : index
    %pq = arith.addi %ps, %q : index
    %w = arith.index_cast %pq : index to i32
    %f = arith.sitofp %w : i32 to f32
    %v = arith.addf %x, %f : f32
    linalg.yield %v : f32
  } -> tensor<1x5xf32, "pinned">
  return %r : tensor<1x5xf32, "pinned">
}
