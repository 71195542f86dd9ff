"""Number-theoretic transforms, over scalars and over points."""

from __future__ import annotations

import operator
from typing import SupportsIndex

from warpmsm import _native
from warpmsm._arguments import PointInput, point_input
from warpmsm._buffers import require_names
from warpmsm._options import Device, MsmOptions, Progress, native_options
from warpmsm._point_set import PointSet
from warpmsm._scalars import RAW_BY_DEFAULT, ScalarInput, Scalars, raw_scalar, scalar_input
from warpmsm._warnings import pass_on_warnings


class Domain:
    """The powers of a root of unity, with the twiddles for transforms over them.

    Args:
        group: One of `groups()`. Its scalars are the field.
        size: A power of two that divides r - 1.
        generator: The root is generator ** ((r - 1) // size). It must be no square. By default it
            is that of arkworks and gnark-crypto.
        root: The root itself, in place of a generator. Its order must be the size.
        device: As for `msm`, but at most one GPU.
        threads: The most that the CPU may use. By default one for each core.
    """

    __module__ = "warpmsm"
    __slots__ = ("_native",)

    def __init__(
        self,
        group: str,
        size: SupportsIndex,
        *,
        generator: SupportsIndex | None = None,
        root: SupportsIndex | None = None,
        device: Device = "auto",
        threads: int | None = None,
    ) -> None:
        require_names(group=group)
        if isinstance(size, bool):
            raise TypeError("size must be an integer, not a bool")
        if not 0 <= operator.index(size) < 2**64:
            raise ValueError(f"the size of a domain must be a power of two below 2^64, not {size}")
        options = native_options(MsmOptions, {"device": device, "threads": threads})
        raw_generator, raw_root = (
            b"" if k is None else raw_scalar(group, k) for k in (generator, root)
        )
        self._native = _native.Domain(group, operator.index(size), raw_generator, raw_root, options)
        pass_on_warnings()

    @property
    def group(self) -> str:
        return self._native.group()

    @property
    def device(self) -> str:
        """Where its transforms run: "cuda:N", "cpu" or "reference"."""
        return self._native.device()

    @property
    def size(self) -> int:
        return self._native.size()

    @property
    def root(self) -> int:
        return int.from_bytes(self._native.root(), "little")

    def elements(self) -> Scalars:
        """The root's powers, from 1 on."""
        return Scalars._from_native(self._native.elements())

    def ntt(
        self,
        values: ScalarInput,
        *,
        coset: SupportsIndex = 1,
        input_order: str = "natural",
        output_order: str = "natural",
        scalar_format: str = RAW_BY_DEFAULT,
    ) -> Scalars:
        """Evaluates polynomials at coset * root ** i, from their coefficients.

        `values` are whole rows end to end, held as the scalars of `msm` are. One shorter row, in
        natural order, is padded with zeros. Each order is "natural" or "bit_reversed", and a
        transform is fastest where the two differ. The results stay on the domain's device.
        """
        return self._transform(
            False, values, scalar_format, self._options(coset, input_order, output_order)
        )

    def intt(
        self,
        values: ScalarInput,
        *,
        coset: SupportsIndex = 1,
        input_order: str = "natural",
        output_order: str = "natural",
        scalar_format: str = RAW_BY_DEFAULT,
    ) -> Scalars:
        """The inverse of `ntt`, which gives coefficients. It takes only whole rows."""
        return self._transform(
            True, values, scalar_format, self._options(coset, input_order, output_order)
        )

    def ntt_points(
        self,
        points: PointInput,
        *,
        coset: SupportsIndex = 1,
        input_order: str = "natural",
        output_order: str = "natural",
        point_format: str | None = None,
        validate: str = "subgroup",
        progress: Progress | None = None,
    ) -> PointSet:
        """`ntt` over points of the domain's group. The last three options are as for `msm`."""
        options = self._options(coset, input_order, output_order)
        return self._transform_points(
            False,
            points,
            options,
            {"point_format": point_format, "validate": validate, "progress": progress},
        )

    def intt_points(
        self,
        points: PointInput,
        *,
        coset: SupportsIndex = 1,
        input_order: str = "natural",
        output_order: str = "natural",
        point_format: str | None = None,
        validate: str = "subgroup",
        progress: Progress | None = None,
    ) -> PointSet:
        """The inverse of `ntt_points`. It turns powers of tau into a Lagrange basis."""
        options = self._options(coset, input_order, output_order)
        return self._transform_points(
            True,
            points,
            options,
            {"point_format": point_format, "validate": validate, "progress": progress},
        )

    def __repr__(self) -> str:
        return f"<warpmsm.Domain of {self.size} for {self.group} on {self.device}>"

    def _options(
        self, coset: SupportsIndex, input_order: str, output_order: str
    ) -> _native.NttOptions:
        require_names(input_order=input_order, output_order=output_order)
        return _native.NttOptions(raw_scalar(self.group, coset), input_order, output_order)

    def _transform(
        self, is_inverse: bool, values: ScalarInput, format: str, options: _native.NttOptions
    ) -> Scalars:
        # A flat array of bytes is ambiguous only if it could be read both ways.
        counts = range(0, _native.MAX_TERMS + 1, self.size if is_inverse else 1)
        encoded, options.scalar_format = scalar_input(self.group, values, format, counts)
        return Scalars._from_native(self._native.transform(is_inverse, encoded, options))

    def _transform_points(
        self, is_inverse: bool, points: PointInput, options: _native.NttOptions, given: MsmOptions
    ) -> PointSet:
        options.validate = native_options(MsmOptions, given).validate
        encoded, format = point_input(self.group, points, given["point_format"], _native.MAX_TERMS)
        results = self._native.transform_points(
            is_inverse, encoded, format, options, given["progress"]
        )
        pass_on_warnings()
        return PointSet._from_native(results)
