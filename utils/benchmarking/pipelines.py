"""The pass pipelines that are compared."""

from pathlib import Path

from .workbench import ROOT

LIBRARY = ROOT / "transform-scripts" / "library.mlir"
STEPS = Path(__file__).with_name("steps.mlir")


def preload(*scripts: Path) -> str:
    paths = ",".join(f'"{script}"' for script in scripts)
    return f"transform-preload-library{{transform-library-paths={{{paths}}}}}"


def interpret(entry: str) -> str:
    return f"transform-interpreter{{entry-point={entry} disable-expensive-checks}}"


SIMPLIFY = f"{preload(LIBRARY)},{interpret('reshape_simplify')}"
LOWEST_RANK = f"{SIMPLIFY},{interpret('reshape_lowest_rank')}"
FUSE = f"{preload(LIBRARY)},{interpret('reshape_fuse')}"
FUSE_LOOPS = f"{preload(LIBRARY)},{interpret('reshape_fuse_loops')}"
INLINE = "inline{default-pipeline=},symbol-dce"

STOCK_EXPANSION = "stock-patterns{set=fuse-by-expansion}"

_CLEAN = ["canonicalize", "cse"]
_FUSE = [
    "linalg-fuse-elementwise-ops",
    "resolve-shaped-type-result-dims",
    interpret("tidy"),
    *_CLEAN,
]
# The stock pipeline that leaves the fewest interior reshapes in real models.
STOCK_PIPELINE = ",".join(
    [preload(STEPS), *_CLEAN, "linalg-fold-unit-extent-dims", *_CLEAN] + 3 * _FUSE
)
