"""Turns what users pass into names and inputs, and refuses what would be misread."""

from __future__ import annotations

import operator
from collections.abc import Sequence, Sized
from typing import SupportsIndex

import numpy as np

from warpmsm import _native
from warpmsm._arrays import Layout, layout_of

# So many elements are copied in a moment, and in a few megabytes.
SHORT_COPY = 2**16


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


def require_worth_copying(count: int, what: str, most: int) -> None:
    """A range or a broadcast array may be far longer than memory. The call can take `most`.

    A short list is left to the library, whose error says more.
    """
    require_within_limit(count, what)
    if count > max(most, SHORT_COPY):
        raise ValueError(f"length mismatch: {count} {what}, where the call takes at most {most}")


def length_of(values: Sized) -> int:
    """Unlike `len`, it takes a range of 2^63 values or more."""
    if isinstance(values, range) and values:
        return (values[-1] - values[0]) // values.step + 1
    return len(values)


def most_elements(data: object) -> int:
    """No input has more elements than its length, which counts rows, values or bytes."""
    try:
        return length_of(data)  # type: ignore[arg-type]
    except TypeError:  # Some buffers have no length, nor has an array with no dimensions.
        return _native.MAX_TERMS


def encoded_input(
    data: object, what: str, size: int, most: int = _native.MAX_TERMS
) -> _native.Input:
    """Elements of `size` bytes each, end to end or one to a row. The call can take `most`."""
    if type(data) is bytes:  # They have no shape or type that could be misread.
        return _native.input_of_bytes(data)
    return word_input(layout_of(data, what), what, size, most)


def word_input(array: Layout, what: str, size: int, most: int = _native.MAX_TERMS) -> _native.Input:
    if array.dtype.kind not in "iuSV" or array.dtype.fields is not None:
        raise ValueError(f"{what} must be held as bytes or integer words, not as {array.dtype}")
    if array.dtype.byteorder == ">":
        raise ValueError(f"{what} are held as big-endian words, which could be misread: pass bytes")
    has_rows = len(array.shape) > 1 or (len(array.shape) == 1 and array.dtype.itemsize == 0)
    if has_rows and array.shape[0] > 0 and array.bytes_from(1) != size:
        raise ValueError(f"each row of {what} must have {size} bytes, not {array.bytes_from(1)}")
    return in_place(array, what, size, most)


def in_place(array: Layout, what: str, size: int, most: int) -> _native.Input:
    """Copies only an array whose elements are scattered, repeated or in falling order."""
    length = array.bytes_from(0)
    if length == 0 or array.is_packed_from(0):
        return _native.Input(array.owner, array.address, length, None, array.on_gpu)
    if array.is_packed_from(1) and array.bytes_from(1) == size <= array.strides[0]:
        return _native.Input(
            array.owner, array.address, array.shape[0], array.strides[0], array.on_gpu
        )
    if array.on_gpu:
        raise ValueError(f"on a GPU, {what} must each be contiguous, and in rising order")
    require_worth_copying(length // size, what.removeprefix("the "), most)
    return in_place(layout_of(np.ascontiguousarray(array.owner), what), what, size, most)


def integers_in(values: Sequence[SupportsIndex], place: str, first: int = 0) -> list[int]:
    """`place` comes before the number, counted from `first`, of a value that is no integer."""
    try:
        return list(map(operator.index, values))
    except TypeError:
        for index, value in enumerate(values, first):
            if not isinstance(value, SupportsIndex):
                kind = type(value).__name__
                raise TypeError(f"the {place} {index} is a {kind}, not an int") from None
        raise
