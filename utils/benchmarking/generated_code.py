"""What the rewrites gain at run time on whole models, with one back end."""

from functools import partial
from pathlib import Path
from statistics import geometric_mean

import mlir_reshape

from .calls import BACK_END, digest, make_arguments, time_in_turn
from .pipelines import LIBRARY, STOCK_PIPELINE, interpret, preload
from .report import Table, noise_percent
from .workbench import BenchmarkError, Job, Workbench, read_shapes

SCHEDULE = f"{preload(LIBRARY)},{interpret('reshape_cpu')}"
PEERS = "nothing", "stock"
# Beyond these, a model does not fit a small machine or its patience.
MOST_BYTES = 4 << 30
MOST_WORK = 10**11


def compile_versions(bench: Workbench, model: Path) -> dict[str, mlir_reshape.Function]:
    after_stock = bench.transform(Job(model, STOCK_PIPELINE), f"{model.stem}-stock")
    return {
        "nothing": mlir_reshape.compile(model, script=BACK_END),
        "stock": mlir_reshape.compile(after_stock, script=BACK_END),
        "ours": mlir_reshape.compile(model),
    }


def measure(bench: Workbench) -> Table:
    table = Table(
        "Run time",
        "Milliseconds of CPU time for one call from Python. @cpu_back_end follows "
        "nothing, the stock pipeline, or our rewrites. Peak: the temporaries.",
    )
    speedups: dict[str, list[float]] = {peer: [] for peer in PEERS}
    memory_shares = []
    for model in bench.models:
        name = model.stem
        if not bench.wants(name):
            continue
        census = bench.census(Job(model, ""))
        shapes = read_shapes(model)
        if census["dynamic"] and not shapes:
            table.notes.append(f"{name}: not timed, as it has no '// shapes:' line")
            continue
        if census["bytes"] > MOST_BYTES or census["work"] > MOST_WORK:
            table.notes.append(f"{name}: not timed, as it is too large")
            continue
        bench.progress(f"run time: {name}")
        try:
            functions = compile_versions(bench, model)
            arguments = make_arguments(functions["ours"], shapes)
            calls = {key: partial(each, *arguments) for key, each in functions.items()}
            digests = {digest(call()) for call in calls.values()}
        except mlir_reshape.Error as error:
            table.notes.append(f"{name}: not timed: {str(error).splitlines()[0]}")
            continue
        if len(digests) > 1:
            raise BenchmarkError(f"the versions of {name} give different bits")
        # The digests tie the other versions to this one.
        bench.timed.append(Job(model, SCHEDULE))

        samples = time_in_turn(calls, rounds=2 if bench.quick else 9)
        ms = {key: 1000 * each.least for key, each in samples.items()}
        peaks = {key: f.measure_temporaries(*arguments) for key, f in functions.items()}
        noise = noise_percent(*samples.values())
        table.rows.append(
            {
                "model": name,
                **ms,
                **{f"{peer} / ours": ms[peer] / ms["ours"] for peer in PEERS},
                "noise %": noise,
                "peak KiB": " / ".join(str(peak // 1024) for peak in peaks.values()),
            }
        )
        memory_shares.append(max(peaks["ours"], 1) / max(peaks["nothing"], 1))
        for peer in PEERS:
            speedups[peer].append(speedup := ms[peer] / ms["ours"])
            is_tie_or_better = speedup * (1 + max(noise, 2) / 100) >= 1
            table.judge(f"never slower than {peer}", name, is_tie_or_better)

    if table.rows:
        for peer in PEERS:
            mean = geometric_mean(speedups[peer])
            table.notes.append(f"{peer} / ours: {mean:.2f} as the geometric mean")
        share = geometric_mean(memory_shares)
        table.notes.append(f"Peak, ours / nothing: {share:.2f} as the geometric mean")
    return table
