"""Scalars in each form that users pass, and the class that keeps them on a device."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import SupportsIndex, TypeAlias, cast

import numpy as np

from warpmsm import _native
from warpmsm._arrays import Array, Layout, is_array, layout_of, refuse_masked
from warpmsm._buffers import (
    SHORT_COPY,
    encoded_input,
    in_place,
    integers_in,
    length_of,
    require_names,
    require_worth_copying,
    word_input,
)
from warpmsm._options import Device, MemoryOptions, native_options
from warpmsm._warnings import pass_on_warnings
from warpmsm._witness import is_flat_witness, require_field_of

ScalarInput: TypeAlias = "Array | Sequence[SupportsIndex] | Scalars"

_INTEGER_FORMATS = [f"{sign}int{bits}" for sign in ("u", "") for bits in (8, 16, 32, 64)]
_FORMATS_OF_128 = ("uint128", "int128")
_order = functools.cache(_native.order)


class _Unnamed(str):
    """The type of a format that the caller left to its default."""


RAW_BY_DEFAULT: str = _Unnamed("raw")


class Scalars:
    """Scalars that are copied once, and stay on their device for many MSMs.

    They go wherever scalars do, in any group of the same order, and need no format there. A slice
    shares their memory. `data` and the options are as for `msm`.
    """

    __module__ = "warpmsm"
    __slots__ = ("_kept",)

    def __init__(
        self,
        group: str,
        data: ScalarInput,
        scalar_format: str = RAW_BY_DEFAULT,
        device: Device = "auto",
    ) -> None:
        require_names(group=group)
        options = native_options(MemoryOptions, {"device": device})
        any_count = range(_native.MAX_TERMS + 1)
        encoded, options.scalar_format = scalar_input(group, data, scalar_format, any_count)
        self._kept = _native.Scalars(group, encoded, options)
        pass_on_warnings()

    @property
    def group(self) -> str:
        return self._kept.group()

    @property
    def device(self) -> str:
        """Where they are: "cuda:N" or "cpu"."""
        return self._kept.device()

    def __len__(self) -> int:
        return self._kept.size()

    def __getitem__(self, index: slice) -> Scalars:
        if not isinstance(index, slice):
            raise TypeError(f"Scalars take a slice, not {type(index).__name__}")
        places = range(len(self))[index]
        if places.step != 1:
            raise ValueError(f"a slice of Scalars takes no step, such as {places.step}")
        part = Scalars.__new__(Scalars)
        part._kept = self._kept.slice(places.start, len(places))
        return part

    def __repr__(self) -> str:
        return f"<warpmsm.Scalars: {len(self)} of {self.group} on {self.device}>"


def scalar_input(
    group: str, scalars: ScalarInput, format: str, counts: Sequence[int], stream: int = 0
) -> tuple[_native.Input, str]:
    """Returns the input with its format, in which "int" has become a type.

    `counts` are the numbers of scalars that the call could take, with the largest last.
    """
    require_names(scalar_format=format)
    order, most = _order(group), counts[-1]
    if isinstance(scalars, Scalars):
        return scalars._kept.input(), "raw" if format == "int" else format
    if isinstance(scalars, np.ndarray) and scalars.dtype == object and scalars.ndim == 1:
        refuse_masked(scalars, "the scalars")
        return _pack(cast("Sequence[SupportsIndex]", scalars), order, format, most)
    if isinstance(scalars, list | tuple | range):
        return _pack(scalars, order, format, most)

    require_field_of(group, scalars)
    array = layout_of(scalars, "the scalars", stream)
    if format == "int" or format in _INTEGER_FORMATS:
        return _integers(array, format, most)
    if format in _FORMATS_OF_128:
        return _integers_of_128(array, most), format
    dtype = array.dtype
    if dtype.kind in "iu" and dtype.itemsize > 1 and format == "big_endian":
        raise ValueError(f"big-endian scalars must be held as bytes, not as {dtype}")
    if len(array.shape) <= 1 and dtype.kind in "SV" and dtype.itemsize not in (1, len(order)):
        raise ValueError(f"each scalar must have {len(order)} bytes, not {dtype.itemsize}")
    if not array.shape and dtype.kind in "iu":
        raise ValueError(f"the scalars are one number of {dtype}: put it in a list")
    if len(array.shape) == 1 and dtype.kind in "iu" and dtype != np.uint8 and dtype.isnative:
        raise ValueError(
            f"the scalars are a one-dimensional array of {dtype}, which could be misread: for one "
            f"value a term, say scalar_format='int'; otherwise pass rows of {len(order)} bytes"
        )
    if len(array.shape) == 1 and dtype == np.uint8 and format is RAW_BY_DEFAULT:
        values = array.shape[0]
        fits_both = values % len(order) == 0 and values in counts and values // len(order) in counts
        if values > 0 and fits_both and is_array(scalars) and not is_flat_witness(scalars):
            raise ValueError(
                f"the scalars are a one-dimensional array of {values} uint8, which could be "
                "misread: for one value a term, say scalar_format='int'; for raw scalars of "
                f"{len(order)} bytes each, say scalar_format='raw' or pass one a row"
            )
    return word_input(array, "the scalars", len(order), most), format


def _integers(array: Layout, format: str, most: int) -> tuple[_native.Input, str]:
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
    return in_place(array, "the scalars", np.dtype(format).itemsize, most), format


def _integers_of_128(array: Layout, most: int) -> _native.Input:
    """NumPy has no such type, so they come as bytes, or as two words a row."""
    if len(array.shape) == 1 and array.dtype.itemsize not in (1, 16):
        raise ValueError(
            f"128-bit scalars must be bytes or rows of 16 bytes, not a vector of {array.dtype}"
        )
    return word_input(array, "the scalars", 16, most)


def _pack(
    values: Sequence[SupportsIndex], order: bytes, format: str, most: int
) -> tuple[_native.Input, str]:
    """Any format but one of 128 bits becomes "raw"."""
    count = length_of(values)
    if format not in ("raw", "int", *_FORMATS_OF_128) and count > 0:
        raise ValueError(f"a list of integers takes no scalar format, such as {format!r}")
    require_worth_copying(count, "scalars", most)
    if format in _FORMATS_OF_128:
        size, modulus = 16, 2**128
    else:
        format, size, modulus = "raw", len(order), int.from_bytes(order, "little")
    # All the room is taken first, so that a range that is too long for memory fails at once.
    packed = np.empty(count * size, np.uint8)
    for first in range(0, count, SHORT_COPY):
        integers = integers_in(values[first : first + SHORT_COPY], "scalar at index", first)
        if format in _FORMATS_OF_128:
            _require_128_bits(integers, first, format)
        part = b"".join([(value % modulus).to_bytes(size, "little") for value in integers])
        packed.data[first * size : (first + SHORT_COPY) * size] = part
    return encoded_input(packed, "the scalars", size), format


def _require_128_bits(integers: list[int], first: int, format: str) -> None:
    least = -(2**127) if format == "int128" else 0
    end = least + 2**128
    for index, value in enumerate(integers, first):
        if not least <= value < end:
            raise ValueError(f"the scalar at index {index} does not fit {format}")
