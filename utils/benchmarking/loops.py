"""What loop fusion leaves outside its tiles, beside stock tile-and-fuse."""

from pathlib import Path
from statistics import geometric_mean

from .pipelines import FUSE, FUSE_LOOPS, interpret, preload
from .report import Table
from .workbench import Job, Workbench, read_llvm_version

BYTES_GOAL = 0.4
STOCK_SCRIPT = """
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @stock(%root: !op {transform.readonly}) {
    %last = transform.structured.match attributes {last} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.fuse %last SIZES : (!op) -> (!op, !op)
    transform.yield
  }
}
"""


def fuse_with_stock(bench: Workbench, block: Path) -> dict[str, int]:
    """Tiles the first loop of the last generic, by the largest size that divides."""
    text = bench.transform(Job(block, FUSE), f"{block.stem}-fused").read_text()
    marked = "linalg.generic {last, ".join(text.rsplit("linalg.generic {", 1))
    payload = bench.write(f"{block.stem}-marked", marked)
    keyword = "" if read_llvm_version().startswith("21.") else "tile_sizes"
    for size in 32, 8, 1:
        script = bench.write(
            "stock-fuse", STOCK_SCRIPT.replace("SIZES", f"{keyword} [{size}]")
        )
        pipeline = f"{preload(script)},{interpret('stock')},canonicalize,cse"
        census = bench.census(Job(payload, pipeline))
        if not census["dynamic"] and census["repeated_work"] > census["work"]:
            break
    return census


def measure(bench: Workbench) -> Table:
    table = Table(
        "Loop fusion",
        "KiB that the kernels and loops of the function's own block write: after "
        "@reshape_fuse, then with transform.structured.fuse, or with fuse_loops. Work "
        "is a share of the input's.",
    )
    shares: dict[str, list[float]] = {"stock": [], "ours": []}
    for block in bench.blocks:
        bench.progress(f"loop fusion: {block.stem}")
        work = bench.census(Job(block, ""))["repeated_work"]
        before = bench.census(Job(block, FUSE))["outer_bytes"]
        after = {
            "stock": fuse_with_stock(bench, block),
            "ours": bench.census(Job(block, FUSE_LOOPS)),
        }
        bench.timed.append(Job(block, FUSE_LOOPS))
        table.rows.append(
            {
                "block": block.stem,
                "fuse": before >> 10,
                **{key: each["outer_bytes"] >> 10 for key, each in after.items()},
                **{
                    f"work of {key}": None
                    if each["dynamic"]
                    else each["repeated_work"] / work
                    for key, each in after.items()
                },
            }
        )
        table.judge("no more work", block.stem, after["ours"]["repeated_work"] <= work)
        for key, each in after.items():
            shares[key].append(each["outer_bytes"] / before)
    if table.rows:
        means = {key: geometric_mean(each) for key, each in shares.items()}
        table.judge(
            f"at most {BYTES_GOAL} of the bytes", "all", means["ours"] <= BYTES_GOAL
        )
        table.notes += [
            f"{key} / fuse: {mean:.2f} as the geometric mean"
            for key, mean in means.items()
        ]
    return table
