"""Times calls that are easily slow beside the calls that they should keep up with, on one thread.

python bench/corners.py [tiny_rows | short_rows | jubjub | equal_points]...

Each call is timed in turn with its rival, and its best time counts. The goals are for a processor
with IFMA. The points are known multiples of the generator, so integers check each sum.
"""

import argparse
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import warpmsm

GROUP = "bls12_381_g1"
ON_ONE_THREAD: dict[str, Any] = {"device": "cpu", "threads": 1}
RANDOM = np.random.default_rng(1)

Scalars = NDArray[np.uint8]
Logs = NDArray[np.int64]


class Call(NamedTuple):
    run: Callable[[], Any]
    expected: bytes


class Race(NamedTuple):
    """Each of `calls` may take `goal` times the fastest of `rivals`."""

    calls: Mapping[str, Call]
    rivals: Mapping[str, Call]
    goal: float


def random_scalars(*shape: int) -> Scalars:
    return RANDOM.integers(256, size=(*shape, 32), dtype=np.uint8)


def random_logs(*shape: int) -> Logs:
    return RANDOM.integers(1, 2**62, size=shape)


def multiples(logs: Logs, group: str = GROUP) -> NDArray[np.uint8]:
    generator = warpmsm.Point.generator(group)
    return warpmsm.mul(group, generator, logs.ravel(), scalar_format="int", device="cpu")


def sums(logs: Logs, scalars: Scalars, group: str = GROUP) -> bytes:
    """One for each row of both."""
    generator = warpmsm.Point.generator(group)
    rows = zip(np.broadcast_to(logs, scalars.shape[:2]), scalars, strict=True)
    totals = (
        sum(int(log) * int.from_bytes(k.tobytes(), "little") for log, k in zip(*row, strict=True))
        for row in rows
    )
    return b"".join(bytes(total * generator) for total in totals)


def batch(logs: Logs, rows: Scalars, **options: int | str) -> Call:
    """With one row of logs, all the rows share those bases."""
    settings: dict[str, Any] = ON_ONE_THREAD | options
    bases = warpmsm.Bases(GROUP, multiples(logs), **settings)
    offsets = range(0, logs.size, logs.shape[1]) if len(logs) > 1 else None
    return Call(lambda: bases.msm_batch(rows, offsets=offsets), sums(logs, rows))


def single(logs: Logs, scalars: Scalars, group: str = GROUP) -> Call:
    bases = warpmsm.Bases(group, multiples(logs, group), **ON_ONE_THREAD)
    return Call(lambda: [bases.msm(scalars)], sums(logs[None], scalars[None], group))


def two_products(logs: Logs, rows: Scalars) -> Call:
    points = [multiples(logs[:, term]) for term in (0, 1)]
    scalars = [np.ascontiguousarray(rows[:, term]) for term in (0, 1)]
    options: dict[str, Any] = ON_ONE_THREAD | {"validate": "none"}

    def run() -> NDArray[np.uint8]:
        first = warpmsm.mul(GROUP, points[0], scalars[0], **options)
        return warpmsm.mul(GROUP, points[1], scalars[1], plus=first, **options)

    return Call(run, sums(logs, rows))


def tiny_rows() -> Iterator[Race]:
    rows = random_scalars(4096, 2)
    for name, logs in ("shared", random_logs(1, 2)), ("their own", random_logs(4096, 2)):
        calls = {f"4096 rows of 2 on {name} bases": batch(logs, rows)}
        yield Race(calls, {"mul with plus": two_products(logs, rows)}, 1.3)


def short_rows() -> Iterator[Race]:
    for count, length, is_shared in (128, 64, True), (128, 64, False), (32, 256, False):
        logs, rows = random_logs(1 if is_shared else count, length), random_scalars(count, length)
        name = f"{count} rows of {length} on {'shared' if is_shared else 'their own'} bases"
        rivals = {
            f"window={window}, precompute={table}": batch(
                logs, rows, precompute=table, window=window
            )
            for window in range(length.bit_length(), length.bit_length() + 4)
            for table in (1000, "bucket_set")
        }
        yield Race({name: batch(logs, rows, precompute="auto", row_length=length)}, rivals, 1.1)


def jubjub() -> Iterator[Race]:
    logs, scalars = random_logs(2**16), random_scalars(2**16)
    calls = {"2^16 terms of jubjub": single(logs, scalars, "jubjub")}
    yield Race(calls, {"pallas": single(logs, scalars, "pallas")}, 1.5)


def equal_points(count: int = 2**16) -> Iterator[Race]:
    logs, scalars, places = random_logs(count), random_scalars(count), np.arange(count)
    patterns = {
        "equal points": logs[places * 0],
        "opposite points in turn": logs[0] * (1 - 2 * (places % 2)),
        "opposite points at random": logs[0] * RANDOM.choice([-1, 1], count),
        "four points at random": logs[RANDOM.integers(4, size=count)],
        "each point twice": logs[places // 2],
    }
    kinds = {"distinct": scalars, "equal": scalars[places * 0], "paired": scalars[places // 2]}
    calls = {
        f"{name}, {kind} scalars": single(pattern, values)
        for name, pattern in patterns.items()
        for kind, values in kinds.items()
    }
    yield Race(calls, {"distinct points": single(logs, scalars)}, 1.5)


def best_times(calls: Mapping[str, Call], rounds: int = 7) -> dict[str, float]:
    best = dict.fromkeys(calls, float("inf"))
    for _ in range(rounds):
        for name, call in calls.items():
            start = time.thread_time()
            results: Sequence[Any] = call.run()
            best[name] = min(best[name], time.thread_time() - start)
            if b"".join(map(bytes, results)) != call.expected:
                sys.exit(f"{name}: a sum is wrong")
    return best


def main() -> int:
    parts = {part.__name__: part for part in (tiny_rows, short_rows, jubjub, equal_points)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", choices=[*parts, []], help="all, if none is named")
    missed = False
    for part in parser.parse_args().parts or parts:
        for calls, rivals, goal in parts[part]():
            times = best_times({**calls, **rivals})
            rival = min(rivals, key=times.__getitem__)
            for name in calls:
                ratio = times[name] / times[rival]
                verdict = f"  MISSED {goal}" if ratio > goal else ""
                print(f"{name:48}{1e3 * times[name]:7.1f} ms {ratio:5.2f} of {rival}{verdict}")
                missed |= ratio > goal
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
