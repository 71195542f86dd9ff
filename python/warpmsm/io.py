"""Reads points and scalars from the files in which provers keep them.

Points come in file order, and are checked when they are used. snarkjs's files are mapped, not
copied, so they must not change while anything read from them is in use.
"""

import os

import numpy as np
import numpy.typing as npt

from warpmsm import _native
from warpmsm._buffers import require_names
from warpmsm._point_set import PointSet, rows_of

__all__ = ["read_kzg_setup", "read_ptau", "read_wtns", "read_zkey"]


def read_kzg_setup(path: str | os.PathLike[str], section: str = "g1_lagrange") -> PointSet:
    """Reads "g1_lagrange", "g1_monomial" or "g2_monomial" from an EIP-4844 trusted_setup.txt."""
    require_names(section=section)
    return PointSet._from_native(_native.read_kzg_setup(os.fspath(path), section))


def read_ptau(path: str | os.PathLike[str], section: str = "tau_g1") -> PointSet:
    """Reads a section of snarkjs's powers of tau.

    The sections are "tau_g1", "tau_g2", "alpha_tau_g1", "beta_tau_g1" and "beta_g2". A file that
    is prepared for phase 2 also has "lagrange_g1", "lagrange_g2", "alpha_lagrange_g1" and
    "beta_lagrange_g1", where the basis of m points, a power of two, is `[m - 1 : 2 * m - 1]`.
    """
    require_names(section=section)
    return PointSet._from_native(_native.read_ptau(os.fspath(path), section))


def read_zkey(path: str | os.PathLike[str], section: str = "a") -> PointSet:
    """Reads "a", "b1", "b2", "c", "h" or "ic" from a Groth16 key of snarkjs.

    "alpha_g1", "beta_g1", "beta_g2", "gamma_g2", "delta_g1" and "delta_g2" have one point each.
    """
    require_names(section=section)
    return PointSet._from_native(_native.read_zkey(os.fspath(path), section))


def read_wtns(path: str | os.PathLike[str]) -> npt.NDArray[np.uint8]:
    """Reads a witness of circom or snarkjs, as a read-only array with one raw scalar a row."""
    return rows_of(_native.read_wtns(os.fspath(path)))
