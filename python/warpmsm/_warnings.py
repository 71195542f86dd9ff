"""Raises warnings at the line that called into the package."""

import inspect
import warnings

from warpmsm import _native

_passed_on: set[str] = set()


def warn_caller(message: str) -> None:
    level, frame = 1, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == "warpmsm":
        level, frame = level + 1, frame.f_back
    warnings.warn(message, RuntimeWarning, stacklevel=level)


def pass_on_warnings() -> None:
    """The C++ library only keeps its warnings. Each is raised once in a process."""
    for message in _native.warnings():
        if message not in _passed_on:
            _passed_on.add(message)
            warn_caller(message)
