"""The CPU schedules against XLA, on blocks of real size and on one core."""

import math
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import mlir_reshape
import numpy as np
from numpy.typing import NDArray

from .calls import BACK_END, as_tuple, digest, time_in_turn
from .report import Bar, Cell, Table, noise_percent
from .workbench import Job, Workbench, on_cores

GOAL, WORST_GOAL, MEMORY_GOAL, TOLERANCE = 1.25, 0.8, 0.35, 1e-4
# One block on which XLA is very slow, or very large, must not make the mean.
MOST_SPEEDUP, LEAST_MEMORY = 3, 0.05
PEAK_STEPS, PEAK_SUMS = 200_000, 12


def make_arguments(function: mlir_reshape.Function) -> list[NDArray[Any]]:
    """All but the first are weights, scaled to keep the activations near one."""
    random = np.random.default_rng(0)
    shapes = [[size or 0 for size in each.shape] for each in function.parameters]
    return [
        random.standard_normal(shape, "f") * (math.prod(shape[:-1]) ** -0.5 if i else 1)
        for i, shape in enumerate(shapes)
    ]


def compile_peak() -> tuple[Callable[[], Any], int]:
    """A loop of independent multiply-adds in registers, and its operations."""
    lanes = 16 if "avx512f" in Path("/proc/cpuinfo").read_text() else 8
    function = mlir_reshape.compile(f"""!v = vector<{PEAK_SUMS}x{lanes}xf32>
    !t = tensor<{PEAK_SUMS}x{lanes}xf32>
    func.func @peak(%x: !t, %a: f32) -> !t {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %steps = arith.constant {PEAK_STEPS} : index
      %all = vector.broadcast %a : f32 to !v
      %start = vector.transfer_read %x[%c0, %c0], %a : !t, !v
      %end = scf.for %i = %c0 to %steps step %c1 iter_args(%sums = %start) -> !v {{
        %next = math.fma %sums, %all, %all : !v
        scf.yield %next : !v
      }}
      %y = vector.transfer_write %end, %x[%c0, %c0] : !v, !t
      return %y : !t
    }}""")
    call = partial(function, np.ones((PEAK_SUMS, lanes), "f"), 0.5)
    return call, 2 * PEAK_STEPS * PEAK_SUMS * lanes


def get_error(actual: Any, expected: Any) -> float:
    pairs = zip(as_tuple(actual), map(np.asarray, expected), strict=True)
    return float(np.max([abs(a - b).max() / abs(b).max() for a, b in pairs]))


class Race:
    def __init__(self, bench: Workbench, table: Table) -> None:
        self.bench, self.table = bench, table
        self.peak, self.peak_work = compile_peak()
        self.speedups: list[float] = []
        self.memory_shares: list[float] = []
        self.peak_rates: list[float] = []

    def run(self, block: Path) -> dict[str, Cell]:
        name, table = block.stem, self.table
        functions = {
            "fast": mlir_reshape.compile(block, fast=True),
            "exact": mlir_reshape.compile(block),
            "alone": mlir_reshape.compile(block, script=BACK_END),
        }
        arguments = make_arguments(functions["fast"])
        calls: dict[str, Callable[[], Any]] = {
            key: partial(each, *arguments) for key, each in functions.items()
        }
        if digest(calls["exact"]()) != digest(calls["alone"]()):
            table.faults.append(f"{name}: the rewrites change the bits")
        memory = {"fast": functions["fast"].measure_temporaries(*arguments)}
        if find_spec("jax") and find_spec("einops"):
            from . import xla

            calls["XLA"], memory["XLA"] = xla.compile_block(name, arguments)
            if not (error := get_error(calls["fast"](), calls["XLA"]())) <= TOLERANCE:
                table.faults.append(f"{name}: fast is {error:.1e} away from XLA")

        samples = time_in_turn(
            {**calls, "peak": self.peak}, 2 if self.bench.quick else 21
        )
        ms = {key: 1000 * each.least for key, each in samples.items()}
        self.peak_rates.append(peak_rate := self.peak_work / ms["peak"])
        noise = noise_percent(*samples.values())
        is_tie_or_better = ms["alone"] * (1 + max(noise, 2) / 100) >= ms["exact"]
        table.judge("exact is never slower than alone", name, is_tie_or_better)
        speedup = None
        if "XLA" in ms:
            speedup = ms["XLA"] / ms["fast"]
            self.speedups.append(min(speedup, MOST_SPEEDUP))
            share = memory["fast"] / max(memory["XLA"], 1)
            self.memory_shares.append(max(share, LEAST_MEMORY))
            table.judge(f"none below {WORST_GOAL} of XLA", name, speedup >= WORST_GOAL)
            table.bars.append(Bar(name, speedup, WORST_GOAL))
        work = self.bench.census(Job(block, ""))["work"]
        return {
            "block": name,
            **{key: ms.get(key) for key in ("XLA", *functions)},
            "XLA / fast": speedup,
            "% of peak": round(100 * work / ms["fast"] / peak_rate),
            "noise %": noise,
            "KiB XLA": memory["XLA"] >> 10 if "XLA" in memory else None,
            "KiB fast": memory["fast"] >> 10,
        }

    def conclude(self) -> None:
        table = self.table
        table.notes.append(f"The peak: {max(self.peak_rates) / 1e6:.0f} GFLOP/s")
        if not self.speedups:
            table.notes.append("XLA is left out, as JAX or einops is not installed")
            return
        mean, share = geometric_mean(self.speedups), geometric_mean(self.memory_shares)
        table.judge(f"{GOAL} times as fast as XLA", "all", mean >= GOAL)
        table.judge(f"{MEMORY_GOAL} of XLA's temporaries", "all", share <= MEMORY_GOAL)
        table.notes += [
            f"XLA / fast: {mean:.2f}, with no ratio counting above {MOST_SPEEDUP}",
            f"Temporaries, fast / XLA: {share:.2f}, with none below {LEAST_MEMORY}",
        ]


def measure(bench: Workbench) -> Table:
    table = Table(
        "Against XLA",
        "Milliseconds of CPU time for one call from Python, on one core: "
        "cpu-fast.mlir, cpu.mlir, and @cpu_back_end alone. KiB: the temporaries. "
        "Means are geometric.",
        bar_title="Run time of cpu-fast.mlir against XLA",
    )
    # XLA sizes its thread pools by the cores that it may use.
    with on_cores(1):
        race = Race(bench, table)
        for block in bench.blocks:
            bench.progress(f"against XLA: {block.stem}")
            table.rows.append(race.run(block))
    if table.rows:
        race.conclude()
    return table
