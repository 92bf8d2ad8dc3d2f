// The second result is stored transposed and read transposed, so both come from
// one point of the producer and one exp does for both.

// RUN: %rewrite %s %apply=fuse_elementwise | FileCheck %s

// CHECK-COUNT-1: math.exp
// CHECK-NOT: {{math.exp|linalg.generic}}

#id = affine_map<(i, j) -> (i, j)>
#flip = affine_map<(i, j) -> (j, i)>
!t = tensor<4x4xf32>
func.func @main(%a: !t, %b: !t) -> !t {
  %e = tensor.empty() : !t
  %p:2 = linalg.generic {indexing_maps = [#id, #id, #id, #flip], iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : !t, !t) outs(%e, %e : !t, !t) {
  ^bb0(%x: f32, %y: f32, %o0: f32, %o1: f32):
    %g = math.exp %x : f32
    %h = arith.mulf %g, %y : f32
    linalg.yield %g, %h : f32, f32
  } -> (!t, !t)
  %r = linalg.generic {indexing_maps = [#flip, #id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%p#1, %p#0 : !t, !t) outs(%e : !t) {
  ^bb0(%h: f32, %g: f32, %o: f32):
    %v = arith.subf %h, %g : f32
    linalg.yield %v : f32
  } -> !t
  return %r : !t
}
