// Tiled, vectorized and bufferized code against the tensor code that it was.

// RUN: reshape-check %s --script %s | FileCheck %s

// RUN: reshape-opt %s --transform-interpreter -o %t.vector
// RUN: FileCheck %s --check-prefix=SCHEDULED < %t.vector
// RUN: reshape-opt %t.vector --one-shot-bufferize=bufferize-function-boundaries \
// RUN:     --lower-vector-mask --buffer-deallocation-pipeline -o %t.buffers
// RUN: reshape-check %s %t.buffers | FileCheck %s

// CHECK: @layer: same: 480 values in 8 runs{{$}}
// SCHEDULED: scf.forall
// SCHEDULED: vector.transfer_read

func.func @layer(%a: tensor<6x8xf32>, %b: tensor<8x10xf32>) -> tensor<6x10xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<6x10xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<6x10xf32>) -> tensor<6x10xf32>
  %product = linalg.matmul ins(%a, %b : tensor<6x8xf32>, tensor<8x10xf32>)
      outs(%init : tensor<6x10xf32>) -> tensor<6x10xf32>
  %out = tensor.empty() : tensor<6x10xf32>
  %r = linalg.erf ins(%product : tensor<6x10xf32>) outs(%out : tensor<6x10xf32>) -> tensor<6x10xf32>
  return %r : tensor<6x10xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %forall = transform.structured.tile_using_forall %matmul tile_sizes [2, 5]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)

    %erf = transform.structured.match ops{["linalg.erf"]} in %root : (!transform.any_op) -> !transform.any_op
    %part, %for = transform.structured.tile_using_for %erf tile_sizes [4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %part vector_sizes [4, 10] : !transform.any_op

    %function = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %done = transform.structured.vectorize_children_and_apply_patterns %function
        : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
