from __future__ import annotations

from warpmsm import _native
from warpmsm._point import Point


class Future:
    """An MSM that is under way, and holds on to its scalars.

    Dropping it waits for it, or cancels one on the CPU that has not begun.
    """

    __module__ = "warpmsm"
    __slots__ = ("_outcome",)
    _outcome: _native.Future | Point | Exception

    def __init__(self) -> None:
        raise TypeError("futures come from Bases.submit")

    @classmethod
    def _of(cls, outcome: _native.Future | Exception) -> Future:
        future = cls.__new__(cls)
        future._outcome = outcome
        return future

    def done(self) -> bool:
        """Whether the work has ended, well or badly, so that `result` would not wait for it."""
        outcome = self._outcome
        return not isinstance(outcome, _native.Future) or outcome.done()

    def result(self) -> Point:
        """Waits for the sum, or raises what `Bases.msm` would have. Later calls do the same."""
        outcome = self._outcome
        if isinstance(outcome, Exception):
            raise outcome
        if not isinstance(outcome, Point):
            self._outcome = outcome = Point._from_native(outcome.result())
        return outcome
