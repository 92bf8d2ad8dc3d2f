"""How time and memory grow with the graph."""

from collections.abc import Callable
from itertools import pairwise

from . import graphs
from .ir import Function
from .pipelines import LIBRARY, STOCK_EXPANSION, interpret, preload
from .report import Table, noise_percent
from .workbench import Job, Runs, Workbench

GRAPHS: dict[str, Callable[[int], Function]] = {
    "chain": graphs.chain,
    "dynamic chain": graphs.dynamic_chain,
    "rare reshapes": graphs.rare_reshapes,
    "transformer": graphs.transformer,
    "many users": graphs.many_users,
    "one conflict": graphs.one_conflict,
}
SCRIPT = """
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence private @reshape_simplify(!op {transform.readonly})
  transform.named_sequence @with_handles(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.debug.emit_remark_at %root, "start" : !op
    transform.include @reshape_simplify failures(propagate) (%root) : (!op) -> ()
    transform.debug.emit_remark_at %root, "stop" : !op
    %count = transform.num_associations %ops : (!op) -> !transform.param<i64>
    transform.yield
  }
}
"""
STOCK_LIMIT_SECONDS = 10
GROWTH_GOAL = 12
PEAK_GOAL = 1.5
DYNAMIC_GOAL = 3


def used_bytes(runs: Runs) -> float:
    return runs.samples("peak_bytes").least - runs.samples("start_bytes").least


def add_rows(table: Table, name: str, sizes: list[int], runs: dict[str, Runs]) -> None:
    for smaller, size in pairwise([None, *sizes]):
        ours, stock = runs[f"ours {size}"], runs[f"stock {size}"]
        simplify = ours.samples("marked_seconds")
        row = f"{name}, {size:,}"
        growth = memory_growth = None
        if smaller:
            before = runs[f"ours {smaller}"]
            growth = simplify.least / before.samples("marked_seconds").least
            memory_growth = used_bytes(ours) / used_bytes(before)
            claim = f"ten times the ops cost at most {GROWTH_GOAL} times the memory"
            table.judge(claim, row, memory_growth <= GROWTH_GOAL)
        peak = ours.samples("peak_bytes").least / ours.samples("parse_bytes").least
        claim = f"peak memory at most {PEAK_GOAL} times that of parsing"
        table.judge(claim, row, peak <= PEAK_GOAL)
        table.rows.append(
            {
                "graph, compute ops": row,
                "simplify ms": 1000 * simplify.least,
                "its growth": growth,
                "MiB": used_bytes(ours) / 2**20,
                "memory growth": memory_growth,
                "peak / parsing": peak,
                "stock ms": 1000 * stock.samples().least if stock.reports else None,
                "noise %": noise_percent(simplify),
            }
        )


def measure(bench: Workbench) -> Table:
    table = Table(
        "Growth",
        "@reshape_simplify with a live handle to every generic. MiB is what the IR and "
        "the pass add to the process. Stock is one pass of fusion by expansion; "
        f"'-' means that its process passed {STOCK_LIMIT_SECONDS} s.",
    )
    script = bench.write("with-handles", SCRIPT)
    pipeline = f"{preload(LIBRARY, script)},{interpret('with_handles')}"
    sizes = [20, 200] if bench.quick else [1_000, 10_000, 100_000]
    largest = {}
    for name, generate in GRAPHS.items():
        if not bench.wants(name):
            continue
        bench.progress(f"growth: {name}")
        jobs, stock = {}, {}
        for size in sizes:
            payload = bench.write(f"{name}-{size}", generate(size).text())
            jobs[f"ours {size}"] = Job(payload, pipeline)
            stock[f"stock {size}"] = Job(
                payload, STOCK_EXPANSION, limit_seconds=STOCK_LIMIT_SECONDS
            )
        # The peer is not judged here, and a slow one takes most of the time.
        runs = bench.interleave(jobs, rounds=7) | bench.interleave(stock, rounds=1)
        add_rows(table, name, sizes, runs)
        largest[name] = runs[f"ours {sizes[-1]}"].samples("marked_seconds").least
    if {"chain", "dynamic chain"} <= largest.keys():
        ratio = largest["dynamic chain"] / largest["chain"]
        claim = f"dynamic shapes cost at most {DYNAMIC_GOAL} times the time"
        table.judge(claim, "chain", ratio <= DYNAMIC_GOAL)
        table.notes.append(f"Dynamic chain / chain: {ratio:.1f}")
    return table
