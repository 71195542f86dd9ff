"""Reads bases from the files in which provers keep them."""

import os

from warpmsm import _native
from warpmsm._point_set import PointSet

__all__ = ["read_kzg_setup"]


def read_kzg_setup(path: str | os.PathLike[str], section: str = "g1_lagrange") -> PointSet:
    """Reads "g1_lagrange" or "g1_monomial" from an EIP-4844 trusted setup in its text form.

    The points come in file order, still compressed; they are checked when they are used.
    """
    return PointSet._from_native(_native.read_kzg_setup(path, section))
