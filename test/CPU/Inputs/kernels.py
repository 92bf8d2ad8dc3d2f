"""Prints seeded contractions, windows and transposes, large enough for cache blocks.

usage: kernels.py SEED COUNT
"""

import math
import random
import sys

BODIES = {
    "f32": ("mulf", "addf"),
    "f64": ("mulf", "addf"),
    "bf16": ("mulf", "addf"),
    "i32": ("muli", "addi"),
    "i8": ("muli", "addi"),
}
MOST_POINTS = 3e7


def draw_extents(draw: random.Random, loops: str) -> dict[str, int]:
    sizes = [1, 2, 3, 7, 16, 24, 33, 64, 100, 197, 256, 600, 1100, 2100]
    if draw.random() < 0.3:
        sizes = sizes[:7]
    while True:
        extents = {
            loop: draw.choice(sizes[:4] if loop in "bw" else sizes) for loop in loops
        }
        if math.prod(extents.values()) < MOST_POINTS:
            return extents


def write_kernel(draw: random.Random, name: str) -> str:
    stride = draw.choice([1, 2])
    operands = draw.choice(
        [
            [["m", "k"], ["k", "n"], ["m", "n"]],
            [["b", "m", "k"], ["b", "k", "n"], ["b", "m", "n"]],
            [["b", "m", "k"], ["k", "n"], ["b", "m", "n"]],
            [["m", "w", "k"], ["w", "k", "n"], ["m", "n"]],
            [[f"m * {stride} + w", "k"], ["w", "k", "n"], ["m", "n"]],
            [["m", "w", "k"], ["n", "w", "k"], ["m", "n"]],
            [["m", "k"], ["m", "k"], ["m"]],
            [["b", "m", "n"], ["m", "n"], ["b", "m", "n"]],
        ]
    )
    for subscripts in operands:
        if draw.random() < 0.4:
            draw.shuffle(subscripts)
    loops = "".join(loop for loop in "bmnwk" if any(loop in each for each in operands))
    extents = draw_extents(draw, loops)
    dynamic = {loop for loop in loops if draw.random() < 0.2}
    extents[f"m * {stride} + w"] = stride * (extents["m"] - 1) + extents.get("w", 1)
    if dynamic & {"m", "w"}:
        dynamic.add(f"m * {stride} + w")

    element = draw.choice(["f32", "f32", *BODIES])
    shown = {
        dim: "?x" if dim in dynamic else f"{extents[dim]}x"
        for each in operands
        for dim in each
    }
    types = [
        f"tensor<{''.join(shown[dim] for dim in each)}{element}>" for each in operands
    ]
    shapes = ", ".join("x".join(str(extents[dim]) for dim in each) for each in operands)
    maps = ", ".join(
        f"affine_map<({', '.join(loops)}) -> ({', '.join(each)})>" for each in operands
    )
    kinds = ", ".join(
        '"parallel"' if loop in operands[2] else '"reduction"' for loop in loops
    )
    multiply, add = BODIES[element]
    # A destination that is also returned has to be copied.
    second = draw.choice(["%r", "%c"])
    return f"""// shapes: {shapes}
func.func @{name}(%a: {types[0]}, %b: {types[1]}, %c: {types[2]})
    -> ({types[2]}, {types[2]}) {{
  %r = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}
      ins(%a, %b : {types[0]}, {types[1]}) outs(%c : {types[2]}) {{
  ^bb0(%x: {element}, %y: {element}, %sum: {element}):
    %term = arith.{multiply} %x, %y : {element}
    %next = arith.{add} %sum, %term : {element}
    linalg.yield %next : {element}
  }} -> {types[2]}
  return %r, {second} : {types[2]}, {types[2]}
}}"""


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    for seed in range(first, first + count):
        print(write_kernel(random.Random(seed), f"kernel{seed}"))
