"""Prints seeded windows over an input that is spread over zeros.

usage: holes.py SEED COUNT
"""

import random
import sys


def write_type(sizes: list[int]) -> str:
    return f"tensor<{'x'.join(map(str, sizes))}xf32>"


def write_kernel(draw: random.Random, name: str) -> str:
    extents = {loop: draw.choice([1, 2, 3, 4, 7]) for loop in "yxvw"}
    extents |= {loop: draw.choice([1, 3, 16, 40]) for loop in "cf"}
    extents["y + v"] = extents["y"] + extents["v"] - 1
    extents["x + w"] = extents["x"] + extents["w"] - 1
    operands = [["y + v", "x + w", "c"], ["v", "w", "c", "f"], ["y", "x", "f"]]
    if draw.random() < 0.3:
        operands[:2] = operands[1], operands[0]
    for subscripts in operands:
        if draw.random() < 0.4:
            draw.shuffle(subscripts)
    shapes = [[extents[dim] for dim in each] for each in operands]
    spread, weights, result = map(write_type, shapes)

    strides = [draw.choice([1, 2, 2, 3]) for _ in shapes[0]]
    offsets = [draw.randrange(min(size, 4)) for size in shapes[0]]
    sizes = [
        len(range(*each)) for each in zip(offsets, shapes[0], strides, strict=True)
    ]
    maps = ", ".join(
        f"affine_map<(y, x, f, v, w, c) -> ({', '.join(each)})>" for each in operands
    )
    kinds = ", ".join(['"parallel"'] * 3 + ['"reduction"'] * 3)
    origin = ", ".join(["%c0"] * len(shapes[1]))
    first = draw.choice(["1.0", "1.0", "1.0", "0x7F800000"])
    return f"""func.func @{name}(%a: {write_type(sizes)}, %b: {weights})
    -> ({result}, {spread}) {{
  %c0 = arith.constant 0 : index
  %first = arith.constant {first} : f32
  %weights = tensor.insert %first into %b[{origin}] : {weights}
  %zeros = arith.constant dense<0.0> : {spread}
  %spread = tensor.insert_slice %a into %zeros{offsets} {sizes} {strides}
      : {write_type(sizes)} into {spread}
  %init = arith.constant dense<0.0> : {result}
  %r = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}
      ins(%spread, %weights : {spread}, {weights}) outs(%init : {result}) {{
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %term = arith.mulf %x, %y : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  }} -> {result}
  return %r, %spread : {result}, {spread}
}}"""


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    for seed in range(first, first + count):
        print(write_kernel(random.Random(seed), f"kernel{seed}"))
