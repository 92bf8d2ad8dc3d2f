"""Run time and memory of whole models, through the back end of cpu.mlir."""

import json
from pathlib import Path
from statistics import geometric_mean

from .pipelines import LIBRARY, STOCK_PIPELINE, interpret, preload
from .report import Bar, Samples, Table, noise_percent
from .workbench import ROOT, BenchmarkError, Job, Workbench, read_shapes

CPU = ROOT / "transform-scripts" / "cpu.mlir"
LOWERING = CPU.with_name("cpu-lowering.txt").read_text().splitlines()
BACK_END = f"{preload(LIBRARY, CPU)},{interpret('cpu_back_end')}"
VERSIONS = {
    "nothing": BACK_END,
    "stock": f"{STOCK_PIPELINE},{BACK_END}",
    "ours": f"{preload(LIBRARY, CPU)},{interpret('__transform_main')}",
}
GOALS = {"nothing": 1.3, "stock": 1.5}
MEMORY_GOAL = 0.6
# Beyond these, a model does not fit a small machine or its patience.
MOST_BYTES = 4 << 30
MOST_WORK = 10**11


def lower(bench: Workbench, model: Path, version: str) -> Path:
    job = Job(model, VERSIONS[version])
    tiled = bench.transform(job, f"{model.stem}-{version}")
    lowered = bench.path(f"{model.stem}-{version}-lowered")
    bench.tool("reshape-opt", tiled, *LOWERING, "-o", lowered)
    # The digests tie the other versions to this one.
    if version == "ours":
        bench.timed.append(job)
    return lowered


def measure(bench: Workbench) -> Table:
    table = Table(
        "Run time",
        "Milliseconds of CPU time for one call. @cpu_back_end follows nothing, the "
        "stock pipeline, or our rewrites. Peak: the temporaries.",
        bar_title="Run time against nothing and the stock pipeline",
    )
    speedups: dict[str, list[float]] = {peer: [] for peer in GOALS}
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
        ours = lower(bench, model, "ours")
        try:
            paths = [*(lower(bench, model, peer) for peer in GOALS), ours]
        except BenchmarkError:
            table.notes.append(f"{name}: not timed, as a peer cannot be lowered")
            continue
        flags = f"--rounds={2 if bench.quick else 7}", f"--shapes={shapes}"
        output = bench.tool("reshape-measure", "programs", *flags, model, *paths)
        reports = dict(zip(VERSIONS, json.loads(output), strict=True))
        if len({report["digest"] for report in reports.values()}) > 1:
            raise BenchmarkError(f"the versions of {name} give different bits")

        samples = {key: Samples(each["seconds"]) for key, each in reports.items()}
        ms = {key: 1000 * each.least for key, each in samples.items()}
        peaks = {key: each["peak_bytes"] for key, each in reports.items()}
        noise = noise_percent(*samples.values())
        table.rows.append(
            {
                "model": name,
                **ms,
                **{f"{peer} / ours": ms[peer] / ms["ours"] for peer in GOALS},
                "noise %": noise,
                "peak KiB": " / ".join(str(peak // 1024) for peak in peaks.values()),
            }
        )
        memory_shares.append(max(peaks["ours"], 1) / max(peaks["nothing"], 1))
        for peer, goal in GOALS.items():
            speedup = ms[peer] / ms["ours"]
            speedups[peer].append(speedup)
            table.bars.append(Bar(f"{name}: {peer}", speedup, goal))
            is_tie_or_better = speedup * (1 + max(noise, 2) / 100) >= 1
            table.judge(f"never slower than {peer}", name, is_tie_or_better)

    if table.rows:
        for peer, goal in GOALS.items():
            mean = geometric_mean(speedups[peer])
            table.judge(f"{goal} times faster than {peer}", "all", mean >= goal)
            table.notes.append(f"{peer} / ours: {mean:.2f} as the geometric mean")
        share = geometric_mean(memory_shares)
        table.judge(f"{MEMORY_GOAL} of the temporaries", "all", share <= MEMORY_GOAL)
        table.notes.append(f"Peak, ours / nothing: {share:.2f} as the geometric mean")
    return table
