"""Checks what the graph ops must achieve on a folder of models.

Usage: figures.py CHECKOUT CORPUS
"""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

MAX_INTERIOR_RESHAPES = 30
MIN_MODELS_WITHOUT_ANY = 17

CONTRACTION = re.compile(r".*(matmul|matvec|vecmat|mmt4d|dot|contract)")


def run(ir: str, *flags: str) -> subprocess.CompletedProcess[str]:
    command = ["reshape-opt", *flags]
    return subprocess.run(command, input=ir, capture_output=True, text=True, check=True)


def run_sequence(ir: str, script: Path, name: str) -> subprocess.CompletedProcess[str]:
    return run(
        ir,
        f"--transform-preload-library=transform-library-paths={script}",
        f"--transform-interpreter=entry-point={name}",
    )


def count_interior(ir: str, checkout: Path) -> int:
    script = checkout / "test" / "Inputs" / "count-interior.mlir"
    remark = run_sequence(ir, script, "__reshape_count_interior").stderr
    return int(re.findall(r"(\d+) : i64", remark)[0])


def count_kinds(ir: str) -> Counter[str]:
    """Counts linalg ops by kind, except fills: each use may get a fill of its own."""
    names = re.findall(r"= linalg\.(?!fill|index)(\w+)", ir)
    return Counter("contraction" if CONTRACTION.match(name) else name for name in names)


def count_loops(ir: str, flag: str) -> int:
    generics = run(ir, flag, "--linalg-generalize-named-ops").stdout
    return len(re.findall(r'"parallel"|"reduction"', generics))


def check_sequence(model: str, ir: str, checkout: Path, name: str) -> int:
    """Returns the number of interior reshapes that a library sequence leaves."""
    library = checkout / "transform-scripts" / "library.mlir"
    after = run_sequence(ir, library, name).stdout
    again = run_sequence(after, library, name).stdout
    assert again == after, f"{model}: a second @{name} changes it"
    assert count_kinds(after) == count_kinds(ir), f"{model}: @{name} loses named ops"
    return count_interior(after, checkout)


def main() -> None:
    checkout, corpus = map(Path, sys.argv[1:])
    left: dict[str, int] = {}
    our_loops = stock_loops = 0
    for path in sorted(corpus.glob("*.mlir")):
        model, ir = path.stem, run(path.read_text()).stdout
        before = count_interior(ir, checkout)
        left[model] = check_sequence(model, ir, checkout, "reshape_simplify")
        coalesced = check_sequence(model, ir, checkout, "reshape_lowest_rank")
        print(f"{model}: {before} -> {left[model]}, coalesced {coalesced}")
        assert max(left[model], coalesced) <= before, f"{model} gains interior reshapes"
        our_loops += count_loops(ir, "--reshape-coalesce=allow-generic")
        stock_loops += count_loops(ir, "--linalg-fold-unit-extent-dims")

    print(f"loops: {our_loops}, stock {stock_loops}")
    assert sum(left.values()) <= MAX_INTERIOR_RESHAPES
    assert list(left.values()).count(0) >= MIN_MODELS_WITHOUT_ANY
    assert our_loops < stock_loops


if __name__ == "__main__":
    main()
