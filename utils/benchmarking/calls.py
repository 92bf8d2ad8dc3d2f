"""Times functions that mlir_reshape has compiled."""

import ctypes
import hashlib
import time
from collections.abc import Callable, Mapping
from typing import Any

import ml_dtypes  # noqa: F401 (NumPy learns bfloat16 from it.)
import mlir_reshape
import numpy as np
from numpy.typing import NDArray

from .pipelines import LIBRARY
from .report import Samples

# cpu.mlir with @cpu_back_end as its entry point.
BACK_END = (
    LIBRARY.with_name("cpu.mlir")
    .read_text()
    .replace("@__transform_main", "@whole_schedule")
    .replace("@cpu_back_end", "@__transform_main")
)
# A sample repeats the call until it is this long.
SAMPLE_SECONDS = 0.004
M_TRIM_THRESHOLD, M_MMAP_MAX, M_ARENA_MAX = -1, -4, -8


def keep_freed_memory() -> None:
    """As in a runtime with a pool. Else page faults count against temporaries."""
    for option, value in (M_TRIM_THRESHOLD, 1 << 30), (M_MMAP_MAX, 0), (M_ARENA_MAX, 1):
        ctypes.CDLL(None).mallopt(option, value)


def make_arguments(function: mlir_reshape.Function, shapes: str) -> list[NDArray[Any]]:
    """Floats are small and positive, so that deep models stay finite and clear of
    denormals. Integers are 0 or 1, which any index may be."""
    random = np.random.default_rng(0)
    given = dict(enumerate(shapes.replace(" ", "").split(",")))
    arguments = []
    for position, (shape, dtype) in enumerate(function.parameters):
        text = given.get(position, "").strip("-")
        if text and not shape:
            arguments.append(np.asarray(float(text)).astype(dtype))
            continue
        sizes = (
            [int(size) for size in text.split("x")] if text else [s or 0 for s in shape]
        )
        numbers = random.integers(0, 256, sizes, np.uint8)
        values = (numbers + np.float32(1)) / 8192 if "float" in dtype else numbers % 2
        arguments.append(np.asarray(values).astype(dtype))
    return arguments


def as_tuple(results: Any) -> tuple[Any, ...]:
    return results if isinstance(results, tuple) else (results,)


def digest(results: Any) -> bytes:
    return hashlib.sha256(
        b"".join(each.tobytes() for each in as_tuple(results))
    ).digest()


def time_in_turn(
    calls: Mapping[str, Callable[[], object]],
    rounds: int,
    clock: Callable[[], float] = time.process_time,
) -> dict[str, Samples]:
    """Gives the seconds for one of each call."""

    def sample(call: Callable[[], object], repeats: int) -> float:
        start = clock()
        for _ in range(repeats):
            call()
        return (clock() - start) / repeats

    keep_freed_memory()
    repeats = {
        name: 1 + int(SAMPLE_SECONDS / (min(sample(call, 1), sample(call, 1)) + 1e-7))
        for name, call in calls.items()
    }
    samples = {name: Samples([]) for name in calls}
    for _ in range(rounds):
        for name, call in calls.items():
            samples[name].values.append(sample(call, repeats[name]))
    return samples
