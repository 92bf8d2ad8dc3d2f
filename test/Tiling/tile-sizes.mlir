// RUN: reshape-opt %s --transform-interpreter -o %t 2>&1 | FileCheck %s --check-prefix=SIZES
// RUN: FileCheck %s < %t
// RUN: reshape-check %s %t

!op = !transform.any_op
!sizes = !transform.param<i64>

// CHECK: scf.forall
// CHECK:   linalg.contract {{.*}} -> tensor<?x2x64xf32>
// shapes: 9x4, -, 9x12x64
func.func @heads(%a: tensor<?x4xf32>, %b: tensor<4x12x64xf32>, %c: tensor<?x12x64xf32>) -> tensor<?x12x64xf32> {
  %r = linalg.contract
      indexing_maps = [affine_map<(k, m, h, n) -> (m, k)>, affine_map<(k, m, h, n) -> (k, h, n)>, affine_map<(k, m, h, n) -> (m, h, n)>]
      ins(%a, %b : tensor<?x4xf32>, tensor<4x12x64xf32>) outs(%c : tensor<?x12x64xf32>) -> tensor<?x12x64xf32>
  return %r : tensor<?x12x64xf32>
}

func.func @epilogue(%a: tensor<8x4xf32>, %b: tensor<4x32xf32>, %c: tensor<8x32xf32>, %d: tensor<32x8xf32>) -> tensor<32x8xf32> {
  %0 = linalg.generic {
      indexing_maps = [affine_map<(k, m, n) -> (m, k)>, affine_map<(k, m, n) -> (k, n)>, affine_map<(k, m, n) -> (m, n)>],
      iterator_types = ["reduction", "parallel", "parallel"]}
      ins(%a, %b : tensor<8x4xf32>, tensor<4x32xf32>) outs(%c : tensor<8x32xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<8x32xf32>
  %1 = linalg.elementwise kind=#linalg.elementwise_kind<abs>
      indexing_maps = [affine_map<(n, m) -> (m, n)>, affine_map<(n, m) -> (n, m)>]
      ins(%0 : tensor<8x32xf32>) outs(%d : tensor<32x8xf32>) -> tensor<32x8xf32>
  return %1 : tensor<32x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.contract"]} in %root : (!op) -> !op

    // SIZES: remark: spread 0 : i64, 8 : i64, 2 : i64, 64 : i64
    %spread = transform.reshape.tile_sizes %op {m = 8, n = 128} : (!op) -> !sizes
    transform.debug.emit_param_as_remark %spread, "spread" : !sizes

    // SIZES: remark: spent 0 : i64, 0 : i64, 1 : i64, 24 : i64
    %spent = transform.reshape.tile_sizes %op {n = 24} : (!op) -> !sizes
    transform.debug.emit_param_as_remark %spent, "spent" : !sizes

    // SIZES: remark: dividing 0 : i64, 7 : i64, 4 : i64, 64 : i64
    %dividing = transform.reshape.tile_sizes %op {m = 7, n = 320, dividing} : (!op) -> !sizes
    transform.debug.emit_param_as_remark %dividing, "dividing" : !sizes

    // SIZES: remark: parallel 0 : i64, 2 : i64, 12 : i64, 64 : i64
    %parallel = transform.reshape.tile_sizes %op {parallel = 2048} : (!op) -> !sizes
    transform.debug.emit_param_as_remark %parallel, "parallel" : !sizes

    // SIZES: remark: epilogue 16 : i64, 2 : i64
    %abs = transform.structured.match ops{["linalg.elementwise"]} in %root : (!op) -> !op
    %inherited = transform.reshape.tile_sizes %abs {m = 2, n = 16} : (!op) -> !sizes
    transform.debug.emit_param_as_remark %inherited, "epilogue" : !sizes

    // SIZES: remark: empty 0 : i64
    %none = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %empty = transform.reshape.tile_sizes %none {m = 8} : (!op) -> !sizes
    %count = transform.num_associations %empty : (!sizes) -> !sizes
    transform.debug.emit_param_as_remark %count, "empty" : !sizes

    %tile, %loop = transform.structured.tile_using_forall %op tile_sizes *(%spread) : (!op, !sizes) -> (!op, !op)
    transform.yield
  }
}
