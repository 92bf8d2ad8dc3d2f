// Which product an epilogue names first must not decide whether the matmul gets vectors.
// RUN: reshape-run %s --script=%scripts/cpu.mlir -o %t
// RUN: reshape-check %s %t
// RUN: not grep -E 'linalg.(matmul|contract)|"reduction"' %t
func.func @main(%q: tensor<384x256xf32>, %kv: tensor<256x256xf32>, %k: tensor<256xf32>) -> tensor<384x256xf32> {
  %z = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<384x256xf32>
  %e1 = tensor.empty() : tensor<384xf32>
  %f = linalg.fill ins(%z : f32) outs(%e : tensor<384x256xf32>) -> tensor<384x256xf32>
  %f1 = linalg.fill ins(%z : f32) outs(%e1 : tensor<384xf32>) -> tensor<384xf32>
  %num = linalg.matmul ins(%q, %kv : tensor<384x256xf32>, tensor<256x256xf32>) outs(%f : tensor<384x256xf32>) -> tensor<384x256xf32>
  %den = linalg.matvec ins(%q, %k : tensor<384x256xf32>, tensor<256xf32>) outs(%f1 : tensor<384xf32>) -> tensor<384xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i,j)->(i)>, affine_map<(i,j)->(i,j)>, affine_map<(i,j)->(i,j)>], iterator_types = ["parallel","parallel"]} ins(%den, %num : tensor<384xf32>, tensor<384x256xf32>) outs(%e : tensor<384x256xf32>) {
  ^bb0(%d: f32, %n: f32, %o: f32):
    %s = arith.divf %n, %d : f32
    linalg.yield %s : f32
  } -> tensor<384x256xf32>
  return %r : tensor<384x256xf32>
}
