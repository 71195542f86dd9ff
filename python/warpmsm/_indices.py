"""The lists of indices that pick the bases of an MSM."""

from __future__ import annotations

from collections.abc import Sequence
from typing import SupportsIndex, TypeAlias

import numpy as np

from warpmsm import _native
from warpmsm._arrays import Array, layout_of
from warpmsm._buffers import in_place, integers_in, length_of, require_worth_copying

IndexInput: TypeAlias = "Array | Sequence[SupportsIndex]"

_LARGEST = 2**63 - 1


def index_input(
    indices: IndexInput, bases: int, most: int, stream: int = 0, among: str = "bases"
) -> tuple[_native.Input, str]:
    """Returns the input with its format. The call can take `most` indices, each below `bases`."""
    if isinstance(indices, range):
        _require_in_range(indices, bases, among)
    if isinstance(indices, list | tuple | range):
        require_worth_copying(length_of(indices), "indices", most)
        if len(indices) > 0 and isinstance(indices[0], bool):
            raise TypeError(
                "the indices are bools: for the places of a mask, use numpy.flatnonzero"
            )
        values = integers_in(indices, "index at position")
        try:
            indices = np.array(values, np.int64)
        except OverflowError:
            indices = np.array([value if 0 <= value <= _LARGEST else -1 for value in values])
    array = layout_of(indices, "the indices", stream)
    if array.shape == (0,):  # NumPy makes an empty list into floats.
        return in_place(array, "the indices", 1, most), "uint8"
    if len(array.shape) != 1 or array.dtype.kind not in "iu" or array.dtype.byteorder == ">":
        raise ValueError(
            "the indices must be a vector of little-endian integers, "
            f"not an array of {array.dtype} with the shape {array.shape}"
        )
    return in_place(array, "the indices", array.dtype.itemsize, most), array.dtype.name


def _require_in_range(indices: range, bases: int, among: str) -> None:
    """The library checks other indices, but a range may be too long to be written out for it."""
    if not indices:
        return
    good = range(indices[0], bases if indices.step > 0 else -1, indices.step)
    position = len(good) if 0 <= indices[0] < bases else 0
    if position < length_of(indices):
        raise ValueError(
            f"the index at position {position} is out of range: it must be at least 0 and below "
            f"{bases}, the number of {among}"
        )
