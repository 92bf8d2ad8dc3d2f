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
    "rare reshapes": graphs.rare_reshapes,
    "transformer": graphs.transformer,
    "many users": graphs.many_users,
}
SCRIPT = """
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence private @reshape_simplify(!op {transform.readonly})
  transform.named_sequence @with_handles(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.include @reshape_simplify failures(propagate) (%root) : (!op) -> ()
    %count = transform.num_associations %ops : (!op) -> !transform.param<i64>
    transform.yield
  }
}
"""
STOCK_LIMIT_SECONDS = 10
GROWTH_GOAL = 12
PEAK_GOAL = 1.5


def used_bytes(runs: Runs) -> float:
    return runs.samples("peak_bytes").least - runs.samples("start_bytes").least


def add_rows(table: Table, name: str, sizes: list[int], runs: dict[str, Runs]) -> None:
    for smaller, size in pairwise([None, *sizes]):
        ours, stock = runs[f"ours {size}"], runs[f"stock {size}"]
        row = f"{name}, {size:,}"
        time_growth = cse_growth = memory_growth = None
        if smaller:
            before = runs[f"ours {smaller}"]
            time_growth = ours.samples().least / before.samples().least
            cse, cse_before = (runs[f"cse {n}"].samples() for n in (size, smaller))
            cse_growth = cse.least / cse_before.least
            memory_growth = used_bytes(ours) / used_bytes(before)
            claim = f"ten times the ops cost at most {GROWTH_GOAL} times the"
            table.judge(f"{claim} time", row, time_growth <= GROWTH_GOAL)
            table.judge(f"{claim} memory", row, memory_growth <= GROWTH_GOAL)
        peak = ours.samples("peak_bytes").least / ours.samples("parse_bytes").least
        claim = f"peak memory at most {PEAK_GOAL} times that of parsing"
        table.judge(claim, row, peak <= PEAK_GOAL)
        table.rows.append(
            {
                "graph, compute ops": row,
                "ours ms": 1000 * ours.samples().least,
                "time growth": time_growth,
                "cse's growth": cse_growth,
                "MiB": used_bytes(ours) / 2**20,
                "memory growth": memory_growth,
                "peak / parsing": peak,
                "stock ms": 1000 * stock.samples().least if stock.reports else None,
                "noise %": noise_percent(ours.samples()),
            }
        )


def measure(bench: Workbench) -> Table:
    table = Table(
        "Growth",
        "@reshape_simplify with a live handle to every generic, matching included. MiB "
        "is what the IR and the pass add to the process. The growth of --cse, a linear "
        "pass, shows what the caches cost. Stock is one pass of fusion by expansion; "
        f"'-' means that its process passed {STOCK_LIMIT_SECONDS} s.",
    )
    script = bench.write("with-handles", SCRIPT)
    pipeline = f"{preload(LIBRARY, script)},{interpret('with_handles')}"
    sizes = [20, 200] if bench.quick else [1_000, 10_000, 100_000]
    for name, generate in GRAPHS.items():
        if not bench.wants(name):
            continue
        bench.progress(f"growth: {name}")
        sample = bench.write(f"{name}-sample", generate(40).text())
        bench.check(sample, bench.transform(Job(sample, pipeline), f"{name}-checked"))

        jobs, stock = {}, {}
        for size in sizes:
            payload = bench.write(f"{name}-{size}", generate(size).text())
            jobs[f"ours {size}"] = Job(payload, pipeline)
            jobs[f"cse {size}"] = Job(payload, "cse")
            stock[f"stock {size}"] = Job(
                payload, STOCK_EXPANSION, limit_seconds=STOCK_LIMIT_SECONDS
            )
        # The peer is not judged here, and a slow one takes most of the time.
        runs = bench.interleave(jobs, rounds=3) | bench.interleave(stock, rounds=1)
        add_rows(table, name, sizes, runs)
    return table
