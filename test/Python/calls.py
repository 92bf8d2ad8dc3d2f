"""What a compiled function takes, gives and leaves alone."""

# RUN: %utils/python %s

import unittest

import ml_dtypes
import mlir_reshape as mr
import numpy as np
from numpy.testing import assert_array_equal

MATMUL = """
func.func private @square(%x: tensor<?x5xf32>) -> tensor<?x5xf32> {
  %0 = arith.mulf %x, %x : tensor<?x5xf32>
  return %0 : tensor<?x5xf32>
}
func.func @main(%a: tensor<?x?xf32>, %b: tensor<?x5xf32>, %c: tensor<?x5xf32>)
    -> tensor<?x5xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x5xf32>)
      outs(%c : tensor<?x5xf32>) -> tensor<?x5xf32>
  %1 = call @square(%0) : (tensor<?x5xf32>) -> tensor<?x5xf32>
  return %1 : tensor<?x5xf32>
}"""
DOUBLE_BUFFER = """
func.func @f(%from: memref<?xi32>, %to: memref<?xi32, strided<[?], offset: ?>>) {
  linalg.add ins(%from, %from : memref<?xi32>, memref<?xi32>)
      outs(%to : memref<?xi32, strided<[?], offset: ?>>)
  return
}"""


def integers(*shape):
    return np.random.default_rng(len(shape)).integers(-4, 5, shape).astype("f")


def frozen(array):
    array.flags.writeable = False
    return array


class Calls(unittest.TestCase):
    def test_any_layout_gives_the_same_and_is_not_written(self):
        f = mr.compile(MATMUL)
        self.assertEqual(f.parameters[1], ((None, 5), "float32"))
        for rows, depth in (7, 3), (0, 3), (7, 0), (1, 1), (70, 33):
            a, b, c = integers(rows, depth), integers(depth, 5), integers(rows, 5)
            kept = c.copy()
            misaligned = np.frombuffer(b"." + c.tobytes(), "f", offset=1)
            for same in [
                c,
                frozen(c.copy()),
                np.asfortranarray(c),
                c[::-1].copy()[::-1],
                np.repeat(c, 2, axis=1)[:, ::2],
                misaligned.reshape(c.shape),
            ]:
                assert_array_equal(f(a, b, same), (a @ b + kept) ** 2)
                assert_array_equal(same, kept)
        row = integers(5)
        spread = np.broadcast_to(row, (70, 5))
        assert_array_equal(f(a, b, spread), (a @ b + row) ** 2)

    def test_entry(self):
        x = integers(2, 5)
        assert_array_equal(mr.compile(MATMUL, entry="square")(x), x * x)

    def test_element_types(self):
        for name, dtype, add in [
            ("i1", np.bool_, "arith.ori"),
            ("i8", np.int8, "arith.addi"),
            ("i16", np.uint16, "arith.addi"),
            ("index", np.int64, "arith.addi"),
            ("f16", np.float16, "arith.addf"),
            ("bf16", ml_dtypes.bfloat16, "arith.addf"),
            ("f64", np.float64, "arith.addf"),
        ]:
            f = mr.compile(f"""func.func @f(%x: tensor<40x{name}>, %s: {name})
                -> (tensor<40x{name}>, {name}) {{
              %all = tensor.splat %s : tensor<40x{name}>
              %0 = {add} %x, %all : tensor<40x{name}>
              return %0, %s : tensor<40x{name}>, {name}
            }}""")
            x, scalar = abs(integers(40)).astype(dtype), dtype(1)
            total, same = f(x, scalar)
            assert_array_equal(total, x + scalar)
            self.assertEqual(same, scalar)

    def test_numbers_take_the_type_of_their_parameter(self):
        types = "f32, index, i1, complex<f32>, tensor<f64>"
        f = mr.compile(f"""func.func @f(%a: f32, %b: index, %c: i1, %d: complex<f32>,
            %e: tensor<f64>) -> ({types}) {{ return %a, %b, %c, %d, %e : {types} }}""")
        self.assertEqual(f(1.5, -7, True, 2 - 1j, 3), (1.5, -7, True, 2 - 1j, 3.0))

    def test_results_share_no_memory(self):
        f = mr.compile("""!t = tensor<2xf32>
        func.func @f(%x: !t) -> (!t, !t, !t, !t) {
          %c = arith.constant dense<[1.0, 2.0]> : !t
          %0 = arith.addf %x, %c : !t
          return %x, %c, %0, %0 : !t, !t, !t, !t
        }""")
        x = np.ones(2, "f")
        for _ in range(2):
            results = f(x)
            for result, values in zip(
                results, [[1, 1], [1, 2], [2, 3], [2, 3]], strict=True
            ):
                assert_array_equal(result, values)
                result[:] = 0

    def test_memrefs_are_written(self):
        f = mr.compile(DOUBLE_BUFFER)
        source, target = frozen(np.arange(4, dtype="i")), np.zeros(8, "i")
        self.assertEqual(f(source, target[::2]), ())
        assert_array_equal(target, [0, 0, 2, 0, 4, 0, 6, 0])
        with self.assertRaisesRegex(mr.Error, "argument 1 of @f is read-only"):
            f(source, source)
        assert_array_equal(source, range(4))

    def test_state_lasts(self):
        f = mr.compile("""!t = tensor<2xi32>
        ml_program.global private mutable @sum(dense<1> : !t) : !t
        func.func @f(%x: !t) -> !t {
          %old = ml_program.global_load @sum : !t
          %new = arith.addi %old, %x : !t
          ml_program.global_store @sum = %new : !t
          return %old : !t
        }""")
        x = np.array([1, 2], "i")
        assert_array_equal([f(x) for _ in range(3)], [[1, 1], [2, 3], [3, 5]])

    def test_threads_keep_the_bits(self):
        random = np.random.default_rng(0)
        shapes = (700, 300), (300, 5), (700, 5)
        arguments = [random.standard_normal(shape, "f") for shape in shapes]
        for fast in False, True:
            one, two = (mr.compile(MATMUL, fast=fast, threads=n) for n in (1, 2))
            assert_array_equal(one(*arguments), two(*arguments))


unittest.main()
