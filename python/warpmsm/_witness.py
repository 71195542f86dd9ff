"""A witness that knows its field, so that a group of another order can refuse it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
import numpy.typing as npt

from warpmsm import _native

_MAKE_ALIKE = (np.empty_like, np.zeros_like, np.ones_like, np.full_like)


class Witness(np.ndarray[Any, np.dtype[np.uint8]]):
    """Raw scalars, one a row. Indexing keeps the field, and most of NumPy's functions drop it."""

    _order: bytes | None

    def __array_finalize__(self, source: object) -> None:
        self._order = getattr(source, "_order", None)

    def __array_wrap__(  # type: ignore[override]
        self, result: npt.NDArray[Any], context: object = None, return_scalar: bool = False
    ) -> object:
        """What is computed from a witness is a plain array."""
        return result[()] if result.ndim == 0 else np.asarray(result)

    def __array_function__(self, function: Callable[..., Any], *rest: Any) -> Any:  # noqa: ANN401
        """So is an array that only has its shape."""
        result = super().__array_function__(function, *rest)
        return np.asarray(result) if function in _MAKE_ALIKE else result

    def __setitem__(self, index: Any, value: Any) -> None:  # noqa: ANN401
        """A copy that is written to may hold anything."""
        super().__setitem__(index, value)
        self._order = None

    def __reduce__(self) -> tuple[Callable[..., Witness], tuple[npt.NDArray[Any], bytes | None]]:
        return witness_of, (np.asarray(self), self._order)


def witness_of(rows: npt.NDArray[Any], order: bytes | None) -> Witness:
    witness = rows.view(Witness)
    witness._order = order
    return witness


def is_flat_witness(vector: object) -> bool:
    """Its bytes are whole scalars, unlike those of a column."""
    return isinstance(vector, Witness) and vector.flags.c_contiguous


def require_field_of(group: str, scalars: object) -> None:
    order = scalars._order if isinstance(scalars, Witness) else None
    if order is None or order == _native.order(group):
        return
    owners = [f"the scalar field of {g}" for g in _native.groups() if _native.order(g) == order]
    field = owners[0] if owners else f"the field of order 0x{order[::-1].hex()}"
    raise ValueError(f"the witness is in {field}, not in that of {group}")
