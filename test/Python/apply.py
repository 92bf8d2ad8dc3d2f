"""`apply` and `explain`, on each form of source."""

# RUN: %utils/python %s

import subprocess
import tempfile
import unittest
from pathlib import Path

import mlir_reshape as mr

ATTENTION = Path(__file__).parents[2] / "examples" / "attention.mlir"
SCRIPT = """module attributes {transform.with_named_sequence} {
  transform.named_sequence private @reshape_fuse(!transform.any_op {transform.readonly})
  transform.named_sequence @__transform_main(
      %root: !transform.any_op {transform.readonly}) {
    STEP
    transform.yield
  }
}"""
SOFTMAXES = """func.func @f(%x: tensor<24xf32>, %y: tensor<4x6xf32>)
    -> tensor<4x6xf32> {
  %a = linalg.softmax dimension(0) ins(%x : tensor<24xf32>)
      outs(%x : tensor<24xf32>) -> tensor<24xf32>
  %b = tensor.expand_shape %a [[0, 1]] output_shape [4, 6]
      : tensor<24xf32> into tensor<4x6xf32>
  %c = linalg.softmax dimension(1) ins(%b : tensor<4x6xf32>)
      outs(%y : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %c : tensor<4x6xf32>
}"""


class Exported:
    def __str__(self):
        return ATTENTION.read_text()


class Apply(unittest.TestCase):
    def test_each_form_gives_the_same(self):
        text = ATTENTION.read_text()
        bytecode = subprocess.check_output(
            ["reshape-opt", "--emit-bytecode", ATTENTION]
        )
        saved = b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()
        expected = mr.apply(text)
        self.assertEqual(mr.explain(expected), [])
        for form in ATTENTION, bytecode, saved, saved.decode(), Exported():
            self.assertEqual(mr.apply(form), expected)

    def test_script_includes_the_library(self):
        script = SCRIPT.replace(
            "STEP",
            "transform.include @reshape_fuse failures(propagate) (%root)"
            " : (!transform.any_op) -> ()",
        )
        fused = mr.apply(ATTENTION, "@reshape_fuse")
        self.assertNotEqual(fused, mr.apply(ATTENTION))
        self.assertEqual(mr.apply(ATTENTION, script), fused)

    def test_explain(self):
        self.assertEqual({each.cause for each in mr.explain(ATTENTION)}, {""})
        (stays,) = mr.explain(SOFTMAXES)
        self.assertIn("softmax", stays.cause)
        self.assertEqual(stays.location, "<payload>:5:8")

    def test_mistakes(self):
        refused = SCRIPT.replace(
            "STEP",
            "%0 = transform.reshape.compose %root"
            " : (!transform.any_op) -> !transform.any_op",
        )
        for payload, script, message in [
            ("\n\nfunc.func @f(", "@reshape_fuse", "<payload>:3:.*error"),
            (b"ML\xefR\x01\x02", "@reshape_fuse", "error"),
            (Path("/no/such.mlir"), "@reshape_fuse", "cannot read '/no/such.mlir'"),
            (SOFTMAXES, "@reshape_fuze", "no @reshape_fuze, only .*@reshape_fuse"),
            (SOFTMAXES, "module {}", "has no @__transform_main"),
            (SOFTMAXES, SCRIPT, "<script>:5:.*STEP"),
            (SOFTMAXES, refused, "<script>:5:.*error"),
        ]:
            with self.subTest(message), self.assertRaisesRegex(mr.Error, message):
                mr.apply(payload, script)

    def test_a_file_is_named(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "modèle {0}.mlir"
            path.write_text("nonsense")
            with self.assertRaisesRegex(mr.Error, r"modèle \{0\}.mlir:1:1: error"):
                mr.explain(path)


unittest.main()
