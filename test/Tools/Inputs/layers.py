"""Fails if a folder of lib/ includes one above it. Usage: layers.py LIB"""

import re
import sys
from pathlib import Path

LAYERS = [
    ["CAPI", "Passes", "TransformOps"],
    ["CPU"],
    ["Tiling"],
    ["Fusion"],
    ["Regroup"],
    ["Chains"],
    ["Apply"],
    ["Solver"],
    ["Graph"],
    ["Sizes"],
    ["Analysis"],
    ["Models"],
    ["Algebra"],
    ["Interfaces"],
    ["Support"],
]
DEPTH = {folder: depth for depth, row in enumerate(LAYERS) for folder in row}

lib = Path(sys.argv[1])
faults = [
    f"{path} includes {folder}/"
    for path in sorted(lib.glob("*/**/*.*"))
    for folder in re.findall(r'#include "([A-Z]\w+)/', path.read_text())
    if DEPTH[folder] < DEPTH[path.relative_to(lib).parts[0]]
]
sys.exit("\n".join(faults) or 0)
