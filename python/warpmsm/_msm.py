from __future__ import annotations

from warpmsm import _native
from warpmsm._arguments import native_options, point_input
from warpmsm._arrays import Array
from warpmsm._buffers import Scalars, scalar_input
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
        points: Encoded points in any buffer or array, on the host or a GPU, or a point set. They
            must lie in the prime-order subgroup: outside it the result is unspecified.
        scalars: Encoded scalars held likewise, or a list of integers. Taken mod r.
        point_format: "raw", "montgomery", "arkworks_0_5", "barretenberg", "zcash",
            "zcash_compressed", "arkworks_compressed" or "evm". By default a point set's own,
            otherwise "raw".
        scalar_format: "raw", "montgomery", "big_endian", or "int" for a vector of integers.
        device: "auto", "cuda" (the current GPU), "cuda:N", "cpu" or "reference".
        validate: "on_curve", "none" or "subgroup".
        threads: The most that the CPU may use. By default one for each core.
        window: The bits of a scalar that one window takes, 2 to 24. By default chosen for the job.

    Raises:
        ValueError: For bad input, with the index of the first bad point.
        MemoryError: If the host or the GPU runs out.
        DeviceError: If a GPU that was asked for cannot be used, or fails.
    """
    encoded, point_format = point_input(group, points, point_format)
    factors, scalar_format = scalar_input(group, scalars, scalar_format)
    options = native_options(point_format, scalar_format, device, validate, threads, window)
    return Point._from_native(_native.msm(group, encoded, factors, options))
