"""Each targeted op on many targets, beside the stock patterns that do the same."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from .graphs import NEGATE
from .ir import Function, Tensor
from .pipelines import interpret, preload
from .report import Bar, Table, noise_percent
from .workbench import BenchmarkError, Job, Workbench


@dataclass
class Case:
    """`build` adds one target, named `target`, that works on a `shape` argument."""

    target: str
    shape: tuple[int, ...]
    build: Callable[[Function, Tensor], Tensor]
    stock: str
    clauses: str = ""
    results: int = 2
    erases_targets: bool = False


def patterns(name: str) -> str:
    return f"stock-patterns{{set={name} once}}"


def negate(f: Function, x: Tensor) -> Tensor:
    return f.elementwise(NEGATE, x)


def collapse_of_cast(f: Function, x: Tensor) -> Tensor:
    cast = f.emit(f"tensor.cast {x.name} : {x.type} to", (-1, 4))
    return f.emit(
        f"tensor.collapse_shape {cast.name} [[0, 1]] : {cast.type} into", (-1,)
    )


CASES = {
    "collapse_dims": Case("linalg.generic", (6, 4), negate, patterns("collapse-dims")),
    # Stock MLIR splits a loop only by fusing a reshape.
    "expand_dim": Case(
        "linalg.generic",
        (24,),
        lambda f, x: f.reshape(negate(f, x), 6, 4),
        patterns("fuse-by-expansion"),
        clauses="dim = 0 sizes = [6, 4]",
    ),
    "drop_unit_dims": Case(
        "linalg.generic", (6, 1, 4), negate, "linalg-fold-unit-extent-dims"
    ),
    "fuse_by_collapsing": Case(
        "tensor.expand_shape",
        (24,),
        lambda f, x: negate(f, f.reshape(x, 6, 4)),
        patterns("fuse-by-collapsing"),
        erases_targets=True,
    ),
    "fuse_by_expansion": Case(
        "tensor.collapse_shape",
        (6, 4),
        lambda f, x: negate(f, f.reshape(x, 24)),
        patterns("fuse-by-expansion"),
        erases_targets=True,
    ),
    "bubble_expand": Case(
        "tensor.expand_shape",
        (2, 3, 20),
        lambda f, x: f.reshape(f.reshape(x, 6, 20), 6, 4, 5),
        patterns("bubble-expand"),
        erases_targets=True,
    ),
    "compose": Case(
        "tensor.collapse_shape",
        (24,),
        lambda f, x: f.reshape(f.reshape(x, 2, 3, 4), 6, 4),
        patterns("tensor-collapse"),
        results=1,
        erases_targets=True,
    ),
    "fold_cast": Case(
        "tensor.collapse_shape", (6, 4), collapse_of_cast, patterns("tensor-collapse")
    ),
}
# Equal static targets share a plan, but each dynamic one has its sizes traced.
# expand_dim cannot prove a dynamic split, and fold_cast's target is dynamic already.
CASES |= {
    f"{name}, dynamic": replace(case, shape=(-case.shape[0], *case.shape[1:]))
    for name, case in CASES.items()
    if name not in ("expand_dim", "fold_cast")
}


def write_payload(case: Case, functions: int, targets_in_each: int) -> str:
    f = Function()
    for _ in range(targets_in_each):
        f.returning(case.build(f, f.argument(*case.shape)))
    return "".join(f.text(f"part{number}") for number in range(functions))


def write_script(name: str, case: Case, reads_targets: bool) -> str:
    """Reading a handle at the end keeps it alive."""
    types = ", ".join(["!op"] * case.results)
    handles = [f"%new#{number}" for number in range(case.results)]
    reads = "\n    ".join(
        f"transform.num_associations {handle} : (!op) -> !transform.param<i64>"
        for handle in handles + ["%t"] * reads_targets
    )
    return f"""
!op = !transform.any_op
module attributes {{transform.with_named_sequence}} {{
  transform.named_sequence @rewrite(%root: !op {{transform.readonly}}) {{
    %t = transform.structured.match ops{{["{case.target}"]}} in %root : (!op) -> !op
    %new:{case.results} = transform.reshape.{name} %t {case.clauses}
        : (!op) -> ({types})
    {reads}
    transform.yield
  }}
}}
"""


def write_pipelines(bench: Workbench, name: str, case: Case) -> dict[str, str]:
    def ours(side: str, reads_targets: bool) -> str:
        script = write_script(name.partition(",")[0], case, reads_targets)
        path = bench.write(f"{name}-{side}-script", script)
        return f"{preload(path)},{interpret('rewrite')}"

    pipelines = {"ours": ours("ours", not case.erases_targets), "stock": case.stock}
    if case.erases_targets:
        pipelines["scan"] = ours("scan", reads_targets=True)
    return pipelines


def require_work(bench: Workbench, name: str, pipelines: dict[str, str]) -> None:
    """A side that changes nothing would be fast and right."""
    sample = bench.write(f"{name}-sample", write_payload(CASES[name], 2, 2))
    unchanged = bench.transform(Job(sample, ""), f"{name}-unchanged").read_text()
    for side, pipeline in pipelines.items():
        rewritten = bench.transform(Job(sample, pipeline), f"{name}-{side}")
        if rewritten.read_text() == unchanged:
            raise BenchmarkError(f"{name}: the pipeline '{pipeline}' changes nothing")


def measure(bench: Workbench) -> Table:
    functions, targets = (2, 50) if bench.quick else (32, 500)
    table = Table(
        "Targeted ops",
        f"Milliseconds of CPU time for {functions * targets:,} targets in one handle, "
        "with matching and with all handles read afterwards, but for one: if a script "
        "reads the handle of erased targets, MLIR scans it for each of them. That is "
        "timed apart. Stock is one sweep of the matching patterns.",
        bar_title="Targeted ops against stock patterns",
    )
    for name, case in CASES.items():
        if not bench.wants(name):
            continue
        bench.progress(f"targeted ops: {name}")
        pipelines = write_pipelines(bench, name, case)
        require_work(bench, name, pipelines)

        payload = bench.write(name, write_payload(case, functions, targets))
        jobs = {
            side: Job(payload, pipeline, holds_copies=True)
            for side, pipeline in pipelines.items()
        }
        runs = bench.interleave(jobs, rounds=7)
        samples = {side: each.samples() for side, each in runs.items()}
        ms = {side: 1000 * each.least for side, each in samples.items()}
        speedup = ms["stock"] / ms["ours"]
        table.rows.append(
            {
                "op": name,
                "parser": 1000 * runs["stock"].samples("parse_seconds").least,
                "ours": ms["ours"],
                "stock": ms["stock"],
                "stock / ours": speedup,
                "ours with the scan": ms.get("scan"),
                "noise %": noise_percent(samples["ours"], samples["stock"]),
            }
        )
        table.judge("no slower than stock, without MLIR's scan", name, speedup >= 1)
        table.bars.append(Bar(name, speedup, 1))
    return table
