"""Measures mlir-reshape beside stock MLIR, and writes tables, JSON and a plot."""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path

import mlir_reshape

from . import (
    compile_time,
    generated_code,
    graphs,
    growth,
    loops,
    outputs,
    quality,
    race,
    targeted,
    threads,
    variants,
)
from .pipelines import INLINE
from .plot import draw
from .report import Table
from .workbench import (
    BUILD,
    ROOT,
    BenchmarkError,
    Job,
    Workbench,
    describe_machine,
    read_shapes,
)

SECTIONS: dict[str, Callable[[Workbench], Table]] = {
    "compile-time": compile_time.measure,
    "growth": growth.measure,
    "targeted": targeted.measure,
    "threads": threads.measure,
    "quality": quality.measure,
    "loops": loops.measure,
    "xla": race.measure,
    "generated-code": generated_code.measure,
    "dynamic-rows": variants.measure_dynamic_rows,
    # Last, as OpenMP's threads spin for a while after a call.
    "run-threads": variants.measure_threads,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="utils/benchmark", description=__doc__)
    parser.add_argument(
        "models",
        metavar="MODEL",
        nargs="*",
        type=Path,
        help="for compile-time, quality and generated-code (default: examples and "
        "generated models)",
    )
    parser.add_argument(
        "--only",
        metavar="SECTION",
        action="append",
        choices=SECTIONS,
        help=f"run this section, and others named so: {', '.join(SECTIONS)}",
    )
    parser.add_argument(
        "--filter",
        metavar="TEXT",
        default="",
        help="measure only the rows whose name holds this text",
    )
    parser.add_argument(
        "--quick",
        action="store_true",
        help="small inputs and few runs, to see that it works; judges no target",
    )
    parser.add_argument(
        "--check-seconds",
        metavar="N",
        type=int,
        default=60,
        help="the time for each step of reshape-check on the output of a timed "
        "pipeline; 0 leaves these checks out (default: %(default)s)",
    )
    parser.add_argument(
        "--keep",
        action="store_true",
        help="keep the generated IR in the output folder, and print each command",
    )
    parser.add_argument(
        "--output",
        metavar="FOLDER",
        type=Path,
        default=BUILD / "benchmark",
        help="for results.json and plot.svg (default: benchmark/ in the build)",
    )
    arguments = parser.parse_intermixed_args()
    if arguments.check_seconds < 0:
        parser.error("--check-seconds must not be negative")
    for model in arguments.models:
        if not model.is_file():
            parser.error(f"cannot read the model '{model}'")
    return arguments


def inline(bench: Workbench, model: Path) -> Path:
    flat = bench.scratch / "inlined" / model.name
    flat.parent.mkdir(exist_ok=True)
    bench.passes(Job(model, INLINE), "-o", flat)
    if shapes := read_shapes(model):
        flat.write_text(f"// shapes: {shapes}\n{flat.read_text()}")
    return flat


def default_models(bench: Workbench) -> list[Path]:
    sizes = [100] if bench.quick else [250, 1000]
    return [ROOT / "examples" / "attention.mlir"] + [
        bench.write(f"transformer-{ops}-ops", graphs.transformer(ops).text())
        for ops in sizes
    ]


def make_tables(
    arguments: argparse.Namespace, bench: Workbench
) -> Iterator[tuple[str, Table]]:
    timed = {}
    for name in arguments.only or SECTIONS:
        yield name, SECTIONS[name](bench)
        timed[name], bench.timed = bench.timed, []
    if arguments.check_seconds:
        yield "outputs", outputs.check(bench, timed, arguments.check_seconds)


def run(arguments: argparse.Namespace, scratch: Path) -> None:
    bench = Workbench(scratch, arguments.quick, arguments.filter, arguments.keep)
    given = [inline(bench, model) for model in arguments.models]
    bench.models = given or default_models(bench)
    machine = describe_machine()
    print(machine)
    tables = {}
    for name, table in make_tables(arguments, bench):
        bench.progress("")
        if bench.quick:
            table.targets.clear()
        if table.rows:
            tables[name] = table
            print(f"\n{table.markdown()}", flush=True)
    if not tables:
        raise BenchmarkError(f"no row's name holds '{arguments.filter}'")

    results = {
        "machine": machine,
        "quick": bench.quick,
        "sections": {name: asdict(table) for name, table in tables.items()},
    }
    (arguments.output / "results.json").write_text(json.dumps(results, indent=1))
    (arguments.output / "plot.svg").write_text(draw(tables.values()), "utf-8")
    print(f"\nWrote results.json and plot.svg in {arguments.output}")
    if any(table.faults for table in tables.values()):
        raise BenchmarkError("a timed pipeline changed the results of its input")


def main() -> None:
    arguments = parse_arguments()
    try:
        arguments.output.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as scratch:
            run(arguments, arguments.output if arguments.keep else Path(scratch))
    except (BenchmarkError, OSError, mlir_reshape.Error) as error:
        sys.exit(f"\nutils/benchmark: error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


main()
