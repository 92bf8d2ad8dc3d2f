// Every op takes every op of valid but unusual IR, and leaves it alone.

// RUN: %unchanged %s --allow-unregistered-dialect --transform-interpreter

func.func @cycles() {
  "test.graph"() ({
    %x = math.exp %view : tensor<2x3xf32>
    %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
    %view = tensor.expand_shape %flat [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
    %ring_flat = tensor.collapse_shape %ring [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
    %ring = tensor.expand_shape %ring_flat [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
    %y = math.exp %ring : tensor<2x3xf32>
  }) : () -> ()
  return
^unreachable:
  %z = math.exp %matrix : tensor<2x3xf32>
  %vector = tensor.collapse_shape %z [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %matrix = tensor.expand_shape %vector [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  return
}

func.func @more_elements_than_the_source(%a: tensor<f32>) -> tensor<3xf32> {
  %x = math.exp %a : tensor<f32>
  %view = tensor.expand_shape %x [] output_shape [3] : tensor<f32> into tensor<3xf32>
  %r = math.exp %view : tensor<3xf32>
  return %r : tensor<3xf32>
}

func.func @unranked_and_vector(%a: tensor<*xf32>, %b: vector<1x3xf32>) -> (tensor<*xf32>, vector<1x3xf32>) {
  %x = math.exp %a : tensor<*xf32>
  %y = math.exp %b : vector<1x3xf32>
  return %x, %y : tensor<*xf32>, vector<1x3xf32>
}

#tiled = affine_map<(i, j) -> (j floordiv 2, i, j mod 2)>
func.func @layout_without_strides(%a: memref<2x4xf32, #tiled>, %b: memref<2x4xf32>) {
  linalg.copy ins(%a : memref<2x4xf32, #tiled>) outs(%b : memref<2x4xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.sequence %functions : !transform.any_op failures(suppress) {
    ^bb0(%scope: !transform.any_op):
      %all = transform.foreach %scope : !transform.any_op -> !transform.any_op {
      ^bb0(%function: !transform.any_op):
        %nested = transform.structured.match in %function : (!transform.any_op) -> !transform.any_op
        transform.yield %nested : !transform.any_op
      }
      %0:2 = transform.reshape.collapse_dims %all
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %1:2 = transform.reshape.expand_dim %all dim = 1 sizes = [-1, 2]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %2:2 = transform.reshape.drop_unit_dims %all
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %3:2 = transform.reshape.fuse_by_collapsing %all
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %4:2 = transform.reshape.fuse_by_expansion %all
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %5:2 = transform.reshape.bubble_expand %all
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %6 = transform.reshape.compose %all : (!transform.any_op) -> !transform.any_op
      %7:2 = transform.reshape.fold_cast %all : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %8 = transform.reshape.match_interior %all : (!transform.any_op) -> !transform.any_op
      %9 = transform.reshape.propagate %all : (!transform.any_op) -> !transform.any_op
      %10 = transform.reshape.coalesce %all : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
}
