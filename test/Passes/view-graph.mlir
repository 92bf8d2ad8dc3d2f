// The pass prints a Graphviz picture on standard error, and changes nothing.

// RUN: reshape-opt %s --reshape-view-graph -o %t 2>&1 | FileCheck %s
// RUN: reshape-opt %s | diff %t -
// RUN: mlir-opt --load-dialect-plugin=%plugin --load-pass-plugin=%plugin %s \
// RUN:   --pass-pipeline='builtin.module(reshape-view-graph)' -o /dev/null 2>&1 | FileCheck %s

// CHECK: digraph

// CHECK-LABEL: label=<@goes>
// CHECK-NEXT: [[EXP:n[0-9]+]] [label=<<b>linalg.exp</b><br/>view-graph.mlir:
// CHECK-NEXT: [[FLAT:n[0-9]+]] [label=<<b>tensor.collapse_shape</b>{{.*}}goes>
// CHECK-NEXT: [[NEGF:n[0-9]+]] [label=<<b>linalg.negf</b>
// CHECK-NEXT: [[EXP]] -> [[FLAT]] {{.*}}tensor&lt;2x3xf32&gt;
// CHECK-NEXT: [[FLAT]] -> [[NEGF]] {{.*}}tensor&lt;6xf32&gt;
func.func @goes(%a: tensor<2x3xf32>) -> tensor<6xf32> {
  %x_init = tensor.empty() : tensor<2x3xf32>
  %x = linalg.exp ins(%a : tensor<2x3xf32>) outs(%x_init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %r_init = tensor.empty() : tensor<6xf32>
  %r = linalg.negf ins(%flat : tensor<6xf32>) outs(%r_init : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: label=<@stays>
// CHECK: <b>tensor.expand_shape</b>{{.*}}stays:{{.*}}starts{{.*}}96,
func.func @stays(%a: tensor<256xf32>) -> tensor<2xf32> {
  %part = tensor.extract_slice %a[96] [128] [1] : tensor<256xf32> to tensor<128xf32>
  %view = tensor.expand_shape %part [[0, 1]] output_shape [2, 64] : tensor<128xf32> into tensor<2x64xf32>
  %zero = arith.constant 0.0 : f32
  %r_init_empty = tensor.empty() : tensor<2xf32>
  %r_init = linalg.fill ins(%zero : f32) outs(%r_init_empty : tensor<2xf32>) -> tensor<2xf32>
  %r = linalg.reduce { arith.addf } ins(%view : tensor<2x64xf32>) outs(%r_init : tensor<2xf32>) dimensions = [1]
  return %r : tensor<2xf32>
}

// Names, locations and types cannot end a label or start a tag.
// CHECK-LABEL: label=<@a&gt;;\&quot;&lt;b&gt;&amp;\n>;
// CHECK-NEXT: <b>math.exp</b><br/>&lt;i&gt;\&quot;&amp;\n\377.mlir:1>];
// CHECK: -> {{.*}}tensor&lt;2xf32, \&quot;&lt;tag&gt;\&quot;&gt;>];
func.func @"a>;\"<b>&\n"(%a: tensor<2xf32, "<tag>">) -> tensor<2xf32, "<tag>"> {
  %x = math.exp %a : tensor<2xf32, "<tag>"> loc("<i>\"&\n\FF.mlir":1:1)
  %r = math.absf %x : tensor<2xf32, "<tag>">
  return %r : tensor<2xf32, "<tag>">
}
