"""Writes several small files together, or leaves them all as they were."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path


def require_writable(outputs: Sequence[Path], inputs: Sequence[Path]) -> None:
    """Call it before the work that would fill them. It changes nothing."""
    files = [path for path in outputs if not _is_stream(path)]
    # Streams only add, so several may lead to one file, but not to one that is read or overwritten.
    redirected = [path for path in outputs if _is_stream(path) and path.is_file()]
    with contextlib.ExitStack() as undo:
        for path in files:
            _open(path, undo)
        for index, path in enumerate((*files, *redirected)):
            for other in (*inputs, *files[:index]):
                if other.exists() and path.samefile(other):
                    raise ValueError(f"writing {path} would overwrite {other}")


def write_together(outputs: Sequence[Path], texts: Sequence[str]) -> None:
    """Each is overwritten where it lies, which keeps its links, its owner and any mount of it.

    None is cut until all are written, so putting one back takes no new room on its disk.
    """
    contents = [(path, text.encode()) for path, text in zip(outputs, texts, strict=True)]
    files = [(path, data) for path, data in contents if not _is_stream(path)]
    with contextlib.ExitStack() as undo:
        for path, data in files:
            with _blaming(path):
                _open(path, undo)
                with path.open("rb") as file:
                    undo.callback(_put_back, path, file.read(len(data)), path.stat().st_size)
                _overwrite(path, data)
        for path, data in contents:
            if _is_stream(path):
                with _blaming(path), path.open("ab") as stream:
                    stream.write(data)
        undo.pop_all()
    for path, data in files:
        os.truncate(path, len(data))


def _open(path: Path, undo: contextlib.ExitStack) -> None:
    """Refuses a file that cannot be written. One that is missing is made, until `undo` runs."""
    existed = path.exists()
    path.open("a+b").close()
    if not existed:
        undo.callback(path.resolve().unlink)


def _overwrite(path: Path, start: bytes) -> None:
    with path.open("r+b") as file:
        file.write(start)
        file.flush()
        os.fsync(file.fileno())


def _put_back(path: Path, start: bytes, size: int) -> None:
    os.truncate(path, size)
    _overwrite(path, start)


def _is_stream(path: Path) -> bool:
    """Such as a pipe, or /dev/stdout wherever that leads. It can only be added to."""
    folder = Path(os.path.realpath(path.parent))
    is_special = not path.is_file() or folder == Path("/dev") or folder.is_relative_to("/proc")
    return path.exists() and not path.is_dir() and is_special


@contextlib.contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """A failed write does not name its file."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
