"""The declarations of mlir-reshape-c/JIT.h."""

import ctypes
import sys
from collections.abc import Callable
from ctypes import POINTER, c_bool, c_char_p, c_int64, c_size_t, c_void_p
from pathlib import Path
from typing import Any

# NumPy comes first, as it loads the C++ library that the environment's other
# packages need. Ours may find an older one.
import numpy  # noqa: F401

MAX_RANK = 32


class Error(Exception):
    """A mistake in a payload, a script or a call, with MLIR's diagnostics."""


class Source(ctypes.Structure):
    _fields_ = (("data", c_char_p), ("length", c_size_t), ("name", c_char_p))


class Options(ctypes.Structure):
    _fields_ = (
        ("entry", c_char_p),
        ("fast", c_bool),
        ("threads", c_int64),
        ("donated", POINTER(c_int64)),
        ("num_donated", c_size_t),
        ("script", Source),
    )


class Array(ctypes.Structure):
    _fields_ = (
        ("data", c_void_p),
        ("element", c_char_p),
        ("rank", c_int64),
        ("sizes", c_int64 * MAX_RANK),
        ("strides", POINTER(c_int64)),
        ("is_read_only", c_bool),
    )


class Result(ctypes.Structure):
    _fields_ = (("array", Array), ("allocation", c_void_p), ("argument", c_int64))


CauseCallback = ctypes.CFUNCTYPE(None, c_char_p, c_char_p, c_void_p)

_library = ctypes.CDLL(str(Path(__file__).with_name("libMLIRReshapeJIT.so")))


def _declare(name: str, result: Any, *parameters: Any) -> Callable[..., Any]:
    return ctypes.CFUNCTYPE(result, *parameters)((f"mlirReshape{name}", _library))


def _declare_fallible(name: str, result: Any, *parameters: Any) -> Callable[..., Any]:
    """The log is raised if the function fails, and is printed otherwise."""
    function = _declare(name, result, *parameters, POINTER(c_void_p))

    def call(*arguments: Any) -> Any:
        log = c_void_p()
        outcome = function(*arguments, log)
        text = take_text(log.value) if log.value else ""
        if not outcome:
            raise Error(text)
        if text:
            print(text, file=sys.stderr)
        return outcome

    return call


def take_text(address: int) -> str:
    text = ctypes.string_at(address).decode(errors="replace")
    free(address)
    return text


apply = _declare_fallible("Apply", c_void_p, Source, Source)
explain = _declare_fallible("Explain", c_bool, Source, CauseCallback, c_void_p)
compile = _declare_fallible("Compile", c_void_p, Source, Options)
destroy = _declare("Destroy", None, c_void_p)
get_num_parameters = _declare("GetNumParameters", c_size_t, c_void_p)
get_num_results = _declare("GetNumResults", c_size_t, c_void_p)
get_parameter = _declare("GetParameter", Array, c_void_p, c_size_t)
call = _declare_fallible(
    "Call", c_bool, c_void_p, POINTER(Array), c_size_t, POINTER(Result), c_void_p
)
free = _declare("Free", None, c_void_p)
