// The second extent is %m, not the whole size.
// RUN: reshape-opt %s --reshape-propagate -o %t
// RUN: reshape-check %s %t
// shapes: 24, 3, 8
func.func @f(%x: tensor<?xf32>, %n: index, %m: index) -> (tensor<?xf32>, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rest = tensor.splat %m : tensor<2xindex>
  %shape = tensor.insert %n into %rest[%c0] : tensor<2xindex>
  %a = arith.negf %x : tensor<?xf32>
  %r = tensor.reshape %a(%shape) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %cols = tensor.dim %r, %c1 : tensor<?x?xf32>
  %b = math.absf %r : tensor<?x?xf32>
  %c = tensor.collapse_shape %b [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  return %c, %cols : tensor<?xf32>, index
}
