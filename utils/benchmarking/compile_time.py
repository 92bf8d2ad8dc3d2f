"""The time of the library's sequences on whole models."""

from .pipelines import FUSE, FUSE_LOOPS, SIMPLIFY, STOCK_EXPANSION, STOCK_PIPELINE
from .report import Bar, Cell, Table, noise_percent
from .workbench import Job, Workbench

PIPELINES = {
    "simplify": SIMPLIFY,
    "fuse": FUSE,
    "loops": FUSE_LOOPS,
    "pipeline": STOCK_PIPELINE,
    "one pass": STOCK_EXPANSION,
}
JUDGED_MODELS = 6
GOALS = {"simplify": 20, "fuse": 10}
LOOPS_GOAL = 3
# Stock patterns can undo each other for ever.
ONE_PASS_LIMIT_SECONDS = 10


def measure(bench: Workbench) -> Table:
    table = Table(
        "Compile time",
        "Milliseconds of CPU time in passes. The stock pipeline also fuses elementwise "
        "ops; the one pass is stock fusion by expansion, and '-' means that it passed "
        f"{ONE_PASS_LIMIT_SECONDS} s. The six largest are judged.",
        bar_title="Compile time against the stock pipeline",
    )
    models = sorted(bench.models, key=lambda model: -model.stat().st_size)
    totals = {"fuse": 0.0, "loops": 0.0}
    for rank, model in enumerate(models):
        name, judged = model.stem, rank < JUDGED_MODELS
        if not bench.wants(name):
            continue
        bench.progress(f"compile time: {name}")
        jobs = {key: Job(model, pipeline) for key, pipeline in PIPELINES.items()}
        jobs["one pass"].limit_seconds = ONE_PASS_LIMIT_SECONDS
        runs = bench.interleave(jobs, rounds=15 if judged else 5)
        samples = {key: each.samples() for key, each in runs.items() if each.reports}
        ms = {key: 1000 * each.least for key, each in samples.items()}
        row: dict[str, Cell] = {
            "model": name,
            "parser": 1000 * runs["simplify"].samples("parse_seconds").least,
            **{key: ms.get(key) for key in PIPELINES},
        }
        for key, goal in GOALS.items():
            row[f"pipeline / {key}"] = speedup = ms["pipeline"] / ms[key]
            if judged:
                table.judge(f"{key} is {goal} times faster", name, speedup >= goal)
                table.bars.append(Bar(f"{name}: {key}", speedup, goal))
        row["noise %"] = noise_percent(*samples.values())
        table.rows.append(row)
        for key in totals:
            totals[key] += ms[key]
    if table.rows:
        ratio = totals["loops"] / totals["fuse"]
        table.judge(
            f"loops take at most {LOOPS_GOAL} times fuse", "all", ratio <= LOOPS_GOAL
        )
        table.notes.append(f"Loops / fuse: {ratio:.2f} over all models together")
    return table
