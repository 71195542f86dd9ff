"""MSMs over several machines. Each rank passes its own slice, and every rank gets the sum.

`comm` is a communicator of mpi4py. Every call is collective: all its ranks must make it. An error
on one rank is raised on all, and leaves the communicator usable.
"""

from __future__ import annotations

import functools
import operator
import os
from collections.abc import Callable, Iterable
from typing import Any, Protocol, TypeVar

from warpmsm import _bases, _msm, _native
from warpmsm._arguments import PointInput
from warpmsm._native import DeviceError
from warpmsm._point import Point
from warpmsm._scalars import ScalarInput

__all__ = ["Bases", "msm", "own_device"]

_Value = TypeVar("_Value")
_ERRORS = (ValueError, TypeError, MemoryError, DeviceError, KeyboardInterrupt)


class _Communicator(Protocol):
    def Get_rank(self) -> int: ...  # noqa: N802
    def allgather(self, value: Any, /) -> list[Any]: ...  # noqa: ANN401


def own_device(comm: _Communicator) -> str:
    """A value for `device` that gives each of a machine's ranks a GPU of its own.

    Ranks share GPUs only if there are too few. It is "cpu" where there is none.
    """
    machine = os.uname().nodename
    place = comm.allgather(machine)[: comm.Get_rank()].count(machine)
    gpus = _native.describe_machine().gpus
    return gpus[place % len(gpus)].device if gpus else "cpu"


def msm(
    comm: _Communicator,
    group: str,
    points: PointInput,
    scalars: ScalarInput,
    **options: Any,  # noqa: ANN401
) -> Point:
    """The sum of every rank's `warpmsm.msm`."""
    return _sums(comm, lambda: [_msm.msm(group, points, scalars, **options)])[0]


class Bases:
    """Bases of which each rank holds a slice, as its `local`. Scalars and offsets are for that."""

    local: _bases.Bases

    def __init__(
        self,
        comm: _Communicator,
        group: str,
        points: PointInput,
        **options: Any,  # noqa: ANN401
    ) -> None:
        self._make(comm, lambda: _bases.Bases(group, points, **options))

    @classmethod
    def load(
        cls,
        comm: _Communicator,
        path: str | os.PathLike[str],
        **options: Any,  # noqa: ANN401
    ) -> Bases:
        """Each rank reads what its `local.save` wrote."""
        bases = cls.__new__(cls)
        bases._make(comm, lambda: _bases.Bases.load(path, **options))
        return bases

    def msm(self, scalars: ScalarInput | None, **options: Any) -> Point:  # noqa: ANN401
        """The sum of every rank's `local.msm`."""
        return _sums(self._comm, lambda: [self.local.msm(scalars, **options)])[0]

    def msm_batch(
        self,
        rows: Iterable[ScalarInput] | None,
        **options: Any,  # noqa: ANN401
    ) -> list[Point]:
        """Every rank passes the same number of rows."""
        return _sums(self._comm, lambda: self.local.msm_batch(rows, **options))

    def _make(self, comm: _Communicator, make: Callable[[], _bases.Bases]) -> None:
        def make_local() -> tuple[str, None]:
            self.local = make()
            return f"bases of {self.local.group}", None

        self._comm = comm
        _gather(comm, make_local)


def _sums(comm: _Communicator, compute: Callable[[], list[Point]]) -> list[Point]:
    def describe() -> tuple[str, list[Point]]:
        sums = compute()
        return f"{len(sums)} sums" + (f" in {sums[0].group}" if sums else ""), sums

    rows = zip(*_gather(comm, describe), strict=True)
    return [functools.reduce(operator.add, partial_sums) for partial_sums in rows]


def _gather(comm: _Communicator, work: Callable[[], tuple[str, _Value]]) -> list[_Value]:
    """Every rank's value. `work` also describes it, in words on which all must agree."""
    try:
        report: tuple[type[BaseException] | None, str, _Value | None] = (None, *work())
    except BaseException as error:
        kind: type[BaseException]
        kind = next((kind for kind in _ERRORS if isinstance(error, kind)), RuntimeError)
        if isinstance(error, OSError):
            kind = type(OSError(error.errno, ""))  # Such as FileNotFoundError.
        comm.allgather((kind, str(error) or type(error).__name__, None))
        raise
    reports = comm.allgather(report)
    for rank, (failure, text, _) in enumerate(reports):
        if failure is not None:
            raise failure(f"rank {rank}: {text}")
    for rank, (_, text, _) in enumerate(reports):
        if text != reports[0][1]:
            raise ValueError(f"rank 0 has {reports[0][1]}, but rank {rank} has {text}")
    return [value for _, _, value in reports]
