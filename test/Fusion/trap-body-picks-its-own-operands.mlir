// What counts is what the body reads and yields: second minus first, first
// times a captured scalar, the init over an input, an input beside a dead exp.

// RUN: reshape-opt %s %apply=specialize -o %t
// RUN: reshape-check %s %t

#id = affine_map<(i, j) -> (i, j)>
#two = {indexing_maps = [#id, #id, #id], iterator_types = ["parallel", "parallel"]}
#one = {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
!t = tensor<2x3xf32>
func.func @main(%a: !t, %b: !t, %c: !t, %gain: f32) -> (!t, !t, !t, !t) {
  %swapped = linalg.generic #two ins(%a, %b : !t, !t) outs(%c : !t) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %v = arith.subf %y, %x : f32
    linalg.yield %v : f32
  } -> !t
  %scaled = linalg.generic #two ins(%a, %b : !t, !t) outs(%c : !t) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %v = arith.mulf %x, %gain : f32
    linalg.yield %v : f32
  } -> !t
  %in_place = linalg.generic #two ins(%a, %b : !t, !t) outs(%c : !t) {
  ^bb0(%x: f32, %y: f32, %o: f32):
    %v = arith.divf %o, %y : f32
    linalg.yield %v : f32
  } -> !t
  %plain = linalg.generic #one ins(%a : !t) outs(%c : !t) {
  ^bb0(%x: f32, %o: f32):
    %dead = math.exp %x : f32
    linalg.yield %x : f32
  } -> !t
  return %swapped, %scaled, %in_place, %plain : !t, !t, !t, !t
}
