"""Graphs of any number of compute ops."""

from .ir import Function, Tensor

NEGATE = "arith.negf %a"

ADD = "arith.addf %a, %b"
MULTIPLY = "arith.mulf %a, %b"


def attend(f: Function, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
    """Takes batch x heads x tokens x width, but the keys transposed."""
    batch, heads, tokens, width = queries.shape
    scores = f.matmul(
        f.reshape(queries, batch * heads, tokens, width),
        f.reshape(keys, batch * heads, width, tokens),
    )
    scores = f.reshape(scores, batch, heads, tokens, tokens)
    top = f.generic("bhij->bhi", "arith.maximumf %a, %out", scores, start="0xFF800000")
    exp = f.generic("bhij,bhi->bhij", "arith.subf %a, %b; math.exp %t", scores, top)
    total = f.generic("bhij->bhi", "arith.addf %a, %out", exp, start="0.0")
    weights = f.generic("bhij,bhi->bhij", "arith.divf %a, %b", exp, total)
    mixed = f.matmul(
        f.reshape(weights, batch * heads, tokens, tokens),
        f.reshape(values, batch * heads, tokens, width),
    )
    return f.reshape(mixed, batch, heads, tokens, width)


def chain(ops: int, reshape_every: int = 1, rows: int = 6) -> Function:
    f = Function()
    x = f.argument(rows, 4)
    while f.compute_ops < ops:
        x = f.elementwise(NEGATE, x)
        if f.compute_ops % reshape_every == 0:
            x = f.reshape(x, 24) if len(x.shape) == 2 else f.reshape(x, 6, 4)
    return f.returning(x)


def dynamic_chain(ops: int) -> Function:
    return chain(ops, rows=-6)


def rare_reshapes(ops: int) -> Function:
    return chain(ops, reshape_every=min(250, ops // 4))


def many_users(ops: int) -> Function:
    f = Function()
    shared = f.reshape(f.elementwise(NEGATE, f.argument(24)), 6, 4)
    x = f.argument(6, 4)
    while f.compute_ops < ops:
        x = f.elementwise(ADD, x, shared)
    return f.returning(x)


def one_conflict(ops: int) -> Function:
    """Sums read one chain as 6x4 and as 4x6 in turn, so reshapes have to stay."""
    f = Function()
    x = f.argument(24)
    totals = {rows: f.argument(rows) for rows in (4, 6)}
    while f.compute_ops < ops:
        rows = (4, 6)[f.compute_ops // 6 % 2]
        x = f.elementwise(NEGATE, x)
        matrix = f.reshape(x, rows, 24 // rows)
        body = f"{ADD}; arith.addf %t, %out"
        totals[rows] = f.generic("ij,i->i", body, matrix, totals[rows], start="0.0")
    return f.returning(totals[4]).returning(totals[6])


def transformer(ops: int) -> Function:
    """Layers of attention and a gated MLP, for 2 x 6 tokens and 4 heads of 8."""
    f = Function()
    x = f.argument(2, 6, 32)
    query, key, value, merge, up, down = (f.argument(32, 32) for _ in range(6))
    while f.compute_ops < ops:
        tokens = f.reshape(x, 12, 32)
        heads = [
            f.generic(f"bthd->{order}", "", f.reshape(f.matmul(tokens, w), 2, 6, 4, 8))
            for w, order in [(query, "bhtd"), (key, "bhdt"), (value, "bhtd")]
        ]
        mixed = f.reshape(f.generic("bhtd->bthd", "", attend(f, *heads)), 12, 32)
        x = f.elementwise(ADD, x, f.reshape(f.matmul(mixed, merge), 2, 6, 32))
        hidden = f.reshape(f.matmul(f.reshape(x, 12, 32), up), 2, 6, 32)
        hidden = f.reshape(f.elementwise(MULTIPLY, hidden, x), 12, 32)
        x = f.elementwise("math.tanh %a", f.reshape(f.matmul(hidden, down), 2, 6, 32))
    return f.returning(x)
