"""Sum the points of one file by the scalars of another, and print the sum in hex.

    warpmsm msm circuit.zkey:b2 witness.wtns
    warpmsm msm points.bin scalars.bin --group bn254_g1 --point-format montgomery

POINTS is a .zkey, a .ptau, a KZG setup or halo2's parameters, with a section after a colon; or else
a file of encoded points, end to end. With no section, a KZG setup must end in .txt or .json, and
halo2's parameters in .params or .srs. SCALARS is a .wtns, or a file of encoded scalars. Either may
be a pipe. Of a whole witness, a key's section ic takes the public wires and its section c the
others.
"""

from __future__ import annotations

import argparse
import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import numpy as np
import numpy.typing as npt

import warpmsm
from warpmsm import _native
from warpmsm._command.terminal import progress_bar
from warpmsm._sources import read_to_end

_Bytes = npt.NDArray[np.uint8]
_Set = TypeVar("_Set")

_PIECE_BYTES = 2**16

_KEY_READERS: dict[str, Callable[..., warpmsm.PointSet]] = {
    "zkey": warpmsm.io.read_zkey,
    "ptau": warpmsm.io.read_ptau,
    "txt": warpmsm.io.read_kzg_setup,
    "json": warpmsm.io.read_kzg_setup,
    "params": warpmsm.io.read_halo2_params,
    "srs": warpmsm.io.read_halo2_params,
}

# These files have no magic bytes, but no other kind has their sections.
_KINDS_BY_SECTION = {
    **dict.fromkeys(["g", "g_lagrange", "g2", "s_g2"], "params"),
    **dict.fromkeys(["g1_lagrange", "g1_monomial", "g2_monomial"], "txt"),
}


class _File:
    """A file that may be a pipe, which can be read only once and may never end."""

    def __init__(self, path: Path, opened: contextlib.ExitStack, section: str = "") -> None:
        self._path = path
        file = opened.enter_context(path.open("rb"))
        self._pipe = None if path.is_file() else file
        self._piped = bytearray(magic := file.read(4))
        # snarkjs's files say what they are, whatever their names.
        is_snarkjs = magic in (b"zkey", b"ptau", b"wtns")
        named = _KINDS_BY_SECTION.get(section, path.suffix.lower().removeprefix("."))
        self.kind = magic.decode() if is_snarkjs else named

    def read(self, reader: Callable[..., _Set], *section: str) -> _Set:
        if self._pipe is None:
            return reader(self._path, *section)
        if not self._pipe.closed:
            with self._pipe:
                kind = reader.__name__.removeprefix("read_")
                self._piped = read_to_end(self._pipe, kind, bytes(self._piped))
        return reader(self._piped, *section)

    def contents(self, most_bytes: int) -> _Bytes:
        """A pipe is refused once it has gone far past `most_bytes`."""
        if self._pipe is None and self._path.stat().st_size > 0:
            return np.memmap(self._path, np.uint8, "r")
        while self._pipe is not None and (piece := self._pipe.read(_PIECE_BYTES)):
            if len(self._piped) > most_bytes + _PIECE_BYTES:
                raise ValueError(
                    f"length mismatch: {self._path} goes on past {most_bytes} bytes, which is the "
                    "most that the other file calls for"
                )
            self._piped += piece
        return np.frombuffer(self._piped, np.uint8)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("points", metavar="POINTS")
    parser.add_argument("scalars", metavar="SCALARS", type=Path)
    parser.add_argument("--group", help="of a file of encoded points, such as bn254_g1")
    parser.add_argument("--point-format", metavar="FORMAT", help="of such a file (raw)")
    parser.add_argument("--scalar-format", metavar="FORMAT", default="raw", help="likewise (raw)")
    parser.add_argument("--output-format", metavar="FORMAT", default="raw", help="of the sum (raw)")
    parser.add_argument("--device", default="auto", help="auto, cuda, cuda:N, cpu or reference")
    parser.add_argument("--method", default="auto", help="auto, integer, tensor or affine")
    parser.add_argument("--validate", default="subgroup", help="subgroup, on_curve or none")


def run(arguments: argparse.Namespace) -> int:
    with contextlib.ExitStack() as opened:
        return _sum_files(arguments, opened)


def _sum_files(arguments: argparse.Namespace, opened: contextlib.ExitStack) -> int:
    path, section = _split_section(arguments.points)
    file = _File(path, opened, section)
    kind = file.kind
    if kind in ("params", "srs") and arguments.group and not section:
        kind = ""  # These names are common for plain lists of points too.
    points: warpmsm.PointSet | _Bytes
    if kind in _KEY_READERS:
        points = file.read(_KEY_READERS[kind], *filter(None, [section]))
        group, terms = arguments.group or points.group, len(points)
    else:
        group = arguments.group
        if kind == "wtns":
            raise ValueError(f"{path} is a witness, and the points must come first")
        if section:
            raise ValueError(f"the kind of {path} is not known, so it has no section {section!r}")
        if not group:
            raise ValueError(
                f"the kind of {path} is not known: name a section after a colon, or for a plain "
                "list of points give their --group"
            )
        each = _native.point_bytes(group, arguments.point_format or "raw")
        points = file.contents(_most_scalars_in(arguments.scalars) * each)
        terms = len(points) // each
    _native.point_bytes(group, arguments.output_format)  # Refused before the work.

    takes_a_part = kind == "zkey" and section in ("c", "ic")
    if takes_a_part:
        terms = len(file.read(warpmsm.io.read_zkey, "a"))
    scalars = _read_scalars(arguments.scalars, opened, group, arguments.scalar_format, terms)
    if takes_a_part:
        scalars = _own_part(file, section, scalars, arguments.scalar_format)
    total = warpmsm.msm(
        group,
        points,
        scalars,
        point_format=arguments.point_format,
        scalar_format=arguments.scalar_format,
        device=arguments.device,
        validate=arguments.validate,
        method=arguments.method,
        progress=progress_bar("Summing"),
    )
    print(total.to_bytes(arguments.output_format).hex())
    return 0


def _split_section(argument: str) -> tuple[Path, str]:
    """A file whose own name has a colon comes first."""
    name, colon, section = argument.rpartition(":")
    if not colon or "/" in section or Path(argument).exists():
        return Path(argument), ""
    return Path(name), section.lower()


def _most_scalars_in(path: Path) -> int:
    """A pipe cannot be measured first, since its writer may be waiting to send the points."""
    return path.stat().st_size if path.is_file() else _native.MAX_TERMS


def _read_scalars(
    path: Path, opened: contextlib.ExitStack, group: str, format: str, most: int
) -> _Bytes:
    file = _File(path, opened)
    kind = file.kind
    if kind == "wtns":
        if format != "raw":
            raise ValueError(f"{path} is a witness, whose scalars are raw and not {format!r}")
        return file.read(warpmsm.io.read_wtns)
    if kind in ("zkey", "ptau", "txt", "json"):
        raise ValueError(f"{path} is a {kind} file, and SCALARS must be a .wtns or binary scalars")
    if format == "int":
        raise ValueError("a file does not say how wide its integers are: name a type such as int32")
    return file.contents(most * _native.scalar_bytes(group, format))


def _own_part(key: _File, section: str, scalars: _Bytes, format: str) -> _Bytes:
    """Scalars that are not a whole witness are taken to be the section's already."""
    wires, public = (key.read(warpmsm.io.read_zkey, name) for name in ("a", "ic"))
    each = _native.scalar_bytes(wires.group, format)
    if scalars.size != len(wires) * each:
        if scalars.ndim == 1:
            return scalars
        raise ValueError(f"the witness has {len(scalars)} wires, and the key {len(wires)}")
    rows = scalars.reshape(-1, each)
    return (rows[: len(public)] if section == "ic" else rows[len(public) :]).reshape(-1)
