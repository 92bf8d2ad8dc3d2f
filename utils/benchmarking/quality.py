"""What is left in the IR of whole models."""

from collections import Counter
from statistics import geometric_mean

from .pipelines import FUSE, LOWEST_RANK, SIMPLIFY, STOCK_PIPELINE
from .report import Cell, Table
from .workbench import Job, Workbench

PIPELINES = {
    "input": "",
    "stock": STOCK_PIPELINE,
    "simplify": SIMPLIFY,
    "lowest rank": LOWEST_RANK,
    "fuse": FUSE,
}
COLUMNS = {
    "interior": "interior reshapes",
    "named": "named ops",
    "matmuls": "named matmuls",
    "loops": "loops",
    "kernels": "kernels",
}
BYTES_GOAL = 0.5

Counts = dict[str, Counter[str]]


def make_row(name: str, counts: Counts, is_static: bool) -> dict[str, Cell]:
    row: dict[str, Cell] = {"model": name}
    for key, column in COLUMNS.items():
        row[column] = " / ".join(str(census[key]) for census in counts.values())
    for key in ("bytes", "work"):
        whole = counts["input"][key]
        row[key] = None
        if is_static and whole:
            shares = (counts[side][key] / whole for side in ("stock", "fuse"))
            row[key] = " / ".join(f"{share:.3g}" for share in shares)
    return row


def judge(table: Table, name: str, counts: Counts, is_static: bool) -> None:
    given, stock = counts["input"], counts["stock"]
    simplified, fused = counts["simplify"], counts["fuse"]
    claims = {
        "no more interior reshapes than stock": (
            simplified["interior"] <= stock["interior"]
        ),
        "no fewer named ops than stock": simplified["named"] >= stock["named"],
        "fusion adds no interior reshape": fused["interior"] <= simplified["interior"],
        "fusion loses no named matmul": fused["matmuls"] >= given["matmuls"],
        "fusion adds no work": not is_static or fused["work"] <= given["work"],
    }
    for claim, is_met in claims.items():
        table.judge(claim, name, is_met)


def measure(bench: Workbench) -> Table:
    table = Table(
        "Quality of the IR",
        "Counts: input / stock pipeline / @reshape_simplify / then "
        "@reshape_lowest_rank / @reshape_fuse. Fills are not counted. Bytes and work: "
        "stock pipeline / @reshape_fuse, as shares of the input's, for static models.",
    )
    totals: Counts = {key: Counter() for key in PIPELINES}
    bytes_ratios = {}
    for model in bench.models:
        name = model.stem
        if not bench.wants(name):
            continue
        bench.progress(f"quality: {name}")
        counts = {
            key: Counter(bench.census(Job(model, pipeline)))
            for key, pipeline in PIPELINES.items()
        }
        for key, census in counts.items():
            totals[key] += census
        is_static = not counts["input"]["dynamic"]
        table.rows.append(make_row(name, counts, is_static))
        judge(table, name, counts, is_static)
        if is_static and counts["stock"]["bytes"] and counts["fuse"]["bytes"]:
            bytes_ratios[name] = counts["fuse"]["bytes"] / counts["stock"]["bytes"]
    if len(table.rows) > 1:
        table.rows.append(make_row("total", totals, is_static=False))
    if bytes_ratios:
        mean = geometric_mean(bytes_ratios.values())
        table.judge(f"at most {BYTES_GOAL} of stock's bytes", "all", mean <= BYTES_GOAL)
        above = [f"{name} {r:.3g}" for name, r in bytes_ratios.items() if r > 1]
        table.notes += [
            f"Bytes of @reshape_fuse / stock: {mean:.3f} as the geometric mean of "
            f"{len(bytes_ratios)} static models. Above 1: {', '.join(above) or 'none'}."
        ]
    return table
