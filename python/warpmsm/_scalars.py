"""Scalars in each form that users pass, and the class that keeps them on a device."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Iterator, Sequence
from typing import SupportsIndex, TypeAlias, cast, overload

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
    require_within_limit,
    require_worth_copying,
    word_input,
)
from warpmsm._indices import IndexInput, index_input
from warpmsm._options import Device, MemoryOptions, native_options
from warpmsm._warnings import pass_on_warnings
from warpmsm._witness import is_flat_witness, require_field_of

ScalarInput: TypeAlias = "Array | Sequence[SupportsIndex] | Scalars"

_INTEGER_FORMATS = [f"{sign}int{bits}" for sign in ("u", "") for bits in (8, 16, 32, 64)]
_FORMATS_OF_128 = ("uint128", "int128")
_WIDE_FORMATS = ("raw", "montgomery", "big_endian")
_order = functools.cache(_native.order)


class _Unnamed(str):
    """The type of a format that the caller left to its default."""


RAW_BY_DEFAULT: str = _Unnamed("raw")


class Scalars:
    """Scalars that are copied once, and stay on their device for many MSMs.

    They go wherever scalars do, in any group of the same order, and need no format there. A slice
    shares their memory. `data` and the options are as for `msm`. With `canonical`, a value that is
    negative, or r or more, is refused and not reduced.

    `+`, `-` and `*` go element by element on their device, and an int, or a single scalar, goes
    with each. One index gives an int, and a list or an array of them gives Scalars.
    """

    __module__ = "warpmsm"
    __slots__ = ("_kept",)
    __array_ufunc__ = None  # So that NumPy's integers leave `k * scalars` to this class.

    def __init__(
        self,
        group: str,
        data: ScalarInput,
        scalar_format: str = RAW_BY_DEFAULT,
        device: Device = "auto",
        *,
        canonical: bool = False,
    ) -> None:
        require_names(group=group)
        options = native_options(MemoryOptions, {"device": device})
        if not isinstance(canonical, bool):
            raise TypeError(f"canonical must be a bool, not {type(canonical).__name__}")
        options.canonical = canonical
        if canonical and _is_list_of_integers(data):
            _require_canonical(cast("Sequence[SupportsIndex]", data), _order(group))
        any_count = range(_native.MAX_TERMS + 1)
        encoded, options.scalar_format = scalar_input(group, data, scalar_format, any_count)
        self._kept = _native.Scalars(group, encoded, options)
        pass_on_warnings()

    @classmethod
    def _from_native(cls, kept: _native.Scalars) -> Scalars:
        scalars = cls.__new__(cls)
        scalars._kept = kept
        return scalars

    @property
    def group(self) -> str:
        return self._kept.group()

    @property
    def device(self) -> str:
        """Where they are: "cuda:N" or "cpu"."""
        return self._kept.device()

    def __len__(self) -> int:
        return self._kept.size()

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice | IndexInput) -> Scalars: ...
    def __getitem__(self, index: int | slice | IndexInput) -> int | Scalars:
        if isinstance(index, int | np.integer):
            if not -len(self) <= index < len(self):
                raise IndexError(f"the index {index} is out of range for {len(self)} scalars")
            return int.from_bytes(
                self._kept.slice(int(index) % len(self), 1).to_bytes("raw"), "little"
            )
        if isinstance(index, slice):
            index = range(len(self))[index]
            if index.step == 1:
                return self._from_native(self._kept.slice(index.start, len(index)))
        return self._from_native(
            self._kept.pick(*index_input(index, len(self), _native.MAX_TERMS, among="scalars"))
        )

    def __iter__(self) -> Iterator[int]:
        size = len(_order(self.group))
        for first in range(0, len(self), SHORT_COPY):
            raw = self[first : first + SHORT_COPY].to_bytes()
            for at in range(0, len(raw), size):
                yield int.from_bytes(raw[at : at + size], "little")

    def to_bytes(self, format: str = "raw") -> bytes:
        """Each below r, end to end, as "raw", "montgomery" or "big_endian"."""
        require_names(scalar_format=format)
        return self._kept.to_bytes(format)

    def inverse(self) -> Scalars:
        """Each one's inverse. A zero raises ValueError, with its index."""
        return self._from_native(self._kept.inverse())

    def sum(self) -> int:
        return int.from_bytes(self._kept.sum(), "little")

    def __neg__(self) -> Scalars:
        return self._from_native(self._kept.negative())

    def __add__(self, other: Scalars | SupportsIndex) -> Scalars:
        return self._combine(_native.Scalars.add, other)

    def __sub__(self, other: Scalars | SupportsIndex) -> Scalars:
        return self._combine(_native.Scalars.subtract, other)

    def __rsub__(self, other: SupportsIndex) -> Scalars:
        return self._combine(lambda own, given: given.subtract(own), other)

    def __mul__(self, other: Scalars | SupportsIndex) -> Scalars:
        return self._combine(_native.Scalars.multiply, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def _combine(
        self,
        operation: Callable[[_native.Scalars, _native.Scalars], _native.Scalars],
        other: object,
    ) -> Scalars:
        if isinstance(other, np.ndarray) and other.ndim > 0:
            raise TypeError("an array is no operand of Scalars: make Scalars of it first")
        if not isinstance(other, Scalars):
            if not isinstance(other, (int, SupportsIndex)):  # The protocol alone is slow to test.
                return cast("Scalars", NotImplemented)
            other = Scalars(self.group, raw_scalar(self.group, other), "raw", "cpu")
        return self._from_native(operation(self._kept, other._kept))

    def __repr__(self) -> str:
        return f"<warpmsm.Scalars: {len(self)} of {self.group} on {self.device}>"


def raw_scalar(group: str, value: SupportsIndex) -> bytes:
    order = _order(group)
    return (operator.index(value) % int.from_bytes(order, "little")).to_bytes(len(order), "little")


def _is_list_of_integers(data: object) -> bool:
    if isinstance(data, np.ndarray):
        return data.dtype == object and data.ndim == 1
    return isinstance(data, (list, tuple, range))


def _require_canonical(values: Sequence[SupportsIndex], order: bytes) -> None:
    """The library checks encoded scalars, but integers are reduced on their way to it."""
    modulus = int.from_bytes(order, "little")
    require_within_limit(length_of(values), "scalars")
    for first in range(0, len(values), SHORT_COPY):
        for index, value in enumerate(
            integers_in(values[first : first + SHORT_COPY], "scalar at index", first), first
        ):
            if not 0 <= value < modulus:
                raise ValueError(
                    f"the scalar at index {index} is not canonical: it must be at least 0 and "
                    "below the order r"
                )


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
    if type(scalars) is bytes and format in _WIDE_FORMATS:
        return _native.input_of_bytes(scalars), format
    if _is_list_of_integers(scalars):
        if isinstance(scalars, np.ndarray):
            refuse_masked(scalars, "the scalars")
        return _pack(cast("Sequence[SupportsIndex]", scalars), order, format, most)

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
