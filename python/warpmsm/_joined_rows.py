"""Joins the short rows of a batch, which take longer to look at one by one than to sum."""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from warpmsm import _native
from warpmsm._indices import index_input
from warpmsm._scalars import RAW_BY_DEFAULT, scalar_input

# Joining copies the rows. It may copy this many items in all, or as many for each row as take
# about the memory of a row that is passed on its own.
_MOST_ITEMS = 2**19
_MOST_ITEMS_IN_ROW = 16
_BYTES_IN_ITEM = 32
_FEWEST_ROWS = 4
# A broadcast array may have more rows than memory has room to list.
_MOST_ROWS = 2**24


class JoinedRows(NamedTuple):
    terms: _native.Row
    lengths: list[int]
    offsets: list[int]
    scalar_format: str


def join_rows(
    group: str, bases: int, rows: object, offsets: object, indices: object, format: str
) -> JoinedRows | None:
    """None unless the rows are short, alike and sound. The caller then finds what is wrong."""
    try:
        return _join(group, bases, rows, offsets, indices, format)
    except (TypeError, ValueError, IndexError, OverflowError):
        return None


def _join(
    group: str, bases: int, rows: object, offsets: object, indices: object, format: str
) -> JoinedRows:
    scalars = picks = lengths = None
    index_format = ""
    _require(format == "int" or _native.scalar_bytes(group, format) > 0)
    if rows is not None:
        values, sizes = _end_to_end(rows)
        # Whether a vector of bytes is ambiguous depends on its own length.
        is_vector = isinstance(values, np.ndarray) and values.ndim == 1
        _require(not (is_vector and values.dtype == np.uint8 and format is RAW_BY_DEFAULT))
        scalars, format = scalar_input(group, values, format, [_native.MAX_TERMS])
        terms, rest = divmod(scalars.count(1), _native.scalar_bytes(group, format))
        _require(rest == 0)
        lengths = _in_terms(sizes, terms)
    if indices is not None:
        values, sizes = _end_to_end(indices)
        _require(offsets is None and lengths in (None, sizes))
        _require(not isinstance(values, list) or bool not in map(type, values))
        picks, index_format = index_input(values, bases, _native.MAX_TERMS)
        lengths, format = sizes, "raw" if rows is None else format
    if lengths is None:
        raise TypeError
    starts = [] if offsets is None else list(map(operator.index, _listed(offsets, len(lengths))))
    _require(min(starts, default=0) >= 0 and max(starts, default=0) <= bases)
    return JoinedRows(_native.Row(scalars, 0, picks, index_format), lengths, starts, format)


def _end_to_end(given: object) -> tuple[Any, list[int]]:
    """Gives the rows as one, and the length of each. A subclass may mean more than its values."""
    rows: Any = given
    _require(type(rows) in (list, tuple, np.ndarray) and _FEWEST_ROWS <= len(rows) <= _MOST_ROWS)
    most = max(_MOST_ITEMS, _MOST_ITEMS_IN_ROW * len(rows))
    if type(rows) is np.ndarray:
        count, length, *rest = rows.shape
        _require(rows.flags.c_contiguous or rows.nbytes <= most * _BYTES_IN_ITEM)
        return np.ascontiguousarray(rows).reshape(count * length, *rest), [length] * count
    kinds = set(map(type, rows))
    are_bytes = kinds <= {bytes, bytearray}
    _require(are_bytes or kinds <= {list, tuple, range} or kinds == {np.ndarray})
    sizes = list(map(len, rows))
    _require(sum(sizes) <= most * (_BYTES_IN_ITEM if are_bytes else 1))
    if are_bytes:
        return b"".join(rows), sizes
    if kinds == {np.ndarray}:
        _require(rows[0].itemsize * math.prod(rows[0].shape[1:]) <= 2 * _BYTES_IN_ITEM)
        return np.concatenate(rows, dtype=rows[0].dtype, casting="no"), sizes
    return list(itertools.chain.from_iterable(rows)), sizes


def _in_terms(sizes: list[int], terms: int) -> list[int]:
    """The lengths of rows may count bytes."""
    each, rest = divmod(sum(sizes), terms) if terms else (1, sum(sizes))
    _require(each > 0 and rest == 0 and all(size % each == 0 for size in set(sizes)))
    return sizes if each == 1 else [size // each for size in sizes]


def _listed(given: object, count: int) -> Sequence[Any]:
    values: Any = given
    _require(type(values) in (list, tuple, range, np.ndarray) and len(values[: count + 1]) == count)
    return list(values)


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError
