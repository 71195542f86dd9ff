from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Sequence
from typing import SupportsIndex

from warpmsm import _native
from warpmsm._arrays import Array
from warpmsm._buffers import encoded_input, require_names


class Point:
    """One point of a group, in affine form. It is immutable and hashable, and it pickles."""

    __module__ = "warpmsm"
    __slots__ = ("_point",)
    _point: _native.Point

    def __init__(self) -> None:
        raise TypeError("points come from warpmsm.msm, Point.generator or Point.from_bytes")

    @classmethod
    def _from_native(cls, native: _native.Point) -> Point:
        point = cls.__new__(cls)
        point._point = native
        return point

    @classmethod
    def from_bytes(
        cls, group: str, data: Array, format: str = "raw", *, validate: str = "subgroup"
    ) -> Point:
        """Decodes and checks one point. `validate` is as for `msm`.

        A point that has passed "subgroup" is not tested again. Any other is tested wherever it is
        multiplied, and so is what comes of it.
        """
        require_names(group=group, point_format=format, validate=validate)
        encoded = encoded_input(data, "the point", _native.point_bytes(group, format))
        return cls._from_native(_native.Point.from_bytes(group, encoded, format, validate))

    @classmethod
    def generator(cls, group: str) -> Point:
        """The group's standard generator."""
        require_names(group=group)
        return cls._from_native(_native.Point.generator(group))

    @classmethod
    def identity(cls, group: str) -> Point:
        require_names(group=group)
        return cls._from_native(_native.Point.identity(group))

    def __bytes__(self) -> bytes:
        return self.to_bytes()

    def to_bytes(self, format: str = "raw") -> bytes:
        require_names(point_format=format)
        return self._point.to_bytes(format)

    @property
    def group(self) -> str:
        return self._point.group()

    @property
    def is_identity(self) -> bool:
        return self._point.is_identity()

    @property
    def x(self) -> int | tuple[int, int]:
        """The affine coordinate, in G2 as (c0, c1). Zero for the identity."""
        return self._coordinate(self._point.x())

    @property
    def y(self) -> int | tuple[int, int]:
        """The affine coordinate, in G2 as (c0, c1). The identity has 0, or 1 if Edwards."""
        return self._coordinate(self._point.y())

    def __add__(self, other: Point) -> Point:
        if not isinstance(other, Point):
            return NotImplemented
        return self._from_native(self._point.add(other._point))

    def __radd__(self, other: int) -> Point:
        """`sum` starts from 0."""
        return self if isinstance(other, int) and other == 0 else NotImplemented

    def __neg__(self) -> Point:
        return self._from_native(self._point.negative())

    def __sub__(self, other: Point) -> Point:
        if not isinstance(other, Point):
            return NotImplemented
        return self + -other

    def __mul__(self, scalar: SupportsIndex) -> Point:
        """The scalar is taken mod r."""
        try:
            value = operator.index(scalar)
        except TypeError:
            return NotImplemented
        order = _native.order(self.group)
        raw = (value % int.from_bytes(order, "little")).to_bytes(len(order), "little")
        return self._from_native(self._point.times(raw))

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Point):
            return NotImplemented
        return self._value() == other._value()

    def __hash__(self) -> int:
        return hash(self._value())

    def __reduce__(self) -> tuple[Callable[[str, bytes], Point], tuple[str, bytes]]:
        # The copy is tested for the subgroup only when multiplied, which keeps MPI's sums cheap.
        validate = "on_curve" if self._point.is_known_member() else "none"
        return functools.partial(Point.from_bytes, validate=validate), self._value()

    def __repr__(self) -> str:
        place = "identity" if self.is_identity else f"x={_hex(self.x)}, y={_hex(self.y)}"
        return f"<warpmsm.Point of {self.group}: {place}>"

    def _value(self) -> tuple[str, bytes]:
        return self.group, self.to_bytes()

    def _coordinate(self, raw: bytes) -> int | tuple[int, int]:
        value = int.from_bytes(raw, "little")
        if _native.coordinate_degree(self.group) == 1:
            return value
        c1, c0 = divmod(value, 256 ** (len(raw) // 2))
        return c0, c1


def joined_points(group: str, points: Point | Sequence[Point], format: str) -> bytes:
    listed = [points] if isinstance(points, Point) else points
    for index, point in enumerate(listed):
        if not isinstance(point, Point):
            raise TypeError(f"the point at index {index} is a {type(point).__name__}, not a Point")
        if point.group != group and group in _native.groups():
            raise ValueError(f"the point at index {index} belongs to {point.group}, not to {group}")
    return b"".join([point.to_bytes(format) for point in listed])


def listed_points_input(group: str, points: Point | Sequence[Point], format: str) -> _native.Input:
    listed = [points] if isinstance(points, Point) else tuple(points)
    size = _native.point_bytes(group, format)
    encoded = encoded_input(joined_points(group, listed, format), "the points", size)
    are_known = all(point._point.is_known_member() for point in listed)
    return encoded.of_known_members() if are_known else encoded


def _hex(coordinate: int | tuple[int, int]) -> str:
    return hex(coordinate) if isinstance(coordinate, int) else "({:#x}, {:#x})".format(*coordinate)
