from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import numpy.typing as npt

from warpmsm import _native
from warpmsm._arguments import PointInput, point_input
from warpmsm._buffers import most_elements, require_names, require_within_limit
from warpmsm._options import MemoryOptions, MsmOptions, MulOptions, native_options, shows_options
from warpmsm._point import Point
from warpmsm._scalars import RAW_BY_DEFAULT, ScalarInput, scalar_input
from warpmsm._warnings import pass_on_warnings

if TYPE_CHECKING:
    from typing_extensions import Unpack

_LONGEST_ELEMENT_BYTES = 512  # No point or scalar has more, in any format.


def groups() -> list[str]:
    """The names of the groups in this build."""
    return _native.groups()


def order(group: str) -> int:
    """The group's prime order r, modulo which scalars are taken."""
    require_names(group=group)
    return int.from_bytes(_native.order(group), "little")


def devices() -> list[str]:
    """The GPUs that can run this build, as values for `device`. Empty with no driver."""
    return _native.devices()


@shows_options(MemoryOptions)
def memory_needed(group: str, n: int, **options: Unpack[MemoryOptions]) -> int:
    """The bytes that an MSM of n terms takes on one GPU at full speed, resident bases included.

    It runs in far less: see `memory_limit`. The figure is for `device`, by default the current GPU,
    or else for an H100.
    """
    require_names(group=group)
    if operator.index(n) < 0:
        raise ValueError(f"n must not be negative: {n}")
    require_within_limit(n, "terms")
    return _native.memory_needed(group, n, native_options(MemoryOptions, options))


def release_memory() -> None:
    """Frees the GPU scratch memory that is kept between calls."""
    _native.release_memory()


@shows_options(MsmOptions)
def msm(
    group: str, points: PointInput, scalars: ScalarInput, **options: Unpack[MsmOptions]
) -> Point:
    """Returns the sum of scalars[i] * points[i].

    Args:
        group: One of `groups()`.
        points: Encoded points in any buffer or array, on the host or a GPU, a point set, or a
            list of `Point`.
        scalars: Encoded scalars held likewise, `Scalars`, or a list of integers. Taken mod r.
        point_format: Such as "raw", "montgomery", "zcash_compressed" or "arkworks_compressed";
            docs/formats.md has them all. By default a point set's own, otherwise "raw".
        scalar_format: "raw", "montgomery", "big_endian", "uint128", "int128", or "int" for a vector
            of integers.
        device: "auto", "cuda" (the current GPU), "cuda:N", a list of GPUs to share the work, "cpu"
            or "reference".
        validate: "subgroup" refuses any point outside the prime-order subgroup. With "on_curve",
            which checks only the curve's equation, or "none", you vouch for the points.
        threads: The most that the CPU may use. By default one for each core.
        progress: Called as progress(done, total), in terms, at the start, now and then, and at the
            end. Whatever it raises cancels the call, as Ctrl-C does.
        memory_limit: The most bytes to take on each GPU. A larger job runs in chunks.
        window: The bits of a scalar that one window takes, 2 to 24. By default chosen for the job.
        method: How a GPU adds points into buckets: "integer", "tensor", "affine", or "auto" for
            whichever is fastest on the card. The CPU ignores it.

    Raises:
        ValueError: For bad input, with the index of the first bad point.
        MemoryError: If the host or the GPU runs out, or `memory_limit` is too small.
        DeviceError: If a GPU that was asked for cannot be used, or one fails or computes wrongly.
    """
    terms = _terms(group, points, scalars, MsmOptions, options, [most_elements(scalars)])
    total = _native.msm(group, *terms, options.get("progress"))
    pass_on_warnings()
    return Point._from_native(total)


@shows_options(MulOptions)
def mul(
    group: str,
    points: PointInput,
    scalars: ScalarInput,
    *,
    plus: PointInput | None = None,
    output_format: str = "raw",
    **options: Unpack[MulOptions],
) -> npt.NDArray[np.uint8]:
    """Returns the products scalars[i] * points[i], with one point a row, in `output_format`.

    With `plus`, they are scalars[i] * points[i] + plus[i], and `point_format` holds for both lists.
    A list of length one is repeated against the others. The rest is as for `msm`.
    """
    require_names(output_format=output_format)
    most = _most_products(points, scalars, plus)
    addends, plus_format = None, "raw"
    counts: Sequence[int] = range(most + 1)
    if plus is not None:
        require_names(group=group)
        try:
            addends, plus_format = point_input(group, plus, options.get("point_format"), most)
        except (TypeError, ValueError) as error:
            raise type(error)(f"plus: {error}") from None
        if (count := addends.count(_native.point_bytes(group, plus_format))) > 1:
            counts = [1, count]
    encoded, factors, native = _terms(group, points, scalars, MulOptions, options, counts)
    native.plus_format = plus_format
    products = _native.mul(
        group, encoded, factors, addends, native, output_format, options.get("progress")
    )
    pass_on_warnings()
    return products


def _most_products(*lists: object) -> int:
    """Each list bounds the others, unless it may be one element, which is then repeated."""
    most = _native.MAX_TERMS
    for data in lists:
        if data is None or not 1 < (length := most_elements(data)) < most:
            continue
        has_one_a_place = isinstance(data, (list, tuple, range)) or getattr(data, "ndim", 1) > 1
        if has_one_a_place or length > _LONGEST_ELEMENT_BYTES:
            most = length
    return most


def _terms(
    group: str,
    points: PointInput,
    scalars: ScalarInput,
    kind: type,
    options: MulOptions,
    counts: Sequence[int],
) -> tuple[_native.Input, _native.Input, _native.Options]:
    """The points, the scalars, and the options with the formats that those two turn out to have.

    `counts` are the numbers of terms that the call's other lists allow, with the largest last.
    """
    require_names(group=group)
    native = native_options(kind, options)
    encoded, native.point_format = point_input(
        group, points, options.get("point_format"), counts[-1]
    )
    size = encoded.count(_native.point_bytes(group, native.point_format))
    if kind is not MulOptions:
        counts = [size]
    elif size != 1:
        counts = [1, size]
    format = options.get("scalar_format", RAW_BY_DEFAULT)
    factors, native.scalar_format = scalar_input(group, scalars, format, counts)
    return encoded, factors, native
