"""Run time and memory of the code that one back end makes of each version."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

from . import blocks
from .ir import Function
from .pipelines import LOWEST_RANK, STEPS, STOCK_PIPELINE, interpret, preload
from .report import Bar, Samples, Table, noise_percent
from .workbench import BenchmarkError, Job, Workbench


@dataclass
class Block:
    build: Callable[[int], Function]
    large_scale: int
    small_inner_dims: bool = False


BLOCKS = {
    "attention": Block(blocks.attention, 96),
    "RoPE": Block(blocks.rope, 256),
    "head norm": Block(blocks.head_norm, 192),
    "three channels": Block(blocks.three_channels, 256, small_inner_dims=True),
    "patch error": Block(blocks.patch_error, 256, small_inner_dims=True),
}
VERSIONS = {"nothing": "", "stock": STOCK_PIPELINE, "ours": LOWEST_RANK}

# Each version takes its fastest pair. No tile means no loop fusion, and no lanes
# leaves vectorization to LLVM.
TILES = [0, 256, 4096]
LANES = [0, 32]
FUSION_GOAL = 1.5
SMALL_DIMS_GOAL = 2


@dataclass
class Program:
    path: Path
    tile: int
    lanes: int
    seconds: Samples = field(default_factory=lambda: Samples([]))
    peak_bytes: int = 0


def back_end(tile: int, lanes: int) -> str:
    passes = [preload(STEPS), "stock-patterns{set=fuse-elementwise}", "cse"]
    if tile:
        passes += [f"func.func(tile-and-fuse{{size={tile}}})"]
    passes += [
        "linalg-generalize-named-ops",
        interpret("bufferize"),
        "canonicalize,cse,canonicalize",
        "func.func(buffer-loop-hoisting)",
        "buffer-deallocation-pipeline",
        "func.func(optimize-allocation-liveness)",
    ]
    if lanes:
        passes += [f"func.func(tile-for-vectors{{size={lanes}}})"]
        passes += [interpret("vectorize")]
    return ",".join(passes)


def time_programs(bench: Workbench, versions: list[list[Program]], rounds: int) -> None:
    """Times all programs in turn, and sorts those of each version by speed."""
    programs = [program for version in versions for program in version]
    paths = [program.path for program in programs]
    output = bench.tool("reshape-measure", "programs", f"--rounds={rounds}", *paths)
    reports = json.loads(output)
    for program, report in zip(programs, reports, strict=True):
        if report["digest"] != reports[0]["digest"]:
            raise BenchmarkError(f"{program.path} and {paths[0]} give different bits")
        program.seconds = Samples(report["seconds"])
        program.peak_bytes = report["peak_bytes"]
    for version in versions:
        version.sort(key=lambda program: program.seconds.least)


def try_settings(bench: Workbench, source: Path) -> list[list[Program]]:
    """Gives the programs of each version, fastest first."""
    versions = []
    for version, pipeline in VERSIONS.items():
        name = f"{source.stem}-{version}"
        rewritten = bench.transform(Job(source, pipeline), name)
        programs = []
        for tile, lanes in product(TILES[-1:] if bench.quick else TILES, LANES):
            job = Job(rewritten, back_end(tile, lanes))
            path = bench.transform(job, f"{name}-{tile}-{lanes}")
            programs.append(Program(path, tile, lanes))
        versions.append(programs)
    time_programs(bench, versions, rounds=5)
    return versions


def add_row(bench: Workbench, table: Table, name: str, scale: int) -> None:
    block, in_cache = BLOCKS[name], scale == 1
    row = f"{name}, {'small' if in_cache else 'large'}"
    if not bench.wants(row):
        return
    bench.progress(f"generated code: {row}")
    source = bench.write(row, block.build(scale).text())
    versions = try_settings(bench, source)
    _, stock_vectors, our_vectors = (
        min(program.seconds.least for program in version if program.lanes)
        for version in versions
    )
    # The runner-up is timed again too, in case noise decided the trial.
    finalists = [version[:2] for version in versions]
    time_programs(bench, finalists, 3 if bench.quick else 21)
    programs = [version[0] for version in finalists]
    for program in programs:
        bench.check(source, program.path)
    samples = [program.seconds for program in programs]
    nothing, stock, ours = (each.least for each in samples)
    table.rows.append(
        {
            "block": row,
            "nothing": 1000 * nothing,
            "stock": 1000 * stock,
            "ours": 1000 * ours,
            "nothing / ours": nothing / ours,
            "stock / ours": stock / ours,
            "same, MLIR's vectors": stock_vectors / our_vectors,
            "noise %": noise_percent(*samples),
            "peak KiB": " / ".join(str(each.peak_bytes // 1024) for each in programs),
            "tile/lanes": " ".join(f"{each.tile}/{each.lanes}" for each in programs),
        }
    )

    noise = max(each.noise for each in samples)
    claim = "never slower than a peer, beyond the noise"
    table.judge(claim, row, ours <= min(nothing, stock) * (1 + noise))
    claim = f"{FUSION_GOAL} times faster than nothing, as a reshape blocks fusion"
    table.judge(claim, row, nothing / ours >= FUSION_GOAL)
    table.bars.append(Bar(f"{row}: nothing", nothing / ours, FUSION_GOAL))
    stock_goal = SMALL_DIMS_GOAL if block.small_inner_dims and in_cache else 1
    table.bars.append(Bar(f"{row}: stock", stock / ours, stock_goal))
    if stock_goal > 1:
        claim = f"{stock_goal} times faster than stock on small inner dims in cache"
        table.judge(claim, row, stock / ours >= stock_goal)


def measure(bench: Workbench) -> Table:
    table = Table(
        "Generated code",
        "Milliseconds of CPU time for one call, after nothing, the stock pipeline, or "
        "@reshape_simplify and @reshape_lowest_rank. All three then get the same back "
        "end, each with its fastest settings. 'MLIR's vectors' leaves out the "
        "settings in which LLVM vectorizes. Peak: the result and temporaries.",
        bar_title="Generated code against nothing and the stock pipeline",
    )
    for name, block in BLOCKS.items():
        for scale in [1] if bench.quick else [1, block.large_scale]:
            add_row(bench, table, name, scale)
    return table
