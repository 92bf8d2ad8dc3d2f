"""Graphs of any number of compute ops."""

from .blocks import ADD, MULTIPLY, attend
from .ir import Function

NEGATE = "arith.negf %a"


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
