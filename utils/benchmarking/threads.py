"""The passes on a module of many functions, with one core and with two."""

from dataclasses import replace

from .graphs import transformer
from .report import Bar, Table, noise_percent
from .workbench import Job, Workbench, on_cores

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

    for name in filter(bench.wants, ["reshape-propagate", "reshape-coalesce"]):
        bench.progress(f"threads: {name}")
        job = Job(payload, name, holds_copies=True)
        jobs = {"one": job, "two": replace(job, threaded=True)}
        # MLIR starts a thread for each core that it may use.
        with on_cores(2) as cores:
            runs = bench.interleave(jobs, rounds=41)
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
        if cores > 1:
            table.judge(f"{GOAL} times faster on two cores", name, speedup >= GOAL)
            table.bars.append(Bar(name, speedup, GOAL))
    return table
