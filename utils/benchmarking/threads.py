"""The passes on a module of many functions, with one core and with two."""

import os
from dataclasses import replace

from .graphs import transformer
from .report import Bar, Table, noise_percent
from .workbench import Job, Workbench

GOAL = 1.6


def measure(bench: Workbench) -> Table:
    functions, ops = (4, 40) if bench.quick else (64, 500)
    table = Table(
        "Threads",
        f"Milliseconds of wall time for {functions} functions of {ops} compute ops.",
        bar_title="Two cores against one",
    )
    function = transformer(ops)
    text = "".join(function.text(f"model{number}") for number in range(functions))
    payload = bench.write("many-functions", text)

    all_cores = os.sched_getaffinity(0)
    for name in filter(bench.wants, ["reshape-propagate", "reshape-coalesce"]):
        bench.progress(f"threads: {name}")
        job = Job(payload, name, holds_copies=True)
        jobs = {"one": job, "two": replace(job, threaded=True)}
        # MLIR starts a thread for each core that it may use.
        os.sched_setaffinity(0, sorted(all_cores)[:2])
        runs = bench.interleave(jobs, rounds=41)
        os.sched_setaffinity(0, all_cores)
        one, two = (runs[key].samples("wall_seconds") for key in jobs)
        speedup = one.least / two.least
        table.rows.append(
            {
                "pass": name,
                "one thread": 1000 * one.least,
                "two threads": 1000 * two.least,
                "one / two": speedup,
                "noise %": noise_percent(one, two),
            }
        )
        if len(all_cores) > 1:
            table.judge(f"{GOAL} times faster on two cores", name, speedup >= GOAL)
            table.bars.append(Bar(name, speedup, GOAL))
    return table
