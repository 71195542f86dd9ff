from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Sequence
from typing import SupportsIndex

from warpmsm import _native
from warpmsm._arrays import Array
from warpmsm._buffers import encoded_input, require_names

# Other threads and signal handlers get their turn after this many points are encoded.
_POINTS_AT_ONCE = 1024

_coordinate_degree = functools.cache(_native.coordinate_degree)


class Point(_native.Point):
    """One point of a group. It is immutable and hashable, and it pickles.

    It has `+`, `-`, `==` and the product by an integer, and `sum` takes a list of them.
    """

    __module__ = "warpmsm"
    __slots__ = ()

    @classmethod
    def from_bytes(
        cls, group: str, data: Array, format: str = "raw", *, validate: str = "subgroup"
    ) -> Point:
        """Decodes and checks one point. `validate` is as for `msm`.

        A point that has passed "subgroup" is not tested again. Any other is tested wherever it is
        multiplied, and so is what comes of it.
        """
        if type(data) is bytes:  # Finding an array's layout takes far longer than decoding.
            return cls._decode(group, data, format, validate)
        require_names(group=group, point_format=format, validate=validate)
        encoded = encoded_input(data, "the point", _native.point_bytes(group, format))
        return cls._from_native(_native.decode_point(group, encoded, format, validate))

    @classmethod
    def generator(cls, group: str) -> Point:
        """The group's standard generator."""
        require_names(group=group)
        return cls._from_native(_native.generator(group))

    @classmethod
    def identity(cls, group: str) -> Point:
        require_names(group=group)
        return cls._from_native(_native.identity(group))

    def __bytes__(self) -> bytes:
        return self.to_bytes()

    @property
    def group(self) -> str:
        return self._group()

    @property
    def is_identity(self) -> bool:
        return self._is_identity()

    @property
    def x(self) -> int | tuple[int, int]:
        """The affine coordinate, in G2 as (c0, c1). Zero for the identity."""
        return self._coordinate(0)

    @property
    def y(self) -> int | tuple[int, int]:
        """The affine coordinate, in G2 as (c0, c1). The identity has 0, or 1 if Edwards."""
        return self._coordinate(1)

    def __mul__(self, scalar: SupportsIndex) -> Point:
        """The scalar is taken mod r."""
        try:
            value = operator.index(scalar)
        except TypeError:
            return NotImplemented
        order, size = _order_and_size(self._group())
        return self._from_native(self._times((value % order).to_bytes(size, "little")))

    __rmul__ = __mul__

    def __hash__(self) -> int:
        return hash(self._value())

    def __reduce__(self) -> tuple[Callable[[str, bytes], Point], tuple[str, bytes]]:
        # The copy is tested for the subgroup only when multiplied, which keeps MPI's sums cheap.
        validate = "on_curve" if self._is_known_member() else "none"
        return functools.partial(Point.from_bytes, validate=validate), self._value()

    def __repr__(self) -> str:
        place = "identity" if self.is_identity else f"x={_hex(self.x)}, y={_hex(self.y)}"
        return f"<warpmsm.Point of {self.group}: {place}>"

    def _value(self) -> tuple[str, bytes]:
        return self._group(), self.to_bytes()

    def _coordinate(self, index: int) -> int | tuple[int, int]:
        both = self.to_bytes()
        size = len(both) // 2
        value = int.from_bytes(both[size:] if index else both[:size], "little")
        if _coordinate_degree(self._group()) == 1:
            return value
        c1, c0 = divmod(value, 256 ** (size // 2))
        return c0, c1


def joined_points(group: str, points: Point | Sequence[Point], format: str) -> tuple[bytes, bool]:
    """The points end to end, and whether all are known to lie in the subgroup."""
    listed = (points,) if isinstance(points, Point) else tuple(points)
    parts = [
        _native.join_points(group, listed[first : first + _POINTS_AT_ONCE], format, first)
        for first in range(0, len(listed), _POINTS_AT_ONCE)
    ]
    return b"".join([data for data, _ in parts]), all(are_known for _, are_known in parts)


def listed_points_input(group: str, points: Point | Sequence[Point], format: str) -> _native.Input:
    size = _native.point_bytes(group, format)
    data, are_known = joined_points(group, points, format)
    encoded = encoded_input(data, "the points", size)
    return encoded.of_known_members() if are_known else encoded


@functools.cache
def _order_and_size(group: str) -> tuple[int, int]:
    order = _native.order(group)
    return int.from_bytes(order, "little"), len(order)


def _hex(coordinate: int | tuple[int, int]) -> str:
    return hex(coordinate) if isinstance(coordinate, int) else "({:#x}, {:#x})".format(*coordinate)
