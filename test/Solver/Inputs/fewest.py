"""Compares propagate with trying every choice, on graphs where shapes compete.

Usage: fewest.py SHAPES COUNT SLACK_PERCENT
Calls fix the shapes of the sources and sinks. Each op between them may take any.
"""

import itertools
import random
import subprocess
import sys
from dataclasses import dataclass

Shape = tuple[int, ...]
SHAPES = [(24,), (6, 4), (4, 6), (2, 12), (3, 8), (2, 3, 4), (1, 24), (24, 1)]


def find_groups(fine: Shape, coarse: Shape) -> list[list[int]] | None:
    """How one collapse gets from `fine` to `coarse`, if it can."""
    for cuts in itertools.combinations(range(1, len(fine)), len(coarse) - 1):
        bounds = list(itertools.pairwise([0, *cuts, len(fine)]))
        if all(
            product(fine[a:b]) == n for (a, b), n in zip(bounds, coarse, strict=True)
        ):
            return [list(range(a, b)) for a, b in bounds]
    return None


def product(shape: Shape) -> int:
    return shape[0] * product(shape[1:]) if shape else 1


DISTANCE = {
    (a, b): 0 if a == b else 1 if find_groups(a, b) or find_groups(b, a) else 2
    for a in SHAPES
    for b in SHAPES
}


def spell(shape: Shape) -> str:
    return f"tensor<{'x'.join(map(str, shape))}xf32>"


def name(shape: Shape) -> str:
    return "_".join(map(str, shape))


@dataclass
class Op:
    shape: Shape
    inputs: list[int]
    is_call: bool


def draw(rng: random.Random, shapes: list[Shape]) -> list[Op]:
    ops = [Op(rng.choice(shapes), [], True) for _ in range(rng.randint(1, 3))]
    for _ in range(rng.randint(3, 9 - len(shapes))):
        inputs = rng.choices(range(len(ops)), k=rng.randint(1, 2))
        ops.append(Op(rng.choice(shapes), inputs, False))
    read = {index for op in ops for index in op.inputs}
    ends = [i for i in range(len(ops)) if i not in read or rng.random() < 0.3]
    return ops + [Op(rng.choice(shapes), [index], True) for index in ends]


def count(ops: list[Op], labels: tuple[Shape, ...]) -> int:
    views = {(source, labels[i]) for i, op in enumerate(ops) for source in op.inputs}
    return sum(DISTANCE[labels[source], shape] for source, shape in views)


def find_fewest(ops: list[Op], shapes: list[Shape]) -> int:
    options = [[op.shape] if op.is_call else shapes for op in ops]
    return min(count(ops, labels) for labels in itertools.product(*options))


def reshape(lines: list[str], value: str, old: Shape, new: Shape) -> str:
    if DISTANCE[old, new] == 2:
        return reshape(lines, reshape(lines, value, old, (24,)), (24,), new)
    if old == new:
        return value
    view, types = f"%view{len(lines)}", f": {spell(old)} into {spell(new)}"
    if groups := find_groups(old, new):
        lines.append(f"{view} = tensor.collapse_shape {value} {groups} {types}")
    else:
        sizes = f"{find_groups(new, old)} output_shape {list(new)}"
        lines.append(f"{view} = tensor.expand_shape {value} {sizes} {types}")
    return view


def write(ops: list[Op], number: int) -> str:
    lines = [f"func.func @graph{number}() {{"]
    for i, op in enumerate(ops):
        inputs = [reshape(lines, f"%v{j}", ops[j].shape, op.shape) for j in op.inputs]
        kind, suffix = spell(op.shape), name(op.shape)
        if not op.is_call:
            function = "math.exp" if len(inputs) == 1 else "arith.addf"
            lines.append(f"%v{i} = {function} {', '.join(inputs)} : {kind}")
        elif inputs:
            lines.append(f"call @sink{suffix}({inputs[0]}) : ({kind}) -> ()")
        else:
            lines.append(f"%v{i} = call @source{suffix}() : () -> {kind}")
    return "\n".join([*lines, "return", "}"])


def propagate(ir: str) -> str:
    command = ["reshape-opt", "--reshape-propagate"]
    return subprocess.check_output(command, input=ir, text=True)


def main() -> None:
    num_shapes, num_graphs, slack = map(int, sys.argv[1:])
    rng = random.Random(num_shapes)
    functions, fewest = [], []
    for number in range(num_graphs):
        shapes = rng.sample(SHAPES, num_shapes)
        ops = draw(rng, shapes)
        functions.append(write(ops, number))
        fewest.append(find_fewest(ops, shapes))
    for shape in SHAPES:
        functions.append(f"func.func private @source{name(shape)}() -> {spell(shape)}")
        functions.append(f"func.func private @sink{name(shape)}({spell(shape)})")
    after = propagate("\n".join(functions))
    assert propagate(after) == after, "a second call changes something"

    bodies = after.split("func.func @graph")[1:]
    left = [
        body.count("collapse_shape") + body.count("expand_shape") for body in bodies
    ]
    missed = [i for i, n in enumerate(left) if n > fewest[i]]
    print(f"{sum(left)} left, {sum(fewest)} by trying all; more in graphs {missed[:9]}")
    excess = sum(left[i] - fewest[i] for i in missed)
    assert 100 * excess <= slack * sum(fewest)


if __name__ == "__main__":
    main()
