"""Turns what users pass into names and flat buffers, and refuses what would be misread."""

from __future__ import annotations

import functools
import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol, SupportsIndex, TypeAlias, cast

import numpy as np
import numpy.typing as npt

from warpmsm import _native

if TYPE_CHECKING:
    from typing_extensions import Buffer


class SupportsDLPack(Protocol):
    def __dlpack_device__(self) -> tuple[int, int]: ...


Array: TypeAlias = "Buffer | npt.NDArray[Any] | SupportsDLPack"
Scalars: TypeAlias = "Array | Sequence[SupportsIndex]"

_DLPACK_HOST_DEVICES = (1, 3)  # Ordinary and pinned memory.
_order = functools.cache(_native.order)


def require_names(**names: object) -> None:
    for option, name in names.items():
        if not isinstance(name, str):
            raise TypeError(f"{option} must be a string, not {type(name).__name__}")
        if not name:  # To the C++ API that would mean the default.
            raise ValueError(f"unknown {option.replace('_', ' ')} ''")


def _as_array(data: object, what: str) -> npt.NDArray[Any]:
    if isinstance(data, np.ndarray):
        return data
    if hasattr(data, "__dlpack_device__"):
        if data.__dlpack_device__()[0] not in _DLPACK_HOST_DEVICES:
            raise ValueError(f"{what} must be in host memory")
        return np.from_dlpack(cast(Any, data))
    try:
        return np.asarray(memoryview(cast("Buffer", data)))
    except TypeError:
        raise TypeError(f"{what} must be a buffer or an array, not {type(data).__name__}") from None


def as_bytes(data: object, what: str, stride: int) -> memoryview:
    """The bytes of elements that take `stride` each. Only a non-contiguous array is copied."""
    array = _as_array(data, what)
    if array.dtype.kind not in "iuSV" or array.dtype.fields is not None:
        raise ValueError(f"{what} must be held as bytes or integer words, not as {array.dtype}")
    if array.dtype.byteorder == ">":
        raise ValueError(f"{what} are held as big-endian words, which could be misread: pass bytes")
    if array.ndim > 1 and array.size > 0 and array[0].nbytes != stride:
        raise ValueError(f"each row of {what} must have {stride} bytes, not {array[0].nbytes}")
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8).data


def scalar_bytes(group: str, scalars: Scalars, scalar_format: str) -> bytes | memoryview:
    require_names(scalar_format=scalar_format)
    order = _order(group)
    if isinstance(scalars, list | tuple | range):
        if scalar_format != "raw":
            raise ValueError(
                f"a list of integers takes no scalar format, such as {scalar_format!r}"
            )
        return _pack(scalars, int.from_bytes(order, "little"), len(order))

    array = _as_array(scalars, "the scalars")
    if array.dtype.kind in "iu" and array.itemsize > 1 and scalar_format == "big_endian":
        raise ValueError(f"big-endian scalars must be held as bytes, not as {array.dtype}")
    if array.ndim <= 1 and (array.itemsize > 1 or array.dtype == np.int8):
        raise ValueError(
            f"the scalars are a one-dimensional array of {array.dtype}, which could be misread: "
            f"pass a list of integers, plain bytes, or rows of {len(order)} bytes"
        )
    return as_bytes(array, "the scalars", len(order))


def _pack(values: Sequence[SupportsIndex], order: int, size: int) -> bytes:
    try:
        return b"".join([(operator.index(v) % order).to_bytes(size, "little") for v in values])
    except TypeError:
        for index, value in enumerate(values):
            if not isinstance(value, SupportsIndex):
                kind = type(value).__name__
                raise TypeError(f"the scalar at index {index} is a {kind}, not an int") from None
        raise
