"""A donated cache is updated in place, and nothing else is."""

# RUN: %utils/python %s

import unittest

import mlir_reshape as mr
import numpy as np
from numpy.testing import assert_array_equal

STEP = """!cache = tensor<4x512x64xf32>
!row = tensor<4x64xf32>
func.func @step(%cache: !cache, %key: !row, %at: index, %other: !cache)
    -> (tensor<4x512xf32>, !cache) {
  %twice = arith.addf %key, %key : !row
  %new = tensor.insert_slice %twice into %cache[0, %at, 0] [4, 1, 64] [1, 1, 1]
      : !row into !cache
  %both = arith.subf %new, %other : !cache
  %zeros = arith.constant dense<0.0> : tensor<4x512xf32>
  %scores = linalg.batch_matvec ins(%both, %key : !cache, !row)
      outs(%zeros : tensor<4x512xf32>) -> tensor<4x512xf32>
  return %scores, %new : tensor<4x512xf32>, !cache
}"""


class Donate(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.step = mr.compile(STEP, donate=[0])

    def setUp(self):
        random = np.random.default_rng(0)
        self.cache = random.integers(0, 4, (4, 512, 64)).astype("f")
        self.key = random.integers(0, 4, (4, 64)).astype("f")
        self.other = np.zeros_like(self.cache)
        self.updated = self.cache.copy()
        self.updated[:, 9] = 2 * self.key

    def check(self, step, cache, other):
        expected = np.einsum("hsd,hd->hs", self.updated - other, self.key)
        scores, new = step(cache, self.key, 9, other)
        assert_array_equal(scores, expected)
        assert_array_equal(new, self.updated)
        return new

    def test_in_place(self):
        for step in self.step, mr.compile(STEP, fast=True, threads=2, donate=[0]):
            cache = self.cache.copy()
            self.assertIs(self.check(step, cache, self.other), cache)
            held = step.measure_temporaries(cache, self.key, 9, self.other)
            self.assertLess(held, cache.nbytes / 2)

    def test_not_donated(self):
        cache = self.cache.copy()
        self.check(mr.compile(STEP), cache, self.other)
        assert_array_equal(cache, self.cache)

    def test_strided(self):
        cache = np.asfortranarray(self.cache)
        self.check(self.step, cache, self.other)
        assert_array_equal(cache, self.updated)

    def test_read_only(self):
        cache = np.frombuffer(self.cache.tobytes(), "f").reshape(self.cache.shape)
        self.check(self.step, cache, self.other)
        assert_array_equal(cache, self.cache)

    def test_also_passed_for_reading(self):
        self.check(self.step, self.cache, self.cache)

    def test_position_out_of_range(self):
        with self.assertRaisesRegex(mr.Error, "reaches 512 in dim 1"):
            self.step(self.cache, self.key, 512, self.other)

    def test_returned_in_another_shape(self):
        f = mr.compile(
            """func.func @f(%x: tensor<2x2xf32>) -> tensor<4xf32> {
              %0 = tensor.collapse_shape %x [[0, 1]]
                  : tensor<2x2xf32> into tensor<4xf32>
              return %0 : tensor<4xf32>
            }""",
            donate=[0],
        )
        x = np.eye(2, dtype="f")
        assert_array_equal(f(x), [1, 0, 0, 1])
        self.assertTrue(np.shares_memory(f(x), x))


unittest.main()
