// One cast attribute cannot say unsigned times signed, a product rounded before
// it is widened, or a bitcast.

// RUN: %unchanged %s %apply=specialize

#lhs = affine_map<(m, n, k) -> (m, k)>
#rhs = affine_map<(m, n, k) -> (k, n)>
#acc = affine_map<(m, n, k) -> (m, n)>
#product = {indexing_maps = [#lhs, #rhs, #acc], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @main(%a: tensor<2x5xi8>, %b: tensor<5x3xi8>, %c: tensor<2x3xi32>,
                %ha: tensor<2x5xf16>, %hb: tensor<5x3xf16>, %fc: tensor<2x3xf32>, %fa: tensor<2x5xf32>, %fb: tensor<5x3xf32>)
    -> (tensor<2x3xi32>, tensor<2x3xf32>, tensor<2x3xi32>) {
  %mixed = linalg.generic #product ins(%a, %b : tensor<2x5xi8>, tensor<5x3xi8>) outs(%c : tensor<2x3xi32>) {
  ^bb0(%x: i8, %y: i8, %sum: i32):
    %wx = arith.extui %x : i8 to i32
    %wy = arith.extsi %y : i8 to i32
    %p = arith.muli %wx, %wy : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<2x3xi32>
  %late = linalg.generic #product ins(%ha, %hb : tensor<2x5xf16>, tensor<5x3xf16>) outs(%fc : tensor<2x3xf32>) {
  ^bb0(%x: f16, %y: f16, %sum: f32):
    %p = arith.mulf %x, %y : f16
    %w = arith.extf %p : f16 to f32
    %s = arith.addf %sum, %w : f32
    linalg.yield %s : f32
  } -> tensor<2x3xf32>
  %hash = linalg.generic #product ins(%fa, %fb : tensor<2x5xf32>, tensor<5x3xf32>) outs(%c : tensor<2x3xi32>) {
  ^bb0(%x: f32, %y: f32, %sum: i32):
    %bx = arith.bitcast %x : f32 to i32
    %by = arith.bitcast %y : f32 to i32
    %p = arith.muli %bx, %by : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<2x3xi32>
  return %mixed, %late, %hash : tensor<2x3xi32>, tensor<2x3xf32>, tensor<2x3xi32>
}
