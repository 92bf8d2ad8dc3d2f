"""The blocks as XLA compiles them. Only this module and jax_blocks need JAX."""

import os
from collections.abc import Callable
from typing import Any

import jax
from numpy.typing import NDArray

from .jax_blocks import BLOCKS

os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false"


def compile_block(
    name: str, arguments: list[NDArray[Any]]
) -> tuple[Callable[[], Any], int]:
    """Gives a call on `arguments`, and the bytes of its temporaries."""
    on_device = list(map(jax.numpy.asarray, arguments))
    compiled = jax.jit(BLOCKS[name]()[0]).lower(*on_device).compile()
    memory: Any = compiled.memory_analysis()

    def call() -> Any:
        return [
            each.block_until_ready() for each in jax.tree.leaves(compiled(*on_device))
        ]

    return call, memory.temp_size_in_bytes
