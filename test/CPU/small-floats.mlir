// Each of the 256 codes, and values between and beyond them, against the checker's APFloat.
// RUN: reshape-run %s --script=%scripts/cpu.mlir -o %t
// RUN: FileCheck %s < %t
// RUN: reshape-check %s %t
// RUN: %lower %t | mlir-translate --mlir-to-llvmir -o /dev/null

// CHECK-NOT: arith.{{(ext|trunc|add|mul)}}f {{.*}}f8E

func.func @e4m3fn(%x: tensor<256xf32>) -> (tensor<256xf32>, tensor<256xf8E4M3FN>, tensor<256xf8E4M3FN>, tensor<256xf8E4M3FN>) {
  %codes = tensor.generate {
  ^bb0(%i: index):
    %byte = arith.index_cast %i : index to i8
    %code = arith.bitcast %byte : i8 to f8E4M3FN
    tensor.yield %code : f8E4M3FN
  } : tensor<256xf8E4M3FN>
  %wide = arith.extf %codes : tensor<256xf8E4M3FN> to tensor<256xf32>
  %factor = arith.constant dense<1.5> : tensor<256xf32>
  %ties = arith.mulf %wide, %factor : tensor<256xf32>
  %any = arith.mulf %wide, %x : tensor<256xf32>
  %even = arith.truncf %ties : tensor<256xf32> to tensor<256xf8E4M3FN>
  %nearest = arith.truncf %any : tensor<256xf32> to tensor<256xf8E4M3FN>
  %sum = arith.addf %even, %nearest : tensor<256xf8E4M3FN>
  return %wide, %even, %nearest, %sum : tensor<256xf32>, tensor<256xf8E4M3FN>, tensor<256xf8E4M3FN>, tensor<256xf8E4M3FN>
}

func.func @e5m2(%x: tensor<256xf32>) -> (tensor<256xf32>, tensor<256xf8E5M2>, tensor<256xf8E5M2>, tensor<256xf8E5M2>) {
  %codes = tensor.generate {
  ^bb0(%i: index):
    %byte = arith.index_cast %i : index to i8
    %code = arith.bitcast %byte : i8 to f8E5M2
    tensor.yield %code : f8E5M2
  } : tensor<256xf8E5M2>
  %wide = arith.extf %codes : tensor<256xf8E5M2> to tensor<256xf32>
  %factor = arith.constant dense<1.5> : tensor<256xf32>
  %ties = arith.mulf %wide, %factor : tensor<256xf32>
  %any = arith.mulf %wide, %x : tensor<256xf32>
  %even = arith.truncf %ties : tensor<256xf32> to tensor<256xf8E5M2>
  %nearest = arith.truncf %any : tensor<256xf32> to tensor<256xf8E5M2>
  %sum = arith.addf %even, %nearest : tensor<256xf8E5M2>
  return %wide, %even, %nearest, %sum : tensor<256xf32>, tensor<256xf8E5M2>, tensor<256xf8E5M2>, tensor<256xf8E5M2>
}

func.func @e4m3fnuz(%x: tensor<256xf32>) -> (tensor<256xf32>, tensor<256xf8E4M3FNUZ>, tensor<256xf8E4M3FNUZ>, tensor<256xf8E4M3FNUZ>) {
  %codes = tensor.generate {
  ^bb0(%i: index):
    %byte = arith.index_cast %i : index to i8
    %code = arith.bitcast %byte : i8 to f8E4M3FNUZ
    tensor.yield %code : f8E4M3FNUZ
  } : tensor<256xf8E4M3FNUZ>
  %wide = arith.extf %codes : tensor<256xf8E4M3FNUZ> to tensor<256xf32>
  %factor = arith.constant dense<1.5> : tensor<256xf32>
  %ties = arith.mulf %wide, %factor : tensor<256xf32>
  %any = arith.mulf %wide, %x : tensor<256xf32>
  %even = arith.truncf %ties : tensor<256xf32> to tensor<256xf8E4M3FNUZ>
  %nearest = arith.truncf %any : tensor<256xf32> to tensor<256xf8E4M3FNUZ>
  %sum = arith.addf %even, %nearest : tensor<256xf8E4M3FNUZ>
  return %wide, %even, %nearest, %sum : tensor<256xf32>, tensor<256xf8E4M3FNUZ>, tensor<256xf8E4M3FNUZ>, tensor<256xf8E4M3FNUZ>
}
