// Handles follow, a second level fits into the first, and any mapping fits.
// RUN: %rewrite %s 2>%t.remarks | FileCheck %s
// RUN: FileCheck %s --check-prefix=VALUE < %t.remarks

// VALUE:     remark: the whole
// VALUE:     note: value handle points to an op result #0
// VALUE-NOT: remark: the temporary

// CHECK:      scf.forall (%{{[a-z0-9]+}}) in (12)
// CHECK:        affine.delinearize_index %{{.*}} into (3, 4)
// CHECK:        scf.forall (%{{[a-z0-9]+}}, %{{[a-z0-9]+}}) in (1, 2)
// CHECK:          math.tanh %{{.*}} {followed} : tensor<1x1x8xf32>
// CHECK:        } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
// CHECK:      } {mapping = [#gpu.block<x>]}
func.func @main(%x: tensor<3x4x16xf32>) -> tensor<3x4x16xf32> {
  %t = math.tanh %x : tensor<3x4x16xf32>
  %e = math.exp %t : tensor<3x4x16xf32>
  return %e : tensor<3x4x16xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %tanh = transform.structured.match ops{["math.tanh"]} in %root : (!op) -> !op
    %exp = transform.structured.match ops{["math.exp"]} in %root : (!op) -> !op
    %temporary = transform.get_result %tanh[0] : (!op) -> !transform.any_value
    %whole = transform.get_result %exp[0] : (!op) -> !transform.any_value
    %outer = transform.reshape.fuse_loops %root {tile_bytes = 64, mapping = [#gpu.block<x>]} : (!op) -> !op
    %inner = transform.reshape.fuse_loops %outer {tile_bytes = 32, mapping = [#gpu.thread<y>, #gpu.thread<x>]} : (!op) -> !op
    transform.annotate %tanh "followed" : !op
    transform.debug.emit_remark_at %whole, "the whole" : !transform.any_value
    transform.debug.emit_remark_at %temporary, "the temporary" : !transform.any_value
    transform.yield
  }
}
