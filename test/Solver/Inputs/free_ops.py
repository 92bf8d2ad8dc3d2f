"""Ops that take any shape. Each reads `x` and `y`, which have the type `kind`."""

from collections.abc import Callable

Writer = Callable[[str, str, str, str], str]


def write_arithmetic(result: str, x: str, y: str, kind: str) -> str:
    return f"{result} = arith.addf {x}, {y} : {kind}"


def write_named(result: str, x: str, y: str, kind: str) -> str:
    return f"{result} = linalg.exp ins({x} : {kind}) outs({y} : {kind}) -> {kind}"


def write_branch(result: str, x: str, y: str, kind: str) -> str:
    return f"""{result} = scf.if %true -> {kind} {{
      scf.yield {x} : {kind}
    }} else {{
      {write_arithmetic("%sum", x, y, kind)}
      scf.yield %sum : {kind}
    }}"""


def write_loop(result: str, x: str, y: str, kind: str) -> str:
    return f"""{result} = scf.for %i = %c0 to %c1 step %c1
        iter_args(%carried = {x}) -> {kind} {{
      {write_arithmetic("%sum", "%carried", y, kind)}
      scf.yield %sum : {kind}
    }}"""


def write_softmax(result: str, x: str, y: str, kind: str) -> str:
    operands = f"dimension({kind.count('x') - 1}) ins({x} : {kind}) outs({y} : {kind})"
    return f"{result} = linalg.softmax {operands} -> {kind}"


def write_product(result: str, x: str, y: str, kind: str) -> str:
    rows = [f"m{dim}" for dim in range(kind.count("x") - 1)]
    maps = ", ".join(
        f"affine_map<({', '.join(rows)}, n, k) -> ({', '.join(dims)})>"
        for dims in ([*rows, "k"], ["k", "n"], [*rows, "n"])
    )
    operands = f"ins({x}, %weights : {kind}, tensor<7x7xf32>) outs({y} : {kind})"
    return f"{result} = linalg.contract indexing_maps = [{maps}] {operands} -> {kind}"


CONSTANTS = [
    "%c0 = arith.constant 0 : index",
    "%c1 = arith.constant 1 : index",
    "%true = arith.constant true",
    "%weights = arith.constant dense<1.0> : tensor<7x7xf32>",
]
ELEMENTWISE: list[Writer] = [write_arithmetic, write_named, write_branch, write_loop]
# These need a last dim of 7, which they keep.
ON_ROWS: list[Writer] = [write_arithmetic, write_softmax, write_product]
