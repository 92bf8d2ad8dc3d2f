"""Compares propagate with trying every choice, on graphs where shapes compete.

Usage: fewest.py SHAPES COUNT SLACK_PERCENT [dynamic | rows | ANCHOR...]
Calls fix the shapes of the sources and sinks. Each op between them (free_ops.py)
may take any, or be flat. A view may be made from another of the same tensor.
With `dynamic`, all shapes have one more dim in front, which no reshape touches.
With `rows`, they have one at the end, which some ops need.
With anchors (anchors.py), one of those ops stands next to each call. The choices
that are tried leave it as it is, so propagate may find fewer.
"""

import functools
import itertools
import random
import subprocess
import sys
from dataclasses import dataclass

from anchors import ANCHORS, Shape
from free_ops import CONSTANTS, ELEMENTWISE, ON_ROWS

BATCH = ["?"] if sys.argv[4:] == ["dynamic"] else []
ROW = [7] if sys.argv[4:] == ["rows"] else []
KINDS = [] if BATCH or ROW else sys.argv[4:]
FLAT = (24,)
SHAPES = [FLAT, (6, 4), (4, 6), (2, 12), (3, 8), (1, 24), (24, 1)]
SHAPES += [(2, 3, 4), (2, 2, 6), (2, 6, 2), (4, 3, 2), (3, 2, 4)]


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
    return f"tensor<{'x'.join(map(str, [*BATCH, *shape, *ROW]))}xf32>"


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


@functools.cache
def count_views(source: Shape, readers: frozenset[Shape]) -> int:
    """One reshape for each other shape, and one more if that takes the flat one."""
    wanted, reached = readers - {source}, {source}
    for _ in wanted:
        reached |= {b for a in reached for b in wanted if DISTANCE[a, b] == 1}
    return len(wanted) + (not wanted <= reached)


def count(ops: list[Op], labels: tuple[Shape, ...]) -> int:
    readers: list[set[Shape]] = [set() for _ in ops]
    for op, label in zip(ops, labels, strict=True):
        for source in op.inputs:
            readers[source].add(label)
    return sum(count_views(labels[i], frozenset(r)) for i, r in enumerate(readers))


def find_fewest(ops: list[Op], shapes: list[Shape]) -> int:
    options = [{op.shape} if op.is_call else {*shapes, FLAT} for op in ops]
    return min(count(ops, labels) for labels in itertools.product(*options))


def spell_groups(groups: list[list[int]] | None) -> str:
    assert groups
    if BATCH:
        groups = [[0], *([dim + 1 for dim in group] for group in groups)]
    return str([*groups, [groups[-1][-1] + 1]] if ROW else groups)


def reshape(lines: list[str], value: str, old: Shape, new: Shape) -> str:
    if DISTANCE[old, new] == 2:
        return reshape(lines, reshape(lines, value, old, FLAT), FLAT, new)
    if old == new:
        return value
    view, types = f"%view{len(lines)}", f": {spell(old)} into {spell(new)}"
    if groups := find_groups(old, new):
        rest = f"{spell_groups(groups)} {types}"
        lines.append(f"{view} = tensor.collapse_shape {value} {rest}")
        return view
    sizes = list(map(str, [*new, *ROW]))
    if BATCH:
        lines.append(f"{view}_n = tensor.dim {value}, %c0 : {spell(old)}")
        sizes.insert(0, f"{view}_n")
    rest = f"{spell_groups(find_groups(new, old))} output_shape [{', '.join(sizes)}]"
    lines.append(f"{view} = tensor.expand_shape {value} {rest} {types}")
    return view


def write_call(lines: list[str], shape: Shape, argument: str | None = None) -> str:
    """Calls a sink with `argument`, or else a source, whose result it returns."""
    if argument:
        lines.append(
            f"func.call @sink{name(shape)}({argument}) : ({spell(shape)}) -> ()"
        )
        return argument
    result = f"%source{len(lines)}"
    lines.append(f"{result} = func.call @source{name(shape)}() : () -> {spell(shape)}")
    return result


def write(rng: random.Random, ops: list[Op]) -> str:
    lines = ["scf.execute_region {"]
    values: list[str] = []
    for i, op in enumerate(ops):
        inputs = [reshape(lines, values[j], ops[j].shape, op.shape) for j in op.inputs]
        values.append(f"%v{i}")
        if not op.is_call:
            writer = rng.choice(ON_ROWS if ROW else ELEMENTWISE)
            lines.append(writer(values[i], inputs[0], inputs[-1], spell(op.shape)))
        elif not KINDS:
            values[i] = write_call(lines, op.shape, *inputs)
        else:
            anchor = ANCHORS[rng.choice(KINDS)]
            far = anchor.get_far_shape(op.shape)
            if inputs:
                lines += anchor.write(values[i], inputs[0], op.shape, far)
                write_call(lines, far, values[i])
            else:
                source = write_call(lines, far)
                lines += anchor.write(values[i], source, far, op.shape)
    return "\n".join([*lines, "scf.yield", "}"])


def propagate(ir: str) -> str:
    command = ["reshape-opt", "--reshape-propagate"]
    return subprocess.check_output(command, input=ir, text=True)


def main() -> None:
    num_shapes, num_graphs, slack = map(int, sys.argv[1:4])
    rng = random.Random(num_shapes)
    # The graphs share a function, but must not disturb each other.
    lines = ["func.func @graphs() {", "%zero = arith.constant 0.0 : f32", *CONSTANTS]
    fewest = []
    for _ in range(num_graphs):
        shapes = rng.sample(SHAPES, num_shapes)
        ops = draw(rng, shapes)
        lines.append(write(rng, ops))
        fewest.append(find_fewest(ops, shapes))
    lines += ["return", "}"]
    far = {ANCHORS[kind].get_far_shape(shape) for kind in KINDS for shape in SHAPES}
    for shape in sorted(far.union(SHAPES)):
        lines.append(f"func.func private @source{name(shape)}() -> {spell(shape)}")
        lines.append(f"func.func private @sink{name(shape)}({spell(shape)})")
    after = propagate("\n".join(lines))
    assert propagate(after) == after, "a second call changes something"

    bodies = after.split("scf.execute_region")[1:]
    left = [
        body.count("collapse_shape") + body.count("expand_shape") for body in bodies
    ]
    missed = [i for i, n in enumerate(left) if n > fewest[i]]
    print(f"{sum(left)} left, {sum(fewest)} by trying all; more in graphs {missed[:9]}")
    excess = sum(left[i] - fewest[i] for i in missed)
    assert 100 * excess <= slack * sum(fewest)


if __name__ == "__main__":
    main()
