// Each producer has one user, but that reads it at two points, through
// overlapping windows, or in every trip of a loop: each exp would run more than
// once.

// RUN: %unchanged %s %apply=fuse_elementwise

#id = affine_map<(i, j) -> (i, j)>
#flip = affine_map<(i, j) -> (j, i)>
#vec = affine_map<(i) -> (i)>
!t = tensor<4x4xf32>
!v = tensor<6xf32>
func.func @main(%a: !t, %s: !v, %taps: tensor<3xf32>, %c: tensor<4xf32>, %u: !v) -> (!t, tensor<4xf32>, !v) {
  %e = tensor.empty() : !t
  %p = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]} ins(%a : !t) outs(%e : !t) {
  ^bb0(%x: f32, %o: f32):
    %g = math.exp %x : f32
    linalg.yield %g : f32
  } -> !t
  %skew = linalg.generic {indexing_maps = [#id, #flip, #id], iterator_types = ["parallel", "parallel"]} ins(%p, %p : !t, !t) outs(%e : !t) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %v = arith.subf %x, %y : f32
    linalg.yield %v : f32
  } -> !t

  %f = tensor.empty() : !v
  %q = linalg.generic {indexing_maps = [#vec, #vec], iterator_types = ["parallel"]} ins(%s : !v) outs(%f : !v) {
  ^bb0(%x: f32, %o: f32):
    %g = math.exp %x : f32
    linalg.yield %g : f32
  } -> !v
  %filtered = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
                              iterator_types = ["parallel", "reduction"]}
      ins(%q, %taps : !v, tensor<3xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %m = arith.mulf %x, %y : f32
    %v = arith.addf %sum, %m : f32
    linalg.yield %v : f32
  } -> tensor<4xf32>

  %decay = linalg.generic {indexing_maps = [#vec, #vec], iterator_types = ["parallel"]} ins(%u : !v) outs(%f : !v) {
  ^bb0(%x: f32, %o: f32):
    %g = math.exp %x : f32
    linalg.yield %g : f32
  } -> !v
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %state = scf.for %t = %c0 to %c5 step %c1 iter_args(%h = %s) -> !v {
    %n = linalg.generic {indexing_maps = [#vec, #vec], iterator_types = ["parallel"]} ins(%decay : !v) outs(%h : !v) {
    ^bb0(%x: f32, %o: f32):
      %v = arith.mulf %x, %o : f32
      linalg.yield %v : f32
    } -> !v
    scf.yield %n : !v
  }
  return %skew, %filtered, %state : !t, tensor<4xf32>, !v
}
