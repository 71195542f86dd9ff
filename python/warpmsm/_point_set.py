from __future__ import annotations

from collections.abc import Sequence
from typing import overload

import numpy as np
import numpy.typing as npt

from warpmsm import _native
from warpmsm._arrays import Array, layout_of
from warpmsm._buffers import encoded_input, require_names, word_input
from warpmsm._point import Point, joined_points


def rows_of(native: _native.PointSet | _native.ScalarSet) -> npt.NDArray[np.uint8]:
    return np.asarray(memoryview(native))


class PointSet:
    """Encoded points that know their group and format. They are checked when they are used.

    The readers in `warpmsm.io` give these, and the constructor wraps points in the host's memory
    without copying them. A slice, or a list of indices, gives another point set;
    one index gives a `Point`, which is tested for the subgroup when it is multiplied.
    """

    __module__ = "warpmsm"
    __slots__ = ("_format", "_group", "_rows")
    _group: str
    _format: str
    _rows: npt.NDArray[np.uint8]

    def __init__(self, group: str, data: Array | Sequence[Point], format: str = "raw") -> None:
        require_names(group=group, point_format=format)
        size = _native.point_bytes(group, format)
        if isinstance(data, Point | list | tuple | PointSet):
            data, _ = joined_points(group, data if isinstance(data, Point) else list(data), format)
        array = layout_of(data, "the points")
        if array.on_gpu:
            raise ValueError("a point set lies in the host's memory: pass a GPU's array as it is")
        word_input(array, "the points", size)  # It refuses what would be misread.
        if array.bytes_from(0) % size != 0:
            raise ValueError(
                f"the points have a length of {array.bytes_from(0)} bytes, which is not a multiple "
                f"of {size}, the size of one in the {format} format"
            )
        rows = np.asarray(array.owner)
        if rows.ndim != 2 or not array.is_packed_from(1) or rows.size == 0:
            rows = np.ascontiguousarray(rows).reshape(-1)
        self._group, self._format, self._rows = group, format, rows.view(np.uint8).reshape(-1, size)

    @classmethod
    def _from_rows(cls, group: str, format: str, rows: npt.NDArray[np.uint8]) -> PointSet:
        points = cls.__new__(cls)
        points._group, points._format, points._rows = group, format, rows
        return points

    @classmethod
    def _from_native(cls, native: _native.PointSet) -> PointSet:
        return cls._from_rows(native.group(), native.format(), rows_of(native))

    @property
    def group(self) -> str:
        return self._group

    @property
    def format(self) -> str:
        return self._format

    def __len__(self) -> int:
        return len(self._rows)

    def __bytes__(self) -> bytes:
        return self._rows.tobytes()

    def to_bytes(self, format: str = "raw") -> bytes:
        """All the points in that format, end to end. It checks the curve, but not the subgroup."""
        require_names(point_format=format)
        points = encoded_input(self._rows, "the points", self._rows.shape[1])
        return _native.recode_points(self._group, points, self._format, format)

    @overload
    def __getitem__(self, index: int) -> Point: ...
    @overload
    def __getitem__(self, index: slice | list[int]) -> PointSet: ...
    def __getitem__(self, index: int | slice | list[int]) -> Point | PointSet:
        rows = self._rows[index, :]
        if rows.ndim == 1:
            try:
                return Point.from_bytes(self._group, rows, self._format, validate="on_curve")
            except ValueError as error:
                raise ValueError(str(error).replace("index 0", f"index {index}")) from None
        if rows.ndim != 2:
            raise TypeError("a point set takes an index, a slice or a list of indices")
        return self._from_rows(self._group, self._format, rows)

    def __repr__(self) -> str:
        return f"<warpmsm.PointSet of {len(self)} {self._format} points of {self._group}>"
