"""Payloads with their scripts, on which time could grow faster than the input.

Usage: payloads.py CASE SIZE
"""

import sys
from collections.abc import Callable, Iterable

ROWS, FLAT, SQUARE = "tensor<2x3xf32>", "tensor<6xf32>", "tensor<3x3xf32>"
PAIR = ": (!op) -> (!op, !op)"


def program(arguments: str, body: Iterable[str], match: str, script: str) -> str:
    ops = "\n".join(body)
    return f"""!op = !transform.any_op
func.func private @keep(tensor<*xf32>)
func.func @main({arguments}) {{
{ops}
  return
}}
module attributes {{transform.with_named_sequence}} {{
  transform.named_sequence @__transform_main(%root: !op {{transform.readonly}}) {{
    %t = transform.structured.match ops{{["{match}"]}} in %root : (!op) -> !op
    transform.sequence %root : !op failures(suppress) {{
    ^bb0(%unused: !op):
      {script}
    }}
    transform.yield
  }}
}}
"""


def keep(value: str, kind: str) -> str:
    return (
        f"{value}.any = tensor.cast {value} : {kind} to tensor<*xf32>\n"
        f"func.call @keep({value}.any) : (tensor<*xf32>) -> ()"
    )


def many_blocks(n: int) -> str:
    body = [
        f"cf.br ^b{i}\n^b{i}:\n%y{i + 1} = math.exp %y{i} : {ROWS}" for i in range(n)
    ]
    body.append(keep(f"%y{n}", ROWS))
    script = f"%0:2 = transform.reshape.collapse_dims %t {PAIR}"
    return program(f"%y0: {ROWS}", body, "math.exp", script)


def refusing_concat(n: int) -> str:
    """The pieces lie side by side, so their rows cannot merge."""
    body = [
        f"%x{i} = tensor.empty() : tensor<{2 * i + 4}xf32>\n"
        f"%e{i} = tensor.expand_shape %x{i} [[0, 1]] output_shape [2, {i + 2}]"
        f" : tensor<{2 * i + 4}xf32> into tensor<2x{i + 2}xf32>"
        for i in range(n)
    ]
    pieces = ", ".join(f"%e{i}" for i in range(n))
    types = ", ".join(f"tensor<2x{i + 2}xf32>" for i in range(n))
    whole = f"tensor<2x{n * (n + 3) // 2}xf32>"
    body.append(f"%all = tensor.concat dim(1) {pieces} : ({types}) -> {whole}")
    script = f"%0:2 = transform.reshape.fuse_by_collapsing %t {PAIR}"
    return program("", body, "tensor.expand_shape", script)


def casts_of_one_source(n: int) -> str:
    body = [
        "%rows = tensor.expand_shape %x [[0, 1, 2]] output_shape [2, 3, 4]"
        " : tensor<24xf32> into tensor<2x3x4xf32>"
    ]
    for i in range(n):
        body += [
            f"%c{i} = tensor.cast %rows : tensor<2x3x4xf32> to tensor<?x3x4xf32>",
            f"%k{i} = tensor.collapse_shape %c{i} [[0], [1, 2]]"
            " : tensor<?x3x4xf32> into tensor<?x12xf32>",
            keep(f"%k{i}", "tensor<?x12xf32>"),
        ]
    script = f"%0:2 = transform.reshape.fold_cast %t {PAIR}"
    return program("%x: tensor<24xf32>", body, "tensor.collapse_shape", script)


def small_scopes(n: int) -> str:
    """All the ops share an input and an init."""
    body = [f"%init = tensor.empty() : {ROWS}"]
    for i in range(n):
        body += [
            f"%a{i} = math.exp %x : {FLAT}",
            f"%e{i} = tensor.expand_shape %a{i} [[0, 1]] output_shape [2, 3]"
            f" : {FLAT} into {ROWS}",
            f"%b{i} = linalg.add ins(%e{i}, %bias : {ROWS}, {ROWS})"
            f" outs(%init : {ROWS}) -> {ROWS}",
            f"%c{i} = tensor.collapse_shape %b{i} [[0, 1]] : {ROWS} into {FLAT}",
            keep(f"%c{i}", FLAT),
        ]
    script = """transform.foreach %t : !op {
      ^bb0(%each: !op):
        %left = transform.reshape.propagate %each : (!op) -> !op
      }"""
    return program(f"%x: {FLAT}, %bias: {ROWS}", body, "linalg.add", script)


def many_carried_values(n: int) -> str:
    """One loop passes them all on, and the script has a loop too."""
    types = ", ".join([FLAT] * n)
    inits = ", ".join(f"%a{i} = %x" for i in range(n))
    loop = f"scf.for %i = %n to %n step %n iter_args({inits}) -> ({types})"
    body = [f"%r, %rest:{n - 1} = {loop} {{"]
    for i in range(n):
        body += [
            f"%e{i} = tensor.expand_shape %a{i} [[0, 1]] output_shape [2, 3]"
            f" : {FLAT} into {ROWS}",
            f"%b{i} = linalg.transpose ins(%e{i} : {ROWS})"
            " outs(%init : tensor<3x2xf32>) permutation = [1, 0]",
            f"%d{i} = linalg.transpose ins(%b{i} : tensor<3x2xf32>)"
            f" outs(%e{i} : {ROWS}) permutation = [1, 0]",
            f"%c{i} = tensor.collapse_shape %d{i} [[0, 1]] : {ROWS} into {FLAT}",
        ]
    yielded = ", ".join(f"%c{i}" for i in range(n))
    body += [f"scf.yield {yielded} : {types}", "}"]
    script = """transform.foreach %t : !op {
      ^bb0(%each: !op):
        %left = transform.reshape.propagate %each : (!op) -> !op
      }"""
    arguments = f"%x: {FLAT}, %n: index, %init: tensor<3x2xf32>"
    return program(arguments, [*body, keep("%r", FLAT)], "scf.for", script)


def one_large_conflict(n: int) -> str:
    """Sums read a chain in two shapes in turn, so one mix spans it all."""
    body = []
    for i in range(n):
        rows, columns = (2, 3) if i // 3 % 2 else (3, 2)
        matrix, sums = f"tensor<{rows}x{columns}xf32>", f"tensor<{rows}xf32>"
        body += [
            f"%x{i + 1} = math.exp %x{i} : {FLAT}",
            f"%e{i} = tensor.expand_shape %x{i + 1} [[0, 1]]"
            f" output_shape [{rows}, {columns}] : {FLAT} into {matrix}",
            f"%s{i} = linalg.reduce {{ arith.addf }} ins(%e{i} : {matrix})"
            f" outs(%init{rows} : {sums}) dimensions = [1]",
            keep(f"%s{i}", sums),
        ]
    arguments = f"%x0: {FLAT}, %init2: tensor<2xf32>, %init3: tensor<3xf32>"
    script = "%left = transform.reshape.propagate %t : (!op) -> !op"
    return program(arguments, body, "func.func", script)


def size_chain(n: int) -> str:
    """Each size is used, and the last splits an op that comes before them all."""
    body = ["%c4 = arith.constant 4 : index", "%a = math.exp %x : tensor<?xf32>"]
    for i in range(n):
        body += [
            f"%n{i + 1} = arith.maxsi %n{i}, %c4 : index",
            f"%t{i} = tensor.empty(%n{i + 1}) : tensor<?xf32>",
        ]
    body += [
        f"%e = tensor.expand_shape %a [[0, 1]] output_shape [%n{n}, 4]"
        " : tensor<?xf32> into tensor<?x4xf32>",
        f"%init = tensor.empty(%n{n}) : tensor<4x?xf32>",
        "%r = linalg.transpose ins(%e : tensor<?x4xf32>)"
        " outs(%init : tensor<4x?xf32>) permutation = [1, 0]",
        keep("%r", "tensor<4x?xf32>"),
    ]
    script = "%left = transform.reshape.propagate %t : (!op) -> !op"
    return program("%x: tensor<?xf32>, %n0: index", body, "func.func", script)


def fusion(arguments: str, body: Iterable[str]) -> str:
    script = "\n".join(
        f"%{op} = transform.reshape.{op} %t : (!op) -> !op"
        for op in ("absorb", "fuse_elementwise", "specialize")
    )
    return program(
        arguments, [f"%init = tensor.empty() : {SQUARE}", *body], "func.func", script
    )


def transpose(result: str, source: str) -> str:
    return (
        f"{result} = linalg.transpose ins({source} : {SQUARE})"
        f" outs(%init : {SQUARE}) permutation = [1, 0]"
    )


def one_long_cluster(n: int) -> str:
    body = []
    for i in range(n):
        body += [
            transpose(f"%t{i}", f"%x{i}"),
            f"%x{i + 1} = linalg.add ins(%t{i}, %x0 : {SQUARE}, {SQUARE})"
            f" outs(%init : {SQUARE}) -> {SQUARE}",
        ]
    return fusion(f"%x0: {SQUARE}", [*body, keep(f"%x{n}", SQUARE)])


def movers_with_readers(n: int) -> str:
    """A matmul reads each link of a chain of transposes."""
    body = []
    for i in range(n):
        body += [
            transpose(f"%x{i + 1}", f"%x{i}"),
            f"%s{i + 1} = linalg.matmul ins(%x{i + 1}, %x0 : {SQUARE}, {SQUARE})"
            f" outs(%s{i} : {SQUARE}) -> {SQUARE}",
        ]
    return fusion(f"%x0: {SQUARE}, %s0: {SQUARE}", [*body, keep(f"%s{n}", SQUARE)])


def shrinking_chain(n: int) -> str:
    body = [
        "%x0 = linalg.broadcast ins(%row : tensor<3xf32>)"
        f" outs(%init : {SQUARE}) dimensions = [0]"
    ]
    body += [f"%x{i + 1} = arith.mulf %x{i}, %x0 : {SQUARE}" for i in range(n)]
    return fusion("%row: tensor<3xf32>", [*body, keep(f"%x{n}", SQUARE)])


def layers(n: int, script: str) -> str:
    """Products with an epilogue that two ops read, all from one fill and one mask."""
    tile = "tensor<12x32xf32>"
    body = [
        "%zero = arith.constant 0.0 : f32",
        f"%empty = tensor.empty() : {tile}",
        f"%init = linalg.fill ins(%zero : f32) outs(%empty : {tile}) -> {tile}",
        f"%mask = math.sin %x0 : {tile}",
    ]
    for i in range(n // 4):
        body += [
            f"%p{i} = linalg.matmul ins(%x{i}, %w : {tile}, tensor<32x32xf32>)"
            f" outs(%init : {tile}) -> {tile}",
            f"%m{i} = arith.addf %p{i}, %mask : {tile}",
            f"%s{i} = linalg.softmax dimension({i % 2}) ins(%m{i} : {tile})"
            f" outs(%empty : {tile}) -> {tile}",
            f"%x{i + 1} = arith.mulf %s{i}, %m{i} : {tile}",
        ]
    body.append(keep(f"%x{n // 4}", tile))
    return program(f"%x0: {tile}, %w: tensor<32x32xf32>", body, "func.func", script)


def loops_of_layers(n: int) -> str:
    return layers(
        n, "transform.reshape.fuse_loops %t {tile_bytes = 512} : (!op) -> !op"
    )


def vectors_of_layers(n: int) -> str:
    script = 'transform.reshape.vectorize_for_cpu %t {cpu = "znver3"} : (!op) -> !op'
    return layers(n // 4, script)


CASES: dict[str, Callable[[int], str]] = {
    case.__name__: case
    for case in (
        many_blocks,
        refusing_concat,
        casts_of_one_source,
        small_scopes,
        many_carried_values,
        one_large_conflict,
        size_chain,
        one_long_cluster,
        movers_with_readers,
        shrinking_chain,
        loops_of_layers,
        vectors_of_layers,
    )
}

if __name__ == "__main__":
    print(CASES[sys.argv[1]](int(sys.argv[2])))
