// Removes reshapes, but leaves matmuls and convolutions exactly as they are, so
// that a later pass can turn them into library calls.
!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  // Matmuls and convolutions, named or generic, are the ops that sum products.
  transform.named_sequence @float_products(%op: !op {transform.readonly}) -> !op {
    transform.match.structured %op : !op {
    ^bb0(%linalg: !op):
      transform.match.structured.body %linalg {contraction = ["arith.mulf", "arith.addf"]} : !op
      transform.match.structured.yield
    }
    transform.yield %op : !op
  }
  transform.named_sequence @integer_products(%op: !op {transform.readonly}) -> !op {
    transform.match.structured %op : !op {
    ^bb0(%linalg: !op):
      transform.match.structured.body %linalg {contraction = ["arith.muli", "arith.addi"]} : !op
      transform.match.structured.yield
    }
    transform.yield %op : !op
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %float = transform.collect_matching @float_products in %root : (!op) -> !op
    %integer = transform.collect_matching @integer_products in %root : (!op) -> !op
    // These subtract zero points first.
    %quantized = transform.structured.match ops{[
        "linalg.quantized_matmul", "linalg.quantized_batch_matmul",
        "linalg.conv_2d_nchw_fchw_q", "linalg.conv_2d_ngchw_gfchw_q",
        "linalg.conv_2d_nhwc_fhwc_q", "linalg.conv_2d_nhwc_hwcf_q",
        "linalg.conv_2d_nhwgc_gfhwc_q", "linalg.conv_3d_ndhwc_dhwcf_q",
        "linalg.depthwise_conv_2d_nhwc_hwc_q", "linalg.depthwise_conv_2d_nhwc_hwcm_q"
      ]} in %root : (!op) -> !op
    %calls = transform.merge_handles %float, %integer, %quantized : !op
    %left = transform.reshape.propagate %root barriers %calls : (!op, !op) -> !op
    transform.yield
  }
}
