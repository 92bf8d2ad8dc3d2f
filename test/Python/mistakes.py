"""A mistake raises, and the function stays usable."""

# RUN: %utils/python %s

import unittest

import mlir_reshape as mr
import numpy as np
from numpy.testing import assert_array_equal

LOOKUP = """func.func @lookup(%ids: tensor<?xi32>, %table: tensor<?x4xf32>)
    -> tensor<?x4xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %ids, %c0 : tensor<?xi32>
  %empty = tensor.empty(%n) : tensor<?x4xf32>
  %rows = linalg.generic {iterator_types = ["parallel", "parallel"],
      indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>]}
      ins(%ids : tensor<?xi32>) outs(%empty : tensor<?x4xf32>) {
  ^bb0(%id: i32, %out: f32):
    %row = arith.index_cast %id : i32 to index
    %column = linalg.index 1 : index
    %element = tensor.extract %table[%row, %column] : tensor<?x4xf32>
    linalg.yield %element : f32
  } -> tensor<?x4xf32>
  return %rows : tensor<?x4xf32>
}"""


def compile_op(op, result="tensor<?xi32>"):
    return mr.compile(f"""!t = tensor<?xi32>
        func.func @f(%x: !t, %y: !t, %n: index) -> {result} {{
          %r = {op}
          return %r : {result}
        }}""")


def ones(size):
    return np.ones(size, "i")


class Mistakes(unittest.TestCase):
    def test_what_does_not_compile(self):
        two = "func.func @a() { return } func.func @b() { return }"
        for payload, options, message in [
            ("", {}, "0 public functions"),
            (two, {}, "2 public functions.*: a, b"),
            (two, {"entry": "c"}, "no function @c"),
            (LOOKUP, {"threads": 0}, "threads must be at least 1"),
            (LOOKUP, {"threads": "2"}, "threads must be an integer"),
            (LOOKUP, {"donate": 1}, "donate a sequence"),
            (LOOKUP, {"donate": [2]}, "argument 2 cannot be donated"),
            (LOOKUP, {"fast": True, "script": "@reshape_cpu"}, "fast has no effect"),
            ("func.func @f(%x: tensor<*xf32>) { return }", {}, "argument 0 of @f"),
            ("func.func @f(%x: tensor<2xi4>) { return }", {}, "argument 0 of @f"),
            (
                "func.func private @absent() \n"
                "func.func @f() { call @absent() : () -> () \n return }",
                {},
                "not found.*absent",
            ),
            (
                "!t = tensor<2xf32> func.func @f(%x: !t) -> !t {\n"
                "%0 = tosa.abs %x : (!t) -> !t \n return %0 : !t }",
                {},
                "(?s)cannot lower 'tosa.abs'.*<payload>:2",
            ),
        ]:
            with self.subTest(message), self.assertRaisesRegex(mr.Error, message):
                mr.compile(payload, **options)

    def test_wrong_arguments(self):
        f, table = mr.compile(LOOKUP), np.zeros((3, 4), "f")
        for arguments, message in [
            ((table,), "@lookup takes 2 arguments, but got 1"),
            ((ones(1), table, 1), "but got 3"),
            ((ones(1), table[0]), "argument 1 of @lookup .* rank 1, not 2"),
            ((ones(1), table.T), "argument 1 .*tensor<.x4xf32>.* size 3 in dim 1"),
            ((ones(1), table.astype("d")), "argument 1 .* float64, not float32"),
            ((ones(1), table.astype(">f")), "argument 1 .* >f4"),
            ((None, table), "argument 0 .* object"),
            (([[1], []], table), "argument 0"),
            ((1 << 40, table), "argument 0"),
            ((np.ones((1,) * 40, "i"), table), "argument 0 .* rank 40"),
        ]:
            with self.subTest(message), self.assertRaisesRegex(mr.Error, message):
                f(*arguments)

    def test_token_out_of_range(self):
        table = np.arange(12, dtype="f").reshape(3, 4)
        for threads in 1, 2:
            f = mr.compile(LOOKUP, threads=threads)
            ids = np.arange(100_000, dtype="i") % 3
            for token in 3, -1, 2**31 - 1:
                ids[-5] = token
                with self.assertRaisesRegex(mr.Error, f"<payload>:12: index {token} "):
                    f(ids, table)
            ids[-5] = 2
            assert_array_equal(f(ids, table), table[ids])
            self.assertEqual(f(ids[:0], table[:0]).shape, (0, 4))

    def test_what_ops_demand(self):
        low = np.array([-(2**31)], "i")
        slice_ = "tensor.extract_slice %x[1] [%n] [1] : !t to !t"
        insert = "tensor.insert_slice %x into %y[0] [%n] [1] : !t into !t"
        expand = (
            "tensor.expand_shape %x [[0, 1]] output_shape [%n, 2]"
            " : !t into tensor<?x2xi32>"
        )
        concat = (
            "tensor.concat dim(0) %x, %y : (!t, !t) -> tensor<4xi32>",
            "tensor<4xi32>",
        )
        right = ones(2), ones(2), 1
        for op, wrong, message in [
            (["arith.addi %x, %y : !t"], (ones(2), ones(3), 0), "2 in one .* 3 in"),
            (
                ["linalg.copy ins(%x : !t) outs(%y : !t) -> !t"],
                (ones(2), ones(3), 0),
                "runs to 2",
            ),
            (
                ["arith.divui %x, %y : !t"],
                (ones(2), 0 * ones(2), 0),
                "division by zero",
            ),
            (
                ["linalg.div ins(%x, %y : !t, !t) outs(%x : !t) -> !t"],
                (low, -ones(1), 0),
                "overflows",
            ),
            ([slice_], (ones(2), ones(2), 2), "reaches 2"),
            ([insert], (ones(3), ones(2), 3), "reaches 2"),
            ([expand, "tensor<?x2xi32>"], (ones(3), ones(2), 1), "parts multiply to 2"),
            (concat, (ones(3), ones(2), 0), "is 5, but its type says 4"),
            (
                ["tensor.cast %x : !t to tensor<2xi32>", "tensor<2xi32>"],
                (ones(1), ones(1), 0),
                "is 1",
            ),
            (["tensor.empty(%n) : !t"], (ones(1), ones(1), -1), "-1 is negative"),
            (["tensor.empty(%n) : !t"], (ones(1), ones(1), 1 << 62), "too large"),
        ]:
            with self.subTest(op[0]):
                f = compile_op(*op)
                with self.assertRaisesRegex(mr.Error, f"<payload>:3: .*{message}"):
                    f(*wrong)
                f(*right[:2], 2 if op[0] == insert else 1)

    def test_no_memory(self):
        with self.assertRaisesRegex(mr.Error, "no memory"):
            compile_op("tensor.empty(%n) : !t")(ones(1), ones(1), 1 << 50)

    def test_assert(self):
        f = mr.compile("""func.func @f(%holds: i1) {
          cf.assert %holds, "100% {0} é"
          return
        }""")
        with self.assertRaisesRegex(mr.Error, r"<payload>:2: 100% \{0\} é$"):
            f(False)
        self.assertEqual(f(True), ())

    def test_crash_in_a_stock_pass(self):
        # Without make_lowerable, the lowering segfaults on this expand.
        payload = """func.func @f(%x: tensor<?xf32>, %n: index) -> tensor<?x?xf32> {
          %0 = tensor.expand_shape %x [[0, 1]] output_shape [%n, %n]
              : tensor<?xf32> into tensor<?x?xf32>
          return %0 : tensor<?x?xf32>
        }"""
        with self.assertRaisesRegex(mr.Error, "crashed"):
            mr.compile(payload, script="@reshape_to_matmuls")
        self.assertEqual(mr.compile(payload)(np.ones(4, "f"), 2).shape, (2, 2))


unittest.main()
