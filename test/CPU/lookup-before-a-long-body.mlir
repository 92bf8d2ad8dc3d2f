// The lookup goes lane by lane, and only in the lanes that are used.

// RUN: reshape-opt %s %apply=vectorize_for_avx2 -o %t
// RUN: FileCheck %s --implicit-check-not=linalg.generic < %t
// RUN: reshape-check %s %t --bufferize

// CHECK: vector.extract {{.*}} : index from vector<8xindex>
// CHECK: tensor.extract %arg0
// CHECK: arith.divf {{.*}} : vector<8xf32>

// shapes: -, 3x21
func.func @main(%table: tensor<3x42xf32>, %x: tensor<3x?xf32>) -> tensor<3x?xf32> {
  %c2 = arith.constant 2 : index
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%x : tensor<3x?xf32>) {
  ^bb0(%old: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %even = arith.muli %j, %c2 : index
    %0 = tensor.extract %table[%i, %even] : tensor<3x42xf32>
    %1 = arith.divf %0, %old : f32
    %2 = math.roundeven %1 : f32
    %3 = arith.addf %2, %0 : f32
    %4 = arith.maximumf %3, %old : f32
    %5 = arith.mulf %4, %1 : f32
    %6 = arith.subf %5, %2 : f32
    %7 = arith.minimumf %6, %3 : f32
    %8 = arith.addf %7, %5 : f32
    linalg.yield %8 : f32
  } -> tensor<3x?xf32>
  return %r : tensor<3x?xf32>
}
