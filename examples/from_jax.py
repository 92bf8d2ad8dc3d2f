"""Exports a JAX function to linalg, compiles it, and times a call."""

import timeit

import jax
import mlir_reshape
import numpy as np
from jax.interpreters.mlir import ir, make_ir_context
from jaxlib.mlir.dialects import stablehlo
from jaxlib.mlir.passmanager import PassManager

TO_LINALG = """builtin.module(func.func(chlo-legalize-to-stablehlo),
    stablehlo-convert-to-signless,
    func.func(stablehlo-legalize-to-linalg{enable-primitive-ops=true}), canonicalize)"""

model = jax.jit(lambda x, w: jax.nn.softmax((x @ w).reshape(128, 8, 64)))
x, w = np.split(np.random.default_rng(0).random((640, 512), np.float32), [128])
stablehlo.register_stablehlo_passes()
with make_ir_context():
    module = ir.Module.parse(model.lower(x, w).as_text())
    PassManager.parse(TO_LINALG).run(module.operation)
function = mlir_reshape.compile(module, fast=True)
print("agrees:", np.allclose(function(x, w), model(x, w), atol=1e-3))
print(f"{timeit.timeit(lambda: function(x, w), number=1000):.2f} ms")
