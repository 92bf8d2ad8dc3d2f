"""Each targeted op on many targets, beside the stock patterns that do the same."""

from collections.abc import Callable
from dataclasses import dataclass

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
    results: str = "(!op, !op)"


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
    ),
    "fuse_by_expansion": Case(
        "tensor.collapse_shape",
        (6, 4),
        lambda f, x: negate(f, f.reshape(x, 24)),
        patterns("fuse-by-expansion"),
    ),
    "bubble_expand": Case(
        "tensor.expand_shape",
        (2, 3, 20),
        lambda f, x: f.reshape(f.reshape(x, 6, 20), 6, 4, 5),
        patterns("bubble-expand"),
    ),
    "compose": Case(
        "tensor.collapse_shape",
        (24,),
        lambda f, x: f.reshape(f.reshape(x, 2, 3, 4), 6, 4),
        patterns("tensor-collapse"),
        results="!op",
    ),
    "fold_cast": Case(
        "tensor.collapse_shape", (6, 4), collapse_of_cast, patterns("tensor-collapse")
    ),
}


def write_payload(case: Case, functions: int, targets_in_each: int) -> str:
    f = Function()
    for _ in range(targets_in_each):
        f.returning(case.build(f, f.argument(*case.shape)))
    return "".join(f.text(f"part{number}") for number in range(functions))


def write_script(name: str, case: Case) -> str:
    return f"""
!op = !transform.any_op
module attributes {{transform.with_named_sequence}} {{
  transform.named_sequence @one_handle(%root: !op {{transform.readonly}}) {{
    %t = transform.structured.match ops{{["{case.target}"]}} in %root : (!op) -> !op
    transform.reshape.{name} %t {case.clauses} : (!op) -> {case.results}
    %count = transform.num_associations %t : (!op) -> !transform.param<i64>
    transform.yield
  }}
  transform.named_sequence @small_handles(%root: !op {{transform.readonly}}) {{
    %funcs = transform.structured.match ops{{["func.func"]}} in %root : (!op) -> !op
    transform.foreach %funcs : !op {{
    ^bb0(%func: !op):
      transform.include @one_handle failures(propagate) (%func) : (!op) -> ()
    }}
    transform.yield
  }}
}}
"""


def check_sample(bench: Workbench, name: str, pipelines: dict[str, str]) -> None:
    """Shows on a few targets that each side does work, and keeps the results."""
    sample = bench.write(f"{name}-sample", write_payload(CASES[name], 2, 2))
    unchanged = bench.transform(Job(sample, ""), f"{name}-unchanged").read_text()
    for side, pipeline in pipelines.items():
        rewritten = bench.transform(Job(sample, pipeline), f"{name}-{side}")
        if rewritten.read_text() == unchanged:
            raise BenchmarkError(f"{name}: the pipeline '{pipeline}' changes nothing")
        bench.check(sample, rewritten)


def measure(bench: Workbench) -> Table:
    functions, targets = (2, 50) if bench.quick else (32, 500)
    table = Table(
        "Targeted ops",
        f"Milliseconds of CPU time for {functions * targets:,} targets, matching "
        "included. MLIR scans a handle for each op that leaves it, which handles of "
        f"{targets} targets make cheap. Stock is one sweep of the matching patterns.",
        bar_title="Targeted ops, with one handle, against stock patterns",
    )
    for name, case in CASES.items():
        if not bench.wants(name):
            continue
        bench.progress(f"targeted ops: {name}")
        script = bench.write(f"{name}-script", write_script(name, case))
        pipelines = {
            "one handle": f"{preload(script)},{interpret('one_handle')}",
            "small handles": f"{preload(script)},{interpret('small_handles')}",
            "stock": case.stock,
        }
        check_sample(bench, name, pipelines)

        payload = bench.write(name, write_payload(case, functions, targets))
        jobs = {side: Job(payload, pipeline) for side, pipeline in pipelines.items()}
        runs = bench.interleave(jobs, rounds=4)
        samples = {side: each.samples() for side, each in runs.items()}
        one, small, stock = (each.least for each in samples.values())
        table.rows.append(
            {
                "op": name,
                "parser": 1000 * runs["stock"].samples("parse_seconds").least,
                **{side: 1000 * each.least for side, each in samples.items()},
                "stock / one": stock / one,
                "stock / small": stock / small,
                "noise %": noise_percent(*samples.values()),
            }
        )
        table.judge("no slower than stock, with one handle", name, one <= stock)
        table.judge("no slower than stock, without the scan", name, small <= stock)
        table.bars.append(Bar(name, stock / one, 1))
    return table
