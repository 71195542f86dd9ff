"""What the subcommands share: reading sizes, and writing to the terminal."""

from __future__ import annotations

import argparse
import re
import sys

from warpmsm import _native
from warpmsm._options import Progress

_ERASE_LINE = "\r\033[K"


def term_count(text: str) -> int:
    """For argparse: a number, or a power of two such as 2^20."""
    match = re.fullmatch(r"(\d{1,20})|2\^(\d{1,2})", text)
    count = (int(match[1]) if match[1] else 2 ** int(match[2])) if match else 0
    if not 1 <= count <= _native.MAX_TERMS:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 to 2^40")
    return count


def describe(card: _native.Gpu) -> str:
    return f"{card.device} ({card.model}, {card.memory_bytes / 2**30:.0f} GiB)"


def describe_tuning(constants: dict[str, str]) -> str:
    if constants["measured_terms"] == "0":
        return "not tuned"
    return " ".join(f"{name}={value}" for name, value in constants.items())


def _has_terminal() -> bool:
    """Python has no `sys.stderr` if the process began with it closed."""
    return sys.stderr is not None and sys.stderr.isatty()


def progress_bar(label: str) -> Progress:
    """A value for `progress`. It draws on a terminal only, and erases itself at the end."""

    def draw(done: int, total: int) -> None:
        bar = f"{label} [{'#' * (30 * done // total):30}] {100 * done // total}%"
        if _has_terminal():
            print(_ERASE_LINE + (bar if done < total else ""), end="", file=sys.stderr, flush=True)

    return draw


def complain(message: str) -> None:
    """Writes one line, in place of any bar."""
    print(f"{_ERASE_LINE if _has_terminal() else ''}warpmsm: {message}", file=sys.stderr)
