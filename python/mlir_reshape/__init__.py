"""Removes reshapes from MLIR, and compiles it to functions on NumPy arrays.

A payload or a script is text, bytecode, a `Path`, or an object whose `str` is
MLIR. A script that starts with "@" names a sequence of the library.
"""

import ctypes
import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from . import _capi
from ._capi import Error
from ._function import Function

__all__ = ["Error", "Explanation", "Function", "apply", "compile", "explain"]


class Explanation(NamedTuple):
    """Why one interior reshape stays. The cause is empty if it would go."""

    cause: str
    location: str


def _read(source: object, name: str) -> _capi.Source:
    if isinstance(source, os.PathLike):
        name = os.fspath(source)
        try:
            data = Path(name).read_bytes()
        except OSError as error:
            raise Error(f"cannot read '{name}': {error.strerror}") from error
    elif isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
    else:
        data = str(source).encode(errors="replace")
    return _capi.Source(data, len(data), os.fsencode(name))


def apply(payload: object, script: object = "@reshape_simplify") -> str:
    """Runs `script` on `payload`, and gives the new IR as text."""
    text = _capi.apply(_read(payload, "<payload>"), _read(script, "<script>"))
    return _capi.take_text(text)


def explain(payload: object) -> list[Explanation]:
    """Says what `@reshape_simplify` would do to each interior reshape."""
    found = []

    def add(cause: bytes, location: bytes, _: object) -> None:
        found.append(Explanation(cause.decode(errors="replace"), os.fsdecode(location)))

    _capi.explain(_read(payload, "<payload>"), _capi.CauseCallback(add), None)
    return found


def compile(
    payload: object,
    entry: str | None = None,
    fast: bool = False,
    threads: int = 1,
    donate: Iterable[int] = (),
    *,
    script: object = None,
) -> Function:
    """Compiles the function `entry`, or else the only public one, for this CPU.

    `fast` allows fused multiply-adds, sums in any order and approximations. The
    bits do not depend on `threads`. A call writes only to memref arguments and to
    those whose positions are in `donate`. `script` replaces the CPU schedule.
    """
    try:
        donated = list(donate)
        options = _capi.Options(
            None if entry is None else str(entry).encode(),
            fast,
            threads,
            (ctypes.c_int64 * len(donated))(*donated),
            len(donated),
        )
    except TypeError as error:
        wanted = "threads must be an integer, and donate a sequence of them"
        raise Error(f"{wanted}: {error}") from error
    if script is not None:
        options.script = _read(script, "<script>")
    return Function(_capi.compile(_read(payload, "<payload>"), options))
