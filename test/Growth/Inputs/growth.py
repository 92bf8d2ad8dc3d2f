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
MAX_GROWTH = 5.0


def count_instructions(ir: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        profile = Path(folder, "profile")
        command = [
            "valgrind",
            "--tool=callgrind",
            f"--toggle-collect={INTERPRETER}",
            f"--callgrind-out-file={profile}",
            "reshape-opt",
            "--mlir-disable-threading",
            "--mlir-very-unsafe-disable-verifier-on-parsing",
            "--verify-each=false",
            "--transform-interpreter=disable-expensive-checks",
            "-o=/dev/null",
        ]
        run = subprocess.run(command, input=ir, capture_output=True, text=True)
        if run.returncode != 0:
            sys.exit(run.stderr)
        return int(re.findall(r"summary: (\d+)", profile.read_text())[0])


def main() -> None:
    size = int(sys.argv[1])
    is_linear = True
    for name in sys.argv[2:] or CASES:
        small, large = (count_instructions(CASES[name](n)) for n in (size, 4 * size))
        print(f"{name}: {small} and {large} instructions, {large / small:.2f} times")
        is_linear &= 3 < large / small < MAX_GROWTH
    sys.exit(not is_linear)


if __name__ == "__main__":
    main()
