"""What is left in the IR of whole models."""

from collections import Counter

from .pipelines import LOWEST_RANK, SIMPLIFY, STOCK_PIPELINE
from .report import Cell, Table
from .workbench import Job, Workbench

PIPELINES = {
    "input": "",
    "stock": STOCK_PIPELINE,
    "simplify": SIMPLIFY,
    "lowest rank": LOWEST_RANK,
}
COLUMNS = {
    "interior": "interior reshapes",
    "named": "named ops",
    "matmuls": "named matmuls",
    "loops": "loops",
    "unit_loops": "unit loops",
}

Counts = dict[str, Counter[str]]


def make_row(name: str, counts: Counts) -> dict[str, Cell]:
    row: dict[str, Cell] = {"model": name}
    for key, column in COLUMNS.items():
        row[column] = " / ".join(str(census[key]) for census in counts.values())
    return row


def measure(bench: Workbench) -> Table:
    table = Table(
        "Quality of the IR",
        "Each cell: input / stock pipeline / @reshape_simplify / then "
        "@reshape_lowest_rank. Fills are not counted. The stock pipeline also fuses "
        "elementwise ops, which takes their loops away.",
    )
    totals: Counts = {key: Counter() for key in PIPELINES}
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
        table.rows.append(make_row(name, counts))
        ours, stock = counts["simplify"], counts["stock"]
        claim = "no more interior reshapes than stock"
        table.judge(claim, name, ours["interior"] <= stock["interior"])
        claim = "no fewer named ops than stock"
        table.judge(claim, name, ours["named"] >= stock["named"])
    if len(table.rows) > 1:
        table.rows.append(make_row("total", totals))
    return table
