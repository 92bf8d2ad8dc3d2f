"""A compiled function with threads, or with dynamic rows, against its plain twin."""

import time
from functools import partial
from pathlib import Path

import mlir_reshape

from .calls import digest, time_in_turn
from .race import make_arguments
from .report import Table, noise_percent
from .workbench import Workbench, on_cores

THREADS_GOAL = 1.6
JUDGED_WITH_THREADS = "bert_layer", "gated_mlp", "long_attention"
DYNAMIC_GOAL = 1.25
DYNAMIC_MODEL = Path(__file__).with_name("dynamic-rows.mlir").read_text()


def measure_threads(bench: Workbench) -> Table:
    table = Table(
        "Threads at run time", "Milliseconds of wall time for one call, with fast."
    )
    with on_cores(2) as cores:
        for block in bench.blocks:
            bench.progress(f"threads at run time: {block.stem}")
            one, two = (
                mlir_reshape.compile(block, fast=True, threads=n) for n in (1, 2)
            )
            arguments = make_arguments(one)
            calls = {"one": partial(one, *arguments), "two": partial(two, *arguments)}
            if digest(calls["one"]()) != digest(calls["two"]()):
                table.faults.append(f"{block.stem}: threads change the bits")
            samples = time_in_turn(calls, 2 if bench.quick else 41, time.perf_counter)
            speedup = samples["one"].least / samples["two"].least
            table.rows.append(
                {
                    "block": block.stem,
                    **{key: 1000 * each.least for key, each in samples.items()},
                    "one / two": speedup,
                    "noise %": noise_percent(*samples.values()),
                }
            )
            if cores > 1 and block.stem in JUDGED_WITH_THREADS:
                claim = f"{THREADS_GOAL} times as fast on two cores"
                table.judge(claim, block.stem, speedup >= THREADS_GOAL)
    return table


def measure_dynamic_rows(bench: Workbench) -> Table:
    table = Table(
        "Dynamic rows",
        "Milliseconds of CPU time for two dense layers and a softmax, whose rows are "
        "dynamic or static.",
    )
    for rows in [5] if bench.quick else [1, 7, 100, 512]:
        twin = DYNAMIC_MODEL.replace("?", str(rows)).replace("(%rows)", "()")
        for fast in False, True:
            name = f"{rows} rows, {'fast' if fast else 'exact'}"
            if not bench.wants(name):
                continue
            functions = {
                "dynamic": mlir_reshape.compile(DYNAMIC_MODEL, fast=fast),
                "static": mlir_reshape.compile(twin, fast=fast),
            }
            arguments = make_arguments(functions["static"])
            calls = {key: partial(each, *arguments) for key, each in functions.items()}
            samples = time_in_turn(calls, 2 if bench.quick else 21)
            ratio = samples["dynamic"].least / samples["static"].least
            table.rows.append(
                {
                    "model": name,
                    **{key: 1000 * each.least for key, each in samples.items()},
                    "dynamic / static": ratio,
                    "noise %": noise_percent(*samples.values()),
                }
            )
            table.judge(
                f"at most {DYNAMIC_GOAL} times the time", name, ratio <= DYNAMIC_GOAL
            )
    return table
