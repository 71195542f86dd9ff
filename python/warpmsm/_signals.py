"""Tells a signal handler from the progress callback that it has interrupted."""

from __future__ import annotations

import inspect
import signal
from types import FrameType


def is_in_handler(caller: FrameType | None) -> bool:
    """Whether a signal handler is among the functions that run above the frame `caller`."""
    frame = inspect.currentframe()
    while frame is not None and frame is not caller:
        if _is_handler(frame):
            return True
        frame = frame.f_back
    return False


def _is_handler(frame: FrameType) -> bool:
    """Python keeps no record of it, but it passes a handler the frame that was interrupted.

    A handler that has deleted that argument is still known by its code.
    """
    names, varargs, _, values = inspect.getargvalues(frame)
    rest = values.get(varargs or "")
    arguments = [*map(values.get, names), *(rest if isinstance(rest, tuple) else ())]
    if frame.f_back is not None and any(argument is frame.f_back for argument in arguments):
        return True
    handlers = map(signal.getsignal, signal.valid_signals())
    return any(getattr(handler, "__code__", None) is frame.f_code for handler in handlers)
