"""Turns what users pass into names and inputs, and refuses what would be misread."""

from __future__ import annotations

import functools
import operator
from collections.abc import Sequence
from typing import SupportsIndex, TypeAlias

import numpy as np

from warpmsm import _native
from warpmsm._arrays import Array, Layout, layout_of

Scalars: TypeAlias = "Array | Sequence[SupportsIndex]"

_INTEGER_FORMATS = [f"{sign}int{bits}" for sign in ("u", "") for bits in (8, 16, 32, 64)]
_order = functools.cache(_native.order)


def require_names(**names: object) -> None:
    for option, name in names.items():
        if not isinstance(name, str):
            raise TypeError(f"{option} must be a string, not {type(name).__name__}")
        if not name:  # To the C++ API that would mean the default.
            raise ValueError(f"unknown {option.replace('_', ' ')} ''")


def require_within_limit(count: int, what: str) -> None:
    """For what would be copied before the library could refuse it."""
    if count > _native.MAX_TERMS:
        raise ValueError(f"{count} {what} are more than the limit of 2^40")


def encoded_input(data: object, what: str, size: int) -> _native.Input:
    """Elements of `size` bytes each, end to end or one to a row."""
    return _words(layout_of(data, what), what, size)


def scalar_input(
    group: str, scalars: Scalars, format: str, stream: int = 0
) -> tuple[_native.Input, str]:
    """Returns the input with its format, in which "int" has become a type."""
    require_names(scalar_format=format)
    order = _order(group)
    if isinstance(scalars, list | tuple | range):
        if format not in ("raw", "int") and len(scalars) > 0:
            raise ValueError(f"a list of integers takes no scalar format, such as {format!r}")
        require_within_limit(len(scalars), "scalars")
        packed = _pack(scalars, int.from_bytes(order, "little"), len(order))
        return encoded_input(packed, "the scalars", len(order)), "raw"

    array = layout_of(scalars, "the scalars", stream)
    if format == "int" or format in _INTEGER_FORMATS:
        return _integers(array, format)
    dtype = array.dtype
    if dtype.kind in "iu" and dtype.itemsize > 1 and format == "big_endian":
        raise ValueError(f"big-endian scalars must be held as bytes, not as {dtype}")
    if len(array.shape) <= 1 and (dtype.itemsize > 1 or dtype == np.int8):
        raise ValueError(
            f"the scalars are a one-dimensional array of {dtype}, which could be misread: for one "
            f"value a term, say scalar_format='int'; otherwise pass rows of {len(order)} bytes"
        )
    return _words(array, "the scalars", len(order)), format


def _integers(array: Layout, format: str) -> tuple[_native.Input, str]:
    dtype = np.dtype(np.uint8) if array.dtype == np.bool_ else array.dtype
    if len(array.shape) != 1 or dtype.kind not in "iu" or dtype.byteorder == ">":
        raise ValueError(
            f"the scalar format {format!r} takes a vector of little-endian integers, "
            f"not an array of {array.dtype} with the shape {array.shape}"
        )
    if format == "int":
        format = dtype.name
    if dtype != format and array.dtype != np.uint8:  # Plain bytes may hold any type.
        raise ValueError(f"the scalars are an array of {array.dtype}, not of {format}")
    return _in_place(array, "the scalars", np.dtype(format).itemsize), format


def _words(array: Layout, what: str, size: int) -> _native.Input:
    if array.dtype.kind not in "iuSV" or array.dtype.fields is not None:
        raise ValueError(f"{what} must be held as bytes or integer words, not as {array.dtype}")
    if array.dtype.byteorder == ">":
        raise ValueError(f"{what} are held as big-endian words, which could be misread: pass bytes")
    if len(array.shape) > 1 and array.bytes_from(0) > 0 and array.bytes_from(1) != size:
        raise ValueError(f"each row of {what} must have {size} bytes, not {array.bytes_from(1)}")
    return _in_place(array, what, size)


def _in_place(array: Layout, what: str, size: int) -> _native.Input:
    """Copies only an array whose elements are scattered, repeated or in falling order."""
    if array.bytes_from(0) == 0 or array.is_packed_from(0):
        return _native.Input(array.owner, array.address, array.bytes_from(0), None, array.on_gpu)
    if array.is_packed_from(1) and array.bytes_from(1) == size <= array.strides[0]:
        return _native.Input(
            array.owner, array.address, array.shape[0], array.strides[0], array.on_gpu
        )
    if array.on_gpu:
        raise ValueError(f"on a GPU, {what} must each be contiguous, and in rising order")
    require_within_limit(array.bytes_from(0) // size, what.removeprefix("the "))
    return _in_place(layout_of(np.ascontiguousarray(array.owner), what), what, size)


def _pack(values: Sequence[SupportsIndex], order: int, size: int) -> bytes:
    try:
        return b"".join([(operator.index(v) % order).to_bytes(size, "little") for v in values])
    except TypeError:
        for index, value in enumerate(values):
            if not isinstance(value, SupportsIndex):
                kind = type(value).__name__
                raise TypeError(f"the scalar at index {index} is a {kind}, not an int") from None
        raise
