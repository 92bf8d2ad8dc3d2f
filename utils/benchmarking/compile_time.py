"""The time of @reshape_simplify on whole models."""

from .pipelines import SIMPLIFY, STOCK_EXPANSION, STOCK_PIPELINE
from .report import Bar, Table, noise_percent
from .workbench import Job, Workbench

PIPELINES = {
    "ours": SIMPLIFY,
    "pipeline": STOCK_PIPELINE,
    "one pass": STOCK_EXPANSION,
    "cse": "cse",
}
JUDGED_MODELS = 4
GOAL = 15


def measure(bench: Workbench) -> Table:
    table = Table(
        "Compile time",
        "Milliseconds of CPU time in passes. The stock pipeline also fuses elementwise "
        "ops; the one pass is stock fusion by expansion. The four largest are judged.",
        bar_title="Compile time: @reshape_simplify against the stock pipeline",
    )
    models = sorted(bench.models, key=lambda model: -model.stat().st_size)
    for rank, model in enumerate(models):
        name, judged = model.stem, rank < JUDGED_MODELS
        if not bench.wants(name):
            continue
        bench.progress(f"compile time: {name}")
        jobs = {key: Job(model, pipeline) for key, pipeline in PIPELINES.items()}
        runs = bench.interleave(jobs, rounds=21 if judged else 5)
        samples = {key: each.samples() for key, each in runs.items()}
        ms = {key: 1000 * each.least for key, each in samples.items()}
        speedup = ms["pipeline"] / ms["ours"]
        table.rows.append(
            {
                "model": name,
                "parser": 1000 * runs["ours"].samples("parse_seconds").least,
                **ms,
                "pipeline / ours": speedup,
                "one pass / ours": ms["one pass"] / ms["ours"],
                "noise %": noise_percent(samples["ours"], samples["pipeline"]),
            }
        )
        if judged:
            table.judge(f"{GOAL} times faster than the pipeline", name, speedup >= GOAL)
            table.judge("faster than the one pass", name, ms["ours"] < ms["one pass"])
            table.bars.append(Bar(name, speedup, GOAL))
    return table
