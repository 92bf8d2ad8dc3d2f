"""No guard stops a valid program, and the schedule and threads keep its bits.

usage: random-programs.py FIRST_SEED COUNT
"""

# RUN: %utils/python %s 0 40

import re
import subprocess
import sys

import ml_dtypes  # noqa: F401
import mlir_reshape as mr
import numpy as np

UNSCHEDULED = """module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(
      %root: !transform.any_op {transform.readonly}) {
    transform.reshape.make_lowerable %root : (!transform.any_op) -> ()
    transform.yield
  }
}"""


def make_arguments(program, function):
    random = np.random.default_rng(0)
    given = re.search(r"// shapes: (.*)", program)[1].split(", ")
    for (shape, dtype), text in zip(function.parameters, given, strict=False):
        if text != "-" and not shape:
            yield np.array(int(text)).astype(dtype)
        else:
            sizes = shape if text == "-" else tuple(map(int, text.split("x")))
            yield np.asarray(random.uniform(0, 2, sizes)).astype(dtype)


def run(program, **options):
    """Gives the bytes of the results and the arguments, or the failed assert."""
    function = mr.compile(program, **options)
    arguments = list(make_arguments(program, function))
    try:
        results = function(*arguments)
    except mr.Error as error:
        assert str(error).startswith("cf.assert"), error
        return "assert"
    results = results if isinstance(results, tuple) else (results,)
    return [
        np.where(x != x, x.dtype.type(1), x).tobytes() for x in (*results, *arguments)
    ]


first, count = map(int, sys.argv[1:])
compared = 0
for seed in range(first, first + count):
    command = ["reshape-random", "--print", f"--first={seed}", "--count=1"]
    program = subprocess.check_output(command, text=True)
    print("seed", seed, flush=True)
    try:
        expected = run(program, script=UNSCHEDULED)
    except mr.Error as error:
        # Stock passes reject some ops with a static size of zero.
        assert "no array" in str(error) or re.search("[<x]0x", program), error
        continue
    assert run(program, threads=1 + seed % 2) == expected
    compared += 1
assert compared > count / 2
