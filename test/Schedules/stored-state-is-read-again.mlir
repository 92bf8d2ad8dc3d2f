// A cache that is stored and then read must keep its values through the CPU schedule
// and its lowering.
// RUN: reshape-run %s --script=%scripts/cpu.mlir -o %t
// RUN: reshape-check %s %t
// RUN: sed '/convert-linalg-to-loops/,$d' %scripts/cpu-lowering.txt | xargs -d '\n' mlir-opt %t -o %t.buffers
// RUN: reshape-check %s %t.buffers
ml_program.global private mutable @state(dense<0.5> : tensor<8x16xf32>) : tensor<8x16xf32>
// shapes: -, -, 3
func.func @main(%k: tensor<1x16xf32>, %q: tensor<4x16xf32>, %i: index) -> tensor<4x8xf32> {
  %s = ml_program.global_load @state : tensor<8x16xf32>
  %y = tensor.insert_slice %k into %s[%i, 0] [1, 16] [1, 1] : tensor<1x16xf32> into tensor<8x16xf32>
  ml_program.global_store @state = %y : tensor<8x16xf32>
  %z_e = tensor.empty() : tensor<4x8xf32>
  %z_v = arith.constant 0.0 : f32
  %z = linalg.fill ins(%z_v : f32) outs(%z_e : tensor<4x8xf32>) -> tensor<4x8xf32>
  %o = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%q, %y : tensor<4x16xf32>, tensor<8x16xf32>) outs(%z : tensor<4x8xf32>) {
  ^bb0(%a0: f32, %a1: f32, %o0: f32):
    %m = arith.mulf %a0, %a1 : f32
    %v = arith.addf %o0, %m : f32
    linalg.yield %v : f32
  } -> tensor<4x8xf32>
  return %o : tensor<4x8xf32>
}
