"""Ops that have a rule, but hold on to some or all of a static shape."""

from collections.abc import Callable
from dataclasses import dataclass

Shape = tuple[int, ...]


@dataclass
class Anchor:
    # The shape on its other side.
    get_far_shape: Callable[[Shape], Shape]
    # Takes the result's name, and the input's name, its shape and the result's.
    write: Callable[[str, str, Shape, Shape], list[str]]


def spell(shape: Shape) -> str:
    return f"tensor<{'x'.join(map(str, shape))}xf32>"


def write_linalg(
    result: str, op: str, inputs: dict[str, Shape], new: Shape, rest: str
) -> list[str]:
    ins = f"{', '.join(inputs)} : {', '.join(map(spell, inputs.values()))}"
    return [
        f"{result}_init = tensor.splat %zero : {spell(new)}",
        f"{result} = linalg.{op} ins({ins}) outs({result}_init : {spell(new)}) {rest}",
    ]


def write_border(result: str, value: str, old: Shape, new: Shape) -> list[str]:
    ones, types = [1] * len(old), f": {spell(old)} to {spell(new)}"
    if new < old:
        place = f"{ones} {list(new)} {ones}"
        return [f"{result} = tensor.extract_slice {value}{place} {types}"]
    indices = ", ".join(f"%i{dim}: index" for dim in range(len(old)))
    body = f"{{ ^bb0({indices}): tensor.yield %zero : f32 }}"
    return [f"{result} = tensor.pad {value} low{ones} high{ones} {body} {types}"]


def write_softmax(result: str, value: str, old: Shape, new: Shape) -> list[str]:
    op = f"softmax dimension({len(old) - 1})"
    return write_linalg(result, op, {value: old}, new, f"-> {spell(new)}")


def write_transpose(result: str, value: str, old: Shape, new: Shape) -> list[str]:
    rest = f"permutation = {list(reversed(range(len(old))))}"
    return write_linalg(result, "transpose", {value: old}, new, rest)


def write_repetition(result: str, value: str, old: Shape, new: Shape) -> list[str]:
    op = "broadcast" if len(new) > len(old) else "reduce { arith.addf }"
    return write_linalg(result, op, {value: old}, new, "dimensions = [1]")


def write_product(result: str, value: str, old: Shape, new: Shape) -> list[str]:
    op = ["vecmat", "matmul", "batch_matmul"][len(old) - 1]
    weights = (*old[:-2], old[-1], new[-1])
    inputs = {value: old, f"{result}_weights": weights}
    return [
        f"{result}_weights = tensor.splat %zero : {spell(weights)}",
        *write_linalg(result, op, inputs, new, f"-> {spell(new)}"),
    ]


ANCHORS = {
    "border": Anchor(lambda shape: tuple(n + 2 for n in shape), write_border),
    "softmax": Anchor(lambda shape: shape, write_softmax),
    "transpose": Anchor(lambda shape: shape[::-1], write_transpose),
    "repetition": Anchor(lambda shape: (shape[0], 5, *shape[1:]), write_repetition),
    "product": Anchor(lambda shape: (*shape[:-1], 5), write_product),
}
