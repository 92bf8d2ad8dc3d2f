// REQUIRES: sanitizers
// RUN: reshape-opt %s --reshape-fuse --reshape-debug=solver,apply,fusion -o /dev/null 2>&1 | FileCheck %s
// RUN: reshape-opt %s --reshape-fuse --reshape-debug=fusion -o /dev/null 2>&1 | count 1

func.func @f(%x: tensor<6xf32>) -> tensor<2x3xf32> {
  // CHECK: node 0: math.exp at [[@LINE+1]]:8 [6] [6]
  %a = math.exp %x : tensor<6xf32>
  %b = tensor.expand_shape %a [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %c = math.tanh %b : tensor<2x3xf32>
  return %c : tensor<2x3xf32>
}

// CHECK: edge: node 0 port 1 to node 1 port 0, reshapes: 1
// CHECK: joining edges leaves 0 interior reshapes
// CHECK: regroup math.exp at {{.*}} from [6] [6] to [2, 3] [2, 3]
// CHECK: drop tensor.expand_shape
// CHECK: merge 2 ops into math.tanh
