"""Blocks of real models, whose generated code is timed. `scale` is the batch."""

from .ir import Function, Tensor

ADD = "arith.addf %a, %b"
MULTIPLY = "arith.mulf %a, %b"
SQUARE = "arith.mulf %a, %a"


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


def attention(scale: int) -> Function:
    f = Function()
    queries, values = f.argument(scale, 4, 64, 32), f.argument(scale, 4, 64, 32)
    return f.returning(attend(f, queries, f.argument(scale, 4, 32, 64), values))


def rope(scale: int) -> Function:
    """Adds a bias, rotates each pair of features, and scales."""
    f = Function()
    tokens = 32 * scale
    x = f.generic("tf,f->tf", ADD, f.argument(tokens, 1024), f.argument(1024))
    pairs = f.reshape(x, tokens, 16, 32, 2)
    rotations = f.argument(tokens, 32, 2, 2)
    rotated = f.generic(
        "thd0,tdp0,thd1,tdp1->thdp",
        "arith.mulf %a, %b; arith.mulf %c, %d; arith.addf %u, %t",
        *(pairs, rotations, pairs, rotations),
    )
    merged = f.reshape(rotated, tokens, 1024)
    return f.returning(f.generic("tf,f->tf", MULTIPLY, merged, f.argument(1024)))


def head_norm(scale: int) -> Function:
    """Adds a residual, normalizes each head, and gates."""
    f = Function()
    tokens = 32 * scale
    x = f.elementwise(ADD, f.argument(tokens, 1024), f.argument(tokens, 1024))
    heads = f.reshape(x, tokens, 16, 64)
    total = f.generic("thd->th", f"{SQUARE}; arith.addf %t, %out", heads, start="1.0")
    factor = f.elementwise("math.rsqrt %a", total)
    normal = f.generic("thd,th->thd", MULTIPLY, heads, factor)
    merged = f.reshape(normal, tokens, 1024)
    return f.returning(f.elementwise(MULTIPLY, merged, f.argument(tokens, 1024)))


def three_channels(scale: int) -> Function:
    """Blends two images, then works on a list of pixels and on rows."""
    f = Function()
    height = 40 * scale
    images = f.argument(height, 256, 3), f.argument(height, 256, 3)
    pixels = f.reshape(f.elementwise(ADD, *images), height * 256, 3)
    squares = f.reshape(f.elementwise(SQUARE, pixels), height, 256, 3)
    return f.returning(f.elementwise("arith.subf %a, %b", squares, images[0]))


def patch_error(scale: int) -> Function:
    """Sums squared differences over patches of 8x8x3.

    In integers, so that a compiler may reorder the sum and still give the same bits.
    """
    f = Function()
    patches = 160 * scale
    left = f.argument(patches * 64, 3, element="i32")
    right = f.argument(patches * 64, 3, element="i32")
    errors = f.reshape(
        f.elementwise("arith.subi %a, %b", left, right), patches, 8, 8, 3
    )
    body = "arith.muli %a, %a; arith.addi %t, %out"
    return f.returning(f.generic("pyxc->p", body, errors, start="0"))
