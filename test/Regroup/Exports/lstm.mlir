// Recurrent cells: a loop over time steps, and gates that are slices of one product.

// RUN: %rewrite %s | FileCheck %s --implicit-check-not="{interior"
// RUN: %idempotent %s --reshape-propagate

// CHECK-LABEL: func @loop_over_steps(
// CHECK: scf.for
// shapes: 3x2x4, -, -, -, -
func.func @loop_over_steps(
    %input: tensor<?x2x4xf32>, %input_weights: tensor<4x12xf32>, %state_weights: tensor<3x12xf32>,
    %initial: tensor<1x2x3xf32>, %out_weights: tensor<3x5xf32>) -> tensor<?x2x5xf32> {
  %c0 = arith.constant 0 : index
  %input_dim0 = tensor.dim %input, %c0 : tensor<?x2x4xf32>
  %x_init = tensor.empty(%input_dim0) : tensor<?x2x4xf32>
  %x = linalg.tanh ins(%input : tensor<?x2x4xf32>) outs(%x_init : tensor<?x2x4xf32>) -> tensor<?x2x4xf32>
  %steps = tensor.dim %x, %c0 : tensor<?x2x4xf32>
  %rows = tensor.collapse_shape %x [[0, 1], [2]] : tensor<?x2x4xf32> into tensor<?x4xf32>
  %rows_dim0 = tensor.dim %rows, %c0 : tensor<?x4xf32>
  %zero = arith.constant 0.0 : f32
  %product_init_empty = tensor.empty(%rows_dim0) : tensor<?x12xf32>
  %product_init = linalg.fill ins(%zero : f32) outs(%product_init_empty : tensor<?x12xf32>) -> tensor<?x12xf32>
  %product = linalg.matmul ins(%rows, %input_weights : tensor<?x4xf32>, tensor<4x12xf32>)
      outs(%product_init : tensor<?x12xf32>) -> tensor<?x12xf32>
  %projected = tensor.expand_shape %product [[0, 1], [2]] output_shape [%steps, 2, 12]
      : tensor<?x12xf32> into tensor<?x2x12xf32>
  %first = tensor.extract_slice %initial[0, 0, 0] [1, 2, 3] [1, 1, 1] : tensor<1x2x3xf32> to tensor<1x2x3xf32>
  %start = tensor.collapse_shape %first [[0, 1], [2]] : tensor<1x2x3xf32> into tensor<2x3xf32>
  %outputs_empty = tensor.empty(%steps) : tensor<?x2x3xf32>
  %outputs = linalg.fill ins(%zero : f32) outs(%outputs_empty : tensor<?x2x3xf32>) -> tensor<?x2x3xf32>
  %one = arith.constant 1 : index
  %last:3 = scf.for %t = %c0 to %steps step %one iter_args(%all = %outputs, %hidden = %start, %cell = %start)
      -> (tensor<?x2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) {
    %step = tensor.extract_slice %projected[%t, 0, 0] [1, 2, 12] [1, 1, 1]
        : tensor<?x2x12xf32> to tensor<1x2x12xf32>
    %step_gates = tensor.collapse_shape %step [[0, 1], [2]] : tensor<1x2x12xf32> into tensor<2x12xf32>
    %gates = linalg.matmul ins(%hidden, %state_weights : tensor<2x3xf32>, tensor<3x12xf32>)
        outs(%step_gates : tensor<2x12xf32>) -> tensor<2x12xf32>
    %input_gate = tensor.extract_slice %gates[0, 0] [2, 3] [1, 1] : tensor<2x12xf32> to tensor<2x3xf32>
    %forget_gate = tensor.extract_slice %gates[0, 3] [2, 3] [1, 1] : tensor<2x12xf32> to tensor<2x3xf32>
    %candidate = tensor.extract_slice %gates[0, 6] [2, 3] [1, 1] : tensor<2x12xf32> to tensor<2x3xf32>
    %output_gate = tensor.extract_slice %gates[0, 9] [2, 3] [1, 1] : tensor<2x12xf32> to tensor<2x3xf32>
    %kept_init = tensor.empty() : tensor<2x3xf32>
    %kept = linalg.mul ins(%forget_gate, %cell : tensor<2x3xf32>, tensor<2x3xf32>)
        outs(%kept_init : tensor<2x3xf32>) -> tensor<2x3xf32>
    %added_init = tensor.empty() : tensor<2x3xf32>
    %added = linalg.mul ins(%input_gate, %candidate : tensor<2x3xf32>, tensor<2x3xf32>)
        outs(%added_init : tensor<2x3xf32>) -> tensor<2x3xf32>
    %next_cell_init = tensor.empty() : tensor<2x3xf32>
    %next_cell = linalg.add ins(%kept, %added : tensor<2x3xf32>, tensor<2x3xf32>)
        outs(%next_cell_init : tensor<2x3xf32>) -> tensor<2x3xf32>
    %squashed_init = tensor.empty() : tensor<2x3xf32>
    %squashed = linalg.tanh ins(%next_cell : tensor<2x3xf32>)
        outs(%squashed_init : tensor<2x3xf32>) -> tensor<2x3xf32>
    %next_hidden_init = tensor.empty() : tensor<2x3xf32>
    %next_hidden = linalg.mul ins(%output_gate, %squashed : tensor<2x3xf32>, tensor<2x3xf32>)
        outs(%next_hidden_init : tensor<2x3xf32>) -> tensor<2x3xf32>
    %row = tensor.expand_shape %next_hidden [[0, 1], [2]] output_shape [1, 2, 3]
        : tensor<2x3xf32> into tensor<1x2x3xf32>
    %next_all = tensor.insert_slice %row into %all[%t, 0, 0] [1, 2, 3] [1, 1, 1]
        : tensor<1x2x3xf32> into tensor<?x2x3xf32>
    scf.yield %next_all, %next_hidden, %next_cell : tensor<?x2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
  }
  %all_rows = tensor.collapse_shape %last#0 [[0, 1], [2]] : tensor<?x2x3xf32> into tensor<?x3xf32>
  %all_rows_dim0 = tensor.dim %all_rows, %c0 : tensor<?x3xf32>
  %logits_init_empty = tensor.empty(%all_rows_dim0) : tensor<?x5xf32>
  %logits_init = linalg.fill ins(%zero : f32) outs(%logits_init_empty : tensor<?x5xf32>) -> tensor<?x5xf32>
  %logits = linalg.matmul ins(%all_rows, %out_weights : tensor<?x3xf32>, tensor<3x5xf32>)
      outs(%logits_init : tensor<?x5xf32>) -> tensor<?x5xf32>
  %view = tensor.expand_shape %logits [[0, 1], [2]] output_shape [%steps, 2, 5]
      : tensor<?x5xf32> into tensor<?x2x5xf32>
  %r_init = tensor.empty(%steps) : tensor<?x2x5xf32>
  %r = linalg.softmax dimension(2) ins(%view : tensor<?x2x5xf32>)
      outs(%r_init : tensor<?x2x5xf32>) -> tensor<?x2x5xf32>
  return %r : tensor<?x2x5xf32>
}

// CHECK-LABEL: func @unrolled_tosa(
// CHECK-COUNT-2: linalg.{{(batch_)?matmul|contract}}
func.func @unrolled_tosa(
    %input: tensor<2x2x4xf32>, %hidden: tensor<2x3xf32>, %weights: tensor<1x7x6xf32>) -> tensor<2x2x3xf32> {
  %x_init = tensor.empty() : tensor<2x2x4xf32>
  %x = linalg.tanh ins(%input : tensor<2x2x4xf32>) outs(%x_init : tensor<2x2x4xf32>) -> tensor<2x2x4xf32>
  %step0 = tensor.extract_slice %x[0, 0, 0] [2, 1, 4] [1, 1, 1] : tensor<2x2x4xf32> to tensor<2x1x4xf32>
  %input0 = tensor.collapse_shape %step0 [[0], [1, 2]] : tensor<2x1x4xf32> into tensor<2x4xf32>
  %joined0 = tensor.concat dim(1) %input0, %hidden : (tensor<2x4xf32>, tensor<2x3xf32>) -> tensor<2x7xf32>
  %batch0 = tensor.expand_shape %joined0 [[0, 1], [2]] output_shape [1, 2, 7]
      : tensor<2x7xf32> into tensor<1x2x7xf32>
  %zero = arith.constant 0.0 : f32
  %product0_init_empty = tensor.empty() : tensor<1x2x6xf32>
  %product0_init = linalg.fill ins(%zero : f32)
      outs(%product0_init_empty : tensor<1x2x6xf32>) -> tensor<1x2x6xf32>
  %product0 = linalg.batch_matmul ins(%batch0, %weights : tensor<1x2x7xf32>, tensor<1x7x6xf32>)
      outs(%product0_init : tensor<1x2x6xf32>) -> tensor<1x2x6xf32>
  %gates0 = tensor.collapse_shape %product0 [[0, 1], [2]] : tensor<1x2x6xf32> into tensor<2x6xf32>
  %update0 = tensor.extract_slice %gates0[0, 0] [2, 3] [1, 1] : tensor<2x6xf32> to tensor<2x3xf32>
  %candidate0 = tensor.extract_slice %gates0[0, 3] [2, 3] [1, 1] : tensor<2x6xf32> to tensor<2x3xf32>
  %hidden0_init = tensor.empty() : tensor<2x3xf32>
  %hidden0 = linalg.mul ins(%update0, %candidate0 : tensor<2x3xf32>, tensor<2x3xf32>)
      outs(%hidden0_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %step1 = tensor.extract_slice %x[0, 1, 0] [2, 1, 4] [1, 1, 1] : tensor<2x2x4xf32> to tensor<2x1x4xf32>
  %input1 = tensor.collapse_shape %step1 [[0], [1, 2]] : tensor<2x1x4xf32> into tensor<2x4xf32>
  %joined1 = tensor.concat dim(1) %input1, %hidden0 : (tensor<2x4xf32>, tensor<2x3xf32>) -> tensor<2x7xf32>
  %batch1 = tensor.expand_shape %joined1 [[0, 1], [2]] output_shape [1, 2, 7]
      : tensor<2x7xf32> into tensor<1x2x7xf32>
  %product1_init_empty = tensor.empty() : tensor<1x2x6xf32>
  %product1_init = linalg.fill ins(%zero : f32)
      outs(%product1_init_empty : tensor<1x2x6xf32>) -> tensor<1x2x6xf32>
  %product1 = linalg.batch_matmul ins(%batch1, %weights : tensor<1x2x7xf32>, tensor<1x7x6xf32>)
      outs(%product1_init : tensor<1x2x6xf32>) -> tensor<1x2x6xf32>
  %gates1 = tensor.collapse_shape %product1 [[0, 1], [2]] : tensor<1x2x6xf32> into tensor<2x6xf32>
  %update1 = tensor.extract_slice %gates1[0, 0] [2, 3] [1, 1] : tensor<2x6xf32> to tensor<2x3xf32>
  %candidate1 = tensor.extract_slice %gates1[0, 3] [2, 3] [1, 1] : tensor<2x6xf32> to tensor<2x3xf32>
  %hidden1_init = tensor.empty() : tensor<2x3xf32>
  %hidden1 = linalg.mul ins(%update1, %candidate1 : tensor<2x3xf32>, tensor<2x3xf32>)
      outs(%hidden1_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %row0 = tensor.expand_shape %hidden0 [[0], [1, 2]] output_shape [2, 1, 3]
      : tensor<2x3xf32> into tensor<2x1x3xf32>
  %row1 = tensor.expand_shape %hidden1 [[0], [1, 2]] output_shape [2, 1, 3]
      : tensor<2x3xf32> into tensor<2x1x3xf32>
  %r = tensor.concat dim(1) %row0, %row1 : (tensor<2x1x3xf32>, tensor<2x1x3xf32>) -> tensor<2x2x3xf32>
  return %r : tensor<2x2x3xf32>
}

// CHECK-LABEL: func @gates_as_a_dim(
// CHECK: linalg.{{matmul|contract}}
func.func @gates_as_a_dim(
    %input: tensor<2x4xf32>, %weights: tensor<4x12xf32>, %cell: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %zero = arith.constant 0.0 : f32
  %product_init_empty = tensor.empty() : tensor<2x12xf32>
  %product_init = linalg.fill ins(%zero : f32) outs(%product_init_empty : tensor<2x12xf32>) -> tensor<2x12xf32>
  %product = linalg.matmul ins(%input, %weights : tensor<2x4xf32>, tensor<4x12xf32>)
      outs(%product_init : tensor<2x12xf32>) -> tensor<2x12xf32>
  %gates = tensor.expand_shape %product [[0], [1, 2]] output_shape [2, 4, 3]
      : tensor<2x12xf32> into tensor<2x4x3xf32>
  %forget_slice = tensor.extract_slice %gates[0, 1, 0] [2, 1, 3] [1, 1, 1]
      : tensor<2x4x3xf32> to tensor<2x1x3xf32>
  %forget_gate = tensor.collapse_shape %forget_slice [[0], [1, 2]] : tensor<2x1x3xf32> into tensor<2x3xf32>
  %candidate_slice = tensor.extract_slice %gates[0, 2, 0] [2, 1, 3] [1, 1, 1]
      : tensor<2x4x3xf32> to tensor<2x1x3xf32>
  %candidate = tensor.collapse_shape %candidate_slice [[0], [1, 2]] : tensor<2x1x3xf32> into tensor<2x3xf32>
  %kept_init = tensor.empty() : tensor<2x3xf32>
  %kept = linalg.mul ins(%forget_gate, %cell : tensor<2x3xf32>, tensor<2x3xf32>)
      outs(%kept_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r_init = tensor.empty() : tensor<2x3xf32>
  %r = linalg.add ins(%kept, %candidate : tensor<2x3xf32>, tensor<2x3xf32>)
      outs(%r_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func @while_with_a_counter_tensor(
// CHECK: scf.while
func.func @while_with_a_counter_tensor(
    %input: tensor<3x2x4xf32>, %weights: tensor<4x4xf32>, %initial: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %x_init = tensor.empty() : tensor<3x2x4xf32>
  %x = linalg.tanh ins(%input : tensor<3x2x4xf32>) outs(%x_init : tensor<3x2x4xf32>) -> tensor<3x2x4xf32>
  %first = arith.constant dense<0> : tensor<1xi32>
  %one = arith.constant dense<1> : tensor<1xi32>
  %three = arith.constant 3 : i32
  %last:2 = scf.while (%t = %first, %state = %initial)
      : (tensor<1xi32>, tensor<2x4xf32>) -> (tensor<1xi32>, tensor<2x4xf32>) {
    %scalar = tensor.collapse_shape %t [] : tensor<1xi32> into tensor<i32>
    %count = tensor.extract %scalar[] : tensor<i32>
    %goes_on = arith.cmpi slt, %count, %three : i32
    scf.condition(%goes_on) %t, %state : tensor<1xi32>, tensor<2x4xf32>
  } do {
  ^bb0(%t: tensor<1xi32>, %state: tensor<2x4xf32>):
    %c0 = arith.constant 0 : index
    %number = tensor.extract %t[%c0] : tensor<1xi32>
    %i = arith.index_cast %number : i32 to index
    %step = tensor.extract_slice %x[%i, 0, 0] [1, 2, 4] [1, 1, 1] : tensor<3x2x4xf32> to tensor<1x2x4xf32>
    %row = tensor.collapse_shape %step [[0, 1], [2]] : tensor<1x2x4xf32> into tensor<2x4xf32>
    %product = linalg.matmul ins(%state, %weights : tensor<2x4xf32>, tensor<4x4xf32>)
        outs(%row : tensor<2x4xf32>) -> tensor<2x4xf32>
    %next_init = tensor.empty() : tensor<2x4xf32>
    %next = linalg.tanh ins(%product : tensor<2x4xf32>) outs(%next_init : tensor<2x4xf32>) -> tensor<2x4xf32>
    %next_t = arith.addi %t, %one : tensor<1xi32>
    scf.yield %next_t, %next : tensor<1xi32>, tensor<2x4xf32>
  }
  return %last#1 : tensor<2x4xf32>
}

// CHECK-LABEL: func @bidirectional_output(
// CHECK: linalg.{{matmul|contract}}
func.func @bidirectional_output(
    %forward: tensor<3x2x4xf32>, %backward: tensor<3x2x4xf32>, %weights: tensor<8x5xf32>) -> tensor<6x5xf32> {
  %x_init = tensor.empty() : tensor<3x2x4xf32>
  %x = linalg.tanh ins(%forward : tensor<3x2x4xf32>) outs(%x_init : tensor<3x2x4xf32>) -> tensor<3x2x4xf32>
  %y_init = tensor.empty() : tensor<3x2x4xf32>
  %y = linalg.tanh ins(%backward : tensor<3x2x4xf32>) outs(%y_init : tensor<3x2x4xf32>) -> tensor<3x2x4xf32>
  %first = tensor.expand_shape %x [[0], [1, 2], [3]] output_shape [3, 1, 2, 4]
      : tensor<3x2x4xf32> into tensor<3x1x2x4xf32>
  %second = tensor.expand_shape %y [[0], [1, 2], [3]] output_shape [3, 1, 2, 4]
      : tensor<3x2x4xf32> into tensor<3x1x2x4xf32>
  %both = tensor.concat dim(1) %first, %second
      : (tensor<3x1x2x4xf32>, tensor<3x1x2x4xf32>) -> tensor<3x2x2x4xf32>
  %moved_init = tensor.empty() : tensor<3x2x2x4xf32>
  %moved = linalg.transpose ins(%both : tensor<3x2x2x4xf32>)
      outs(%moved_init : tensor<3x2x2x4xf32>) permutation = [0, 2, 1, 3]
  %rows = tensor.collapse_shape %moved [[0, 1], [2, 3]] : tensor<3x2x2x4xf32> into tensor<6x8xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<6x5xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<6x5xf32>) -> tensor<6x5xf32>
  %r = linalg.matmul ins(%rows, %weights : tensor<6x8xf32>, tensor<8x5xf32>)
      outs(%r_init : tensor<6x5xf32>) -> tensor<6x5xf32>
  return %r : tensor<6x5xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %left = transform.reshape.propagate %root : (!transform.any_op) -> !transform.any_op
    transform.annotate %left "interior" : !transform.any_op
    transform.yield
  }
}
