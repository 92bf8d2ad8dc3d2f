"""Counts the instructions of a script on inputs of two sizes.

Usage: growth.py SIZE [CASE...]
Fails unless four times the input takes less than five times the instructions.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from payloads import CASES

INTERPRETER = "*applyTransformNamedSequence*"
PIPELINE = "mlir::PassManager::run(mlir::Operation*)"
MAX_GROWTH = 5.0


def count_instructions(programs: list[str]) -> list[int]:
    """One process takes them all, as Valgrind is slow to start on MLIR."""
    with tempfile.TemporaryDirectory() as folder:
        profile = Path(folder, "profile")
        command = [
            "valgrind",
            "--tool=callgrind",
            f"--toggle-collect={INTERPRETER}",
            f"--dump-after={PIPELINE}",
            f"--callgrind-out-file={profile}",
            "reshape-opt",
            "--split-input-file",
            "--mlir-disable-threading",
            "--mlir-very-unsafe-disable-verifier-on-parsing",
            "--verify-each=false",
            "--transform-interpreter=disable-expensive-checks",
            "-o=/dev/null",
        ]
        ir = "// -----\n".join(programs)
        run = subprocess.run(command, input=ir, capture_output=True, text=True)
        if run.returncode != 0:
            sys.exit(run.stderr)
        dumps = [Path(f"{profile}.{i + 1}").read_text() for i in range(len(programs))]
        return [int(re.findall(r"summary: (\d+)", dump)[0]) for dump in dumps]


def main() -> None:
    size, names = int(sys.argv[1]), sys.argv[2:] or list(CASES)
    counts = count_instructions([CASES[c](n) for c in names for n in (size, 4 * size)])
    is_linear = True
    for name, small, large in zip(names, counts[::2], counts[1::2], strict=True):
        print(f"{name}: {small} and {large} instructions, {large / small:.2f} times")
        is_linear &= 3 < large / small < MAX_GROWTH
    sys.exit(not is_linear)


if __name__ == "__main__":
    main()
