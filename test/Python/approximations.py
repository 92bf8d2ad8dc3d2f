"""The functions of `fast` against libm in f64, from denormals to infinity."""

# RUN: %utils/python %s

import math
import unittest

import mlir_reshape as mr
import numpy as np

# The errors that docs/schedules.md states, in units of the last place.
FUNCTIONS = {
    "exp": (np.exp, 4.6),
    "expm1": (np.expm1, 4.6),
    "log": (np.log, 1.1),
    "log1p": (np.log1p, 2.3),
    "tanh": (np.tanh, 4.3),
    "erf": (np.vectorize(math.erf), 3.7),
}
TINY = np.finfo("f").smallest_normal


def get_samples():
    spread = np.arange(0, 1 << 32, 4099).astype("I").view("f")
    edges = [0, 1, TINY, TINY / 4, np.finfo("f").max, np.inf, np.nan, 88.72, 87.33]
    return np.concatenate([spread, edges, np.negative(edges)], dtype="f")


class Approximations(unittest.TestCase):
    def test_each(self):
        x = get_samples()
        for name, (reference, bound) in FUNCTIONS.items():
            payload = f"""func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {{
              %0 = math.{name} %x : tensor<?xf32>
              return %0 : tensor<?xf32>
            }}"""
            self.assertNotIn(f"math.{name} ", mr.apply(payload, "@reshape_cpu_fast"))
            actual = mr.compile(payload, fast=True)(x)
            with self.subTest(name), np.errstate(all="ignore"):
                errors = self.count_ulps(actual, reference(x.astype("d")))
                # A denormal may count as zero.
                as_zero = self.count_ulps(actual, reference(0 * x.astype("d")))
                errors = np.where(abs(x) < TINY, np.minimum(errors, as_zero), errors)
                worst = errors.argmax()
                self.assertLessEqual(errors[worst], bound, f"at {x[worst]}")

    @staticmethod
    def count_ulps(actual, exact):
        rounded = exact.astype("f")
        is_same = (actual == rounded) | (np.isnan(actual) & np.isnan(exact))
        is_flushed = (abs(exact) < TINY) & (abs(actual) <= TINY)
        errors = abs(actual - exact) / np.spacing(abs(rounded))
        return np.where(is_same | is_flushed, 0, np.nan_to_num(errors, nan=np.inf))


unittest.main()
