from __future__ import annotations

from typing import overload

import numpy as np
import numpy.typing as npt

from warpmsm import _native
from warpmsm._point import Point


def rows_of(native: _native.PointSet | _native.ScalarSet) -> npt.NDArray[np.uint8]:
    return np.asarray(memoryview(native))


class PointSet:
    """Encoded points that know their group and format, as the readers in `warpmsm.io` give them.

    A slice, or a list of indices, gives another point set; one index gives a `Point`.
    """

    __module__ = "warpmsm"
    __slots__ = ("_format", "_group", "_rows")
    _group: str
    _format: str
    _rows: npt.NDArray[np.uint8]

    def __init__(self) -> None:
        raise TypeError("point sets come from the readers in warpmsm.io")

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

    @overload
    def __getitem__(self, index: int) -> Point: ...
    @overload
    def __getitem__(self, index: slice | list[int]) -> PointSet: ...
    def __getitem__(self, index: int | slice | list[int]) -> Point | PointSet:
        rows = self._rows[index, :]
        if rows.ndim == 1:
            try:
                return Point.from_bytes(self._group, rows, self._format)
            except ValueError as error:
                raise ValueError(str(error).replace("index 0", f"index {index}")) from None
        if rows.ndim != 2:
            raise TypeError("a point set takes an index, a slice or a list of indices")
        return self._from_rows(self._group, self._format, rows)

    def __repr__(self) -> str:
        return f"<warpmsm.PointSet of {len(self)} {self._format} points of {self._group}>"
