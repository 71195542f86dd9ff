"""Replaces several small files together, or none of them."""

from __future__ import annotations

import contextlib
import errno
import os
import secrets
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path


class Outputs(contextlib.AbstractContextManager["Outputs"]):
    """A file that cannot be written is refused at once, before the work that would fill it."""

    def __init__(self, paths: Sequence[Path], inputs: Sequence[Path]) -> None:
        self._paths = paths
        self._drafts: dict[Path, Path] = {}
        files = [path for path in paths if not _is_stream(path)]
        for index, path in enumerate(files):
            for other in (*inputs, *files[:index]):
                if _target(path) == _target(other) or (path.exists() and _is_same(path, other)):
                    raise ValueError(f"writing {path} would overwrite {other}")
        with contextlib.ExitStack() as drafts:
            for path in files:
                draft = _target(path).with_name(f".warpmsm-{secrets.token_hex(8)}.part")
                with _blaming(path):
                    if path.exists():
                        path.open("r+b").close()
                    draft.touch(exist_ok=False)
                drafts.callback(draft.unlink, missing_ok=True)
                self._drafts[path] = draft
            self._cleanup = drafts.pop_all()

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def write(self, texts: Sequence[str]) -> None:
        for path, text in zip(self._paths, texts, strict=True):
            with _blaming(path), self._drafts.get(path, path).open("a") as file:
                file.write(text)
                if path in self._drafts:
                    file.flush()
                    os.fsync(file.fileno())
        with contextlib.ExitStack() as undo:
            for path, draft in self._drafts.items():
                with _blaming(path):
                    self._replace(_target(path), draft, undo)
            undo.pop_all()

    def _replace(self, target: Path, draft: Path, undo: contextlib.ExitStack) -> None:
        if not target.exists():
            draft.replace(target)
            undo.callback(target.unlink)
            return
        backup = draft.with_suffix(".old")
        self._cleanup.callback(backup.unlink, missing_ok=True)
        shutil.copy2(target, backup)
        shutil.copymode(target, draft)
        draft.replace(target)
        undo.callback(backup.replace, target)


def _target(path: Path) -> Path:
    """A rename would replace a link itself."""
    return Path(os.path.realpath(path))


def _is_same(path: Path, other: Path) -> bool:
    return other.exists() and path.samefile(other)


def _is_stream(path: Path) -> bool:
    """Such as a pipe, or /dev/stdout wherever that leads. It can only be written to."""
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    folder = _target(path.parent)
    is_special = not path.is_file() or folder == Path("/dev") or folder.is_relative_to("/proc")
    return path.exists() and is_special


@contextlib.contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """The user has never heard of the drafts."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
