"""The points and streams that `msm`, `mul` and `Bases` take."""

from __future__ import annotations

from typing import TypeAlias

from warpmsm import _native
from warpmsm._arrays import Array
from warpmsm._buffers import encoded_input, require_names
from warpmsm._point import Point, listed_points_input
from warpmsm._point_set import PointSet

PointInput: TypeAlias = "Array | PointSet | Point | list[Point] | tuple[Point, ...]"


def point_input(
    group: str, points: PointInput, format: str | None, most: int = _native.MAX_TERMS
) -> tuple[_native.Input, str]:
    if format is None:
        format = points.format if isinstance(points, PointSet) else "raw"
    require_names(group=group, point_format=format)
    if isinstance(points, PointSet):
        if group != points.group and group in _native.groups():
            raise ValueError(f"the point set belongs to {points.group}, not to {group}")
        if format != points.format:
            raise ValueError(f"the point set has the format {points.format!r}, not {format!r}")
        points = points._rows
    elif isinstance(points, (Point, list, tuple)):
        return listed_points_input(group, points, format), format
    return encoded_input(points, "the points", _native.point_bytes(group, format), most), format


def stream_handle(stream: object) -> int:
    """The cudaStream_t of a stream of PyTorch, CuPy or cuda.core. Zero is none."""
    if hasattr(stream, "__cuda_stream__"):
        stream = stream.__cuda_stream__()[1]
    handle = getattr(stream, "cuda_stream", getattr(stream, "ptr", 0 if stream is None else stream))
    if isinstance(handle, bool) or not isinstance(handle, int):
        raise TypeError(f"stream must be a CUDA stream or its handle, not {type(stream).__name__}")
    if not (0 <= handle <= 2 or 2**16 <= handle < 2**64):  # All but three are addresses.
        raise ValueError(f"{handle} is not a CUDA stream; an offset is passed as offset=")
    return handle
