"""Tells a file's name from its contents, and fetches the contents of a file object."""

from __future__ import annotations

import contextlib
import errno
import io
import os
from typing import IO, TYPE_CHECKING, Any, TypeAlias

import numpy as np

from warpmsm import _native
from warpmsm._buffers import encoded_input

if TYPE_CHECKING:
    from typing_extensions import Buffer

Path: TypeAlias = "str | bytes | os.PathLike[str] | os.PathLike[bytes]"
Source: TypeAlias = "Path | Buffer | IO[Any]"

_LONGEST_PATH = 4096
_PIECE_BYTES = 2**16
_TEXT_KIND = "kzg_setup"


def path_of(path: Path) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise ValueError(f"a path cannot hold a NUL, as {name[:40]!r} does")
    return name


def path_or_contents(source: Source, kind: str) -> bytes | _native.Input:
    """Bytes with no NUL are a path. Every binary file that is read here has a NUL.

    `kind` is the end of the reader's name, such as "zkey".
    """
    if isinstance(source, str | os.PathLike) or (isinstance(source, bytes) and b"\0" not in source):
        path = path_of(source)
        if kind == _TEXT_KIND and len(path) >= _LONGEST_PATH:
            raise OSError(
                errno.ENAMETOOLONG,
                "The path is too long. To read a file's contents, pass io.BytesIO or io.StringIO",
            )
        return path
    try:
        view = memoryview(source)  # type: ignore[arg-type]
    except TypeError:
        view = memoryview(_read(source, kind))
    return _as_input(view if view.c_contiguous else view.tobytes())


def read_to_end(file: IO[Any], kind: str, start: bytes = b"") -> bytearray:
    """Adds the rest of a file to its `start`, but refuses a bad one that may never end."""
    contents, checked = bytearray(start), _PIECE_BYTES // 2
    while piece := file.read(_PIECE_BYTES):
        if len(contents) >= 2 * checked:
            _native.check_file_start(kind, _as_input(contents))
            checked = len(contents)
        contents.extend(piece.encode() if isinstance(piece, str) else piece)
    return contents


def _as_input(contents: bytes | bytearray | memoryview) -> _native.Input:
    return encoded_input(np.frombuffer(contents, np.uint8), "the file", 1)


def _read(file: Any, kind: str) -> bytearray:  # noqa: ANN401
    """A file that can seek is put back where it was, ready for its next section."""
    if not hasattr(file, "read"):
        raise TypeError(f"expected a path, a buffer or a file object, not {type(file).__name__}")
    if isinstance(file, io.TextIOBase) and kind != _TEXT_KIND:
        raise TypeError("the file is open as text: open it with the mode 'rb'")
    # Those that wrap a pipe may claim to seek, and each fails with an error of its own.
    start = None
    with contextlib.suppress(Exception):
        start = file.tell()
    try:
        contents = read_to_end(file, kind)
    finally:
        with contextlib.suppress(Exception):
            if start is not None:
                file.seek(start)
    if not contents:
        raise ValueError("the file object is at its end, so there is nothing to read")
    return contents
