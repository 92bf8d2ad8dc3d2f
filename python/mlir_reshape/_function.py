"""A compiled function on NumPy arrays."""

import ctypes
import functools
import math
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _capi
from ._capi import Error

_TARGETS: dict[type, tuple[str, ...]] = {
    int: ("int", "uint", "float", "bfloat", "complex"),
    float: ("float", "bfloat", "complex"),
    complex: ("complex",),
}


class Parameter(NamedTuple):
    """A scalar has no dims, and a dynamic size is None."""

    shape: tuple[int | None, ...]
    dtype: str


class _Allocation:
    """Frees a result when its last view is gone."""

    def __init__(self, result: _capi.Result, size: int) -> None:
        self.__array_interface__ = {
            "data": (result.array.data, False),
            "shape": (size,),
            "typestr": "|u1",
            "version": 3,
        }
        self._free = functools.partial(_capi.free, result.allocation)

    def __del__(self) -> None:
        self._free()


@functools.cache
def _get_dtype(name: str) -> np.dtype[Any]:
    try:
        return np.dtype(name)
    except TypeError as error:
        raise Error(f"NumPy knows {name} only after 'import ml_dtypes'") from error


@functools.cache
def _get_name(dtype: np.dtype[Any]) -> bytes:
    return str(dtype).encode()


def _to_array(value: ArrayLike, dtype: str | None) -> NDArray[Any]:
    """A number of Python's own takes the type `dtype`, if that is of its kind."""
    if dtype and dtype.startswith(_TARGETS.get(type(value), ())):
        return np.asarray(value, _get_dtype(dtype))
    return np.asarray(value)


def _describe(array: NDArray[Any], form: _capi.Array) -> None:
    form.data = array.ctypes.data
    form.element = _get_name(array.dtype)
    form.rank = array.ndim
    sizes = array.shape[: _capi.MAX_RANK]
    form.sizes[: len(sizes)] = sizes
    form.is_read_only = not array.flags.writeable
    if not array.flags.c_contiguous:
        form.strides = (ctypes.c_int64 * array.ndim)(*array.strides)


def _wrap(result: _capi.Result, arguments: list[NDArray[Any]]) -> NDArray[Any]:
    shape = tuple(result.array.sizes[: result.array.rank])
    dtype = _get_dtype(result.array.element.decode())
    if result.allocation:
        size = dtype.itemsize * math.prod(shape)
        return np.asarray(_Allocation(result, size)).view(dtype).reshape(shape)
    donated: NDArray[Any] = arguments[result.argument]
    if donated.shape == shape:
        return donated
    start = (result.array.data - donated.ctypes.data) // dtype.itemsize
    return donated.reshape(-1)[start : start + math.prod(shape)].reshape(shape)


class Function:
    """What `compile` gives. A call returns one array, or else a tuple of them."""

    def __init__(self, handle: int) -> None:
        self._handle = handle
        self._destroy = functools.partial(_capi.destroy, handle)
        self._num_results = _capi.get_num_results(handle)
        count = _capi.get_num_parameters(handle)
        self.parameters = tuple(
            Parameter(
                tuple(None if size < 0 else size for size in form.sizes[: form.rank]),
                form.element.decode(),
            )
            for form in (_capi.get_parameter(handle, each) for each in range(count))
        )

    def __call__(self, *arguments: ArrayLike) -> Any:
        results, _ = self._call(arguments)
        return results[0] if len(results) == 1 else results

    def measure_temporaries(self, *arguments: ArrayLike) -> int:
        """Calls, and gives the most bytes held beyond the results, on this thread."""
        return self._call(arguments)[1]

    def __del__(self) -> None:
        self._destroy()

    def __reduce__(self) -> NoReturn:
        raise TypeError("machine code cannot be copied or pickled")

    def _call(
        self, arguments: tuple[ArrayLike, ...]
    ) -> tuple[tuple[NDArray[Any], ...], int]:
        arrays = []
        forms = (_capi.Array * len(arguments))()
        for position, value in enumerate(arguments):
            known = position < len(self.parameters)
            try:
                array = _to_array(
                    value, self.parameters[position].dtype if known else None
                )
            except (OverflowError, TypeError, ValueError) as error:
                raise Error(f"argument {position}: {error}") from error
            arrays.append(array)
            _describe(array, forms[position])
        results = (_capi.Result * self._num_results)()
        temporaries = ctypes.c_size_t()
        _capi.call(self._handle, forms, len(forms), results, ctypes.byref(temporaries))
        return tuple(_wrap(each, arrays) for each in results), temporaries.value
