from __future__ import annotations

import operator

from warpmsm import _native
from warpmsm._buffers import Array, Scalars, as_bytes, require_names, scalar_bytes
from warpmsm._point import Point
from warpmsm._point_set import PointSet


def groups() -> list[str]:
    """The names of the groups in this build."""
    return _native.groups()


def devices() -> list[str]:
    """The GPUs that can run this build, as values for `device`. Empty with no driver."""
    return _native.devices()


def release_memory() -> None:
    """Frees the GPU scratch memory that is kept between calls."""
    _native.release_memory()


def msm(
    group: str,
    points: Array | PointSet,
    scalars: Scalars,
    *,
    point_format: str | None = None,
    scalar_format: str = "raw",
    device: str = "auto",
    validate: str = "on_curve",
    threads: int | None = None,
    window: int | None = None,
) -> Point:
    """Returns the sum of scalars[i] * points[i].

    Args:
        group: One of `groups()`.
        points: Encoded points in any buffer or array, or a point set. They must lie in the
            prime-order subgroup: outside it the result is unspecified.
        scalars: Encoded scalars in any buffer or array, or a list of integers. Taken mod r.
        point_format: "raw", "montgomery" or "zcash_compressed". By default a point set's own,
            otherwise "raw".
        scalar_format: "raw", "montgomery" or "big_endian".
        device: "auto", "cuda" (the current GPU), "cuda:N", "cpu" or "reference".
        validate: "on_curve" or "none".
        threads: The most that the CPU may use. By default one for each core.
        window: The bits of a scalar that one window takes, 2 to 24. By default chosen for the job.

    Raises:
        ValueError: For bad input, with the index of the first bad point.
        MemoryError: If the host or the GPU runs out.
        DeviceError: If a GPU that was asked for cannot be used, or fails.
    """
    encoded, point_format = _point_bytes(group, points, point_format)
    options = _options(point_format, scalar_format, device, validate, threads, window)
    result = _native.msm(group, encoded, scalar_bytes(group, scalars, scalar_format), options)
    return Point._from_native(result)


class Bases:
    """Points that are decoded and checked once, and stay on their device for many MSMs.

    The arguments are those of `msm`.
    """

    __module__ = "warpmsm"

    def __init__(
        self,
        group: str,
        points: Array | PointSet,
        *,
        point_format: str | None = None,
        device: str = "auto",
        validate: str = "on_curve",
        threads: int | None = None,
        window: int | None = None,
    ) -> None:
        encoded, point_format = _point_bytes(group, points, point_format)
        options = _options(point_format, "raw", device, validate, threads, window)
        self._bases = _native.Bases(group, encoded, options)

    def msm(self, scalars: Scalars, *, offset: int = 0, scalar_format: str = "raw") -> Point:
        """Returns the sum of scalars[i] * bases[offset + i]."""
        if not 0 <= operator.index(offset) <= len(self):
            raise ValueError(f"offset {offset} is outside the {len(self)} bases")
        encoded = scalar_bytes(self.group, scalars, scalar_format)
        return Point._from_native(self._bases.msm(encoded, offset, scalar_format))

    @property
    def group(self) -> str:
        return self._bases.group()

    @property
    def device(self) -> str:
        """Where the points are: "cuda:N", "cpu" or "reference"."""
        return self._bases.device()

    def __len__(self) -> int:
        return self._bases.size()

    def __repr__(self) -> str:
        return f"<warpmsm.Bases of {len(self)} points of {self.group} on {self.device}>"


def _point_bytes(
    group: str, points: Array | PointSet, format: str | None
) -> tuple[memoryview, str]:
    require_names(group=group)
    if format is None:
        format = points.format if isinstance(points, PointSet) else "raw"
    require_names(point_format=format)
    if isinstance(points, PointSet):
        if group != points.group and group in groups():
            raise ValueError(f"the point set belongs to {points.group}, not to {group}")
        if format != points.format:
            raise ValueError(f"the point set has the format {points.format!r}, not {format!r}")
        points = points._rows
    return as_bytes(points, "the points", _native.point_bytes(group, format)), format


def _options(
    point_format: str,
    scalar_format: str,
    device: str,
    validate: str,
    threads: int | None,
    window: int | None,
) -> _native.Options:
    require_names(scalar_format=scalar_format, device=device, validate=validate)
    counts = _count("threads", threads), _count("window", window)
    return _native.Options(point_format, scalar_format, device, validate, *counts)


def _count(option: str, value: int | None) -> int:
    """The C++ options use zero where these use None."""
    if value is None:
        return 0
    if not 0 < operator.index(value) < 2**31:
        raise ValueError(f"{option} is out of range: {value}")
    return value
