"""Reads points and scalars from the files in which provers keep them.

`path` may also be a pipe, a file object, or the file's contents in any buffer; but `bytes` with no
NUL are a path. Points come in file order, and are checked when they are used. A binary file or a
buffer is not copied, so it must not change while anything read from it is in use.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
import numpy.typing as npt

from warpmsm import _native
from warpmsm._buffers import require_names
from warpmsm._point_set import PointSet, rows_of
from warpmsm._sources import Source, path_or_contents
from warpmsm._witness import witness_of

__all__ = ["read_halo2_params", "read_kzg_setup", "read_ptau", "read_wtns", "read_zkey"]


def read_kzg_setup(path: Source, section: str = "g1_lagrange") -> PointSet:
    """Reads "g1_lagrange", "g1_monomial" or "g2_monomial" from an EIP-4844 setup, text or JSON."""
    return _points(_native.read_kzg_setup, _native.parse_kzg_setup, path, section, "kzg_setup")


def read_ptau(path: Source, section: str = "tau_g1") -> PointSet:
    """Reads a section of snarkjs's powers of tau.

    The sections are "tau_g1", "tau_g2", "alpha_tau_g1", "beta_tau_g1" and "beta_g2". A file that
    is prepared for phase 2 also has "lagrange_g1", "lagrange_g2", "alpha_lagrange_g1" and
    "beta_lagrange_g1". There the basis of m points is `[m - 1 : 2 * m - 1]`, where m is a power of
    two up to the length of "tau_g2".
    """
    return _points(_native.read_ptau, _native.parse_ptau, path, section, "ptau")


def read_zkey(path: Source, section: str = "a") -> PointSet:
    """Reads "a", "b1", "b2", "c", "h" or "ic" from a Groth16 key of snarkjs.

    "alpha_g1", "beta_g1", "beta_g2", "gamma_g2", "delta_g1" and "delta_g2" have one point each. A
    PLONK or fflonk key has the one section "tau_g1".
    """
    return _points(_native.read_zkey, _native.parse_zkey, path, section, "zkey")


def read_halo2_params(path: Source, section: str = "g") -> PointSet:
    """Reads "g" or "g_lagrange" from halo2's KZG parameters on BN254.

    "g2" and "s_g2" have one point each.
    """
    return _points(
        _native.read_halo2_params, _native.parse_halo2_params, path, section, "halo2_params"
    )


def read_wtns(path: Source) -> npt.NDArray[np.uint8]:
    """Reads a witness of circom or snarkjs, as a read-only array with one raw scalar a row.

    The array and its slices know their field, and a group of another order refuses them.
    """
    file = path_or_contents(path, "wtns")
    values = _native.read_wtns(file) if isinstance(file, bytes) else _native.parse_wtns(file)
    return witness_of(rows_of(values), values.order())


def _points(
    read: Callable[[bytes, str], _native.PointSet],
    parse: Callable[[_native.Input, str], _native.PointSet],
    source: Source,
    section: str,
    kind: str,
) -> PointSet:
    require_names(section=section)
    file = path_or_contents(source, kind)
    return PointSet._from_native(
        read(file, section) if isinstance(file, bytes) else parse(file, section)
    )
