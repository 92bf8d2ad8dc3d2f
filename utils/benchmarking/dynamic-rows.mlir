// Two dense layers and a softmax. The benchmark also makes the rows static.
!x = tensor<?x256xf32>
!hidden = tensor<?x1024xf32>
!up = tensor<256x1024xf32>
!down = tensor<1024x256xf32>

func.func @main(%x: !x, %up: !up, %bias: tensor<1024xf32>, %down: !down) -> !x {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %rows = tensor.dim %x, %c0 : !x
  %wide = tensor.empty(%rows) : !hidden
  %narrow = tensor.empty(%rows) : !x
  %0 = linalg.fill ins(%zero : f32) outs(%wide : !hidden) -> !hidden
  %1 = linalg.matmul ins(%x, %up : !x, !up) outs(%0 : !hidden) -> !hidden
  %2 = linalg.broadcast ins(%bias : tensor<1024xf32>) outs(%wide : !hidden) dimensions = [0]
  %3 = arith.addf %1, %2 : !hidden
  %4 = arith.maximumf %3, %0 : !hidden
  %5 = linalg.fill ins(%zero : f32) outs(%narrow : !x) -> !x
  %6 = linalg.matmul ins(%4, %down : !hidden, !down) outs(%5 : !x) -> !x
  %7 = linalg.softmax dimension(1) ins(%6 : !x) outs(%narrow : !x) -> !x
  return %7 : !x
}
