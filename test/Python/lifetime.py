"""Calls leak nothing, and run beside each other."""

# RUN: %utils/python %s

import ctypes
import gc
import unittest
from concurrent.futures import ThreadPoolExecutor

import mlir_reshape as mr
import numpy as np
from numpy.testing import assert_array_equal

SQUARES = """!t = tensor<64x64xf32>
func.func @f(%x: !t, %limit: f32) -> !t {
  %c0 = arith.constant 0 : index
  %0 = linalg.matmul ins(%x, %x : !t, !t) outs(%x : !t) -> !t
  %first = tensor.extract %0[%c0, %c0] : !t
  %holds = arith.cmpf olt, %first, %limit : f32
  cf.assert %holds, "too large"
  %1 = linalg.matmul ins(%0, %x : !t, !t) outs(%x : !t) -> !t
  return %1 : !t
}"""
HANDSHAKE = """func.func @f(%flags: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %old = memref.atomic_rmw addi %one, %flags[%c0] : (i32, memref<2xi32>) -> i32
  scf.while : () -> () {
    %go = memref.atomic_rmw addi %zero, %flags[%c1] : (i32, memref<2xi32>) -> i32
    %waits = arith.cmpi eq, %go, %zero : i32
    scf.condition(%waits)
  } do {
    scf.yield
  }
  return
}"""


def count_heap_bytes():
    class Statistics(ctypes.Structure):
        _fields_ = (("words", ctypes.c_size_t * 10),)

    words = ctypes.CFUNCTYPE(Statistics)(("mallinfo2", ctypes.CDLL(None)))().words
    mapped, in_use = words[4], words[7]
    return mapped + in_use


class Lifetime(unittest.TestCase):
    def test_no_leak(self):
        x = np.ones((64, 64), "f", order="F")
        for threads in 1, 2:
            f = mr.compile(SQUARES, threads=threads)
            before = count_heap_bytes()
            for _ in range(5000):
                f(x, 100)
                self.assertRaises(mr.Error, f, x, 0)
            self.assertLess(count_heap_bytes() - before, 100_000)

    def test_view_outlives_all_else(self):
        x = np.eye(64, dtype="f")
        row = mr.compile(SQUARES)(x, 100)[3]
        gc.collect()
        mr.compile(SQUARES)(0 * x, 100)
        assert_array_equal(row, 3 * x[3])

    def test_two_calls_run_while_python_does(self):
        f, flags = mr.compile(HANDSHAKE), np.zeros(2, "i")
        with ThreadPoolExecutor(2) as pool:
            calls = [pool.submit(f, flags) for _ in range(2)]
            while flags[0] < 2 and not any(call.done() for call in calls):
                pass
            flags[1] = 1
        self.assertEqual([call.result() for call in calls], [(), ()])

    def test_a_failure_stays_in_its_thread(self):
        f, x = mr.compile(SQUARES), np.eye(64, dtype="f")

        def work(fails):
            for _ in range(500):
                if fails:
                    self.assertRaises(mr.Error, f, x, 0)
                else:
                    assert_array_equal(f(x, 100), 3 * x)

        with ThreadPoolExecutor(2) as pool:
            list(pool.map(work, [False, True]))


unittest.main()
