"""Times the operations of Point in turn with other packages', and checks its results by theirs.

pip install . py_arkworks_bls12381 coincurve pynacl && python bench/point_operations.py
"""

import argparse
import random
import sys
import time
import timeit
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import coincurve  # type: ignore[import-not-found]
import nacl.bindings  # type: ignore[import-not-found]
import py_arkworks_bls12381 as arkworks  # type: ignore[import-not-found]

import warpmsm
from warpmsm import Point

ROUNDS = 40
SECONDS_A_RUN = 0.001
# Scalars take turns, so that the processor does not learn the branches of one.
SCALARS = 32
SUMMED = 100


@dataclass
class Job:
    name: str
    ours: Callable[[], object]
    theirs: Callable[[], object]
    # The most that it may take, in the peer's time.
    goal: float
    # How many operations a call makes.
    count: int = 1


def comparable(result: Any, format: str) -> object:  # noqa: ANN401
    if isinstance(result, list):
        return [comparable(each, format) for each in result]
    if isinstance(result, Point):
        return result.to_bytes(format)
    if isinstance(result, coincurve.PublicKey):
        return result.format()
    return result if isinstance(result, bytes | bool) else result.to_compressed_bytes()


def random_scalars(group: str, count: int) -> list[int]:
    return [random.Random(i).randrange(warpmsm.order(group)) for i in range(count)]


def against_arkworks(group: str) -> Iterator[Job]:
    peer = arkworks.G1Point if group.endswith("g1") else arkworks.G2Point
    logs = random_scalars(group, SUMMED)
    their_logs = [arkworks.Scalar(k) for k in logs]
    g, their_g = Point.generator(group), peer()
    # Products are projective in both packages. Those that are timed are never encoded.
    points, their_points = [k * g for k in logs], [their_g * k for k in their_logs]
    (p, q), (their_p, their_q) = points[:2], their_points[:2]
    same, their_same = p + q - q, their_p + their_q - their_q
    zero = peer.identity()
    yield Job("p + q", lambda: p + q, lambda: their_p + their_q, 2)
    yield Job("p - q", lambda: p - q, lambda: their_p - their_q, 2)
    yield Job("-p", lambda: -p, lambda: -their_p, 2)
    yield Job("p == q, equal", lambda: p == same, lambda: their_p == their_same, 2)
    yield Job("p == q, unequal", lambda: p == q, lambda: their_p == their_q, 2)
    yield Job("sum, a point", lambda: sum(points), lambda: sum(their_points, zero), 2, SUMMED)

    ks, their_ks = logs[:SCALARS], their_logs[:SCALARS]
    for name, base, their_base in (("k * p", p, their_p), ("k * G", g, their_g)):
        yield Job(name, products(base, ks), products(their_base, their_ks), 2, SCALARS)
    three = arkworks.Scalar(3)
    yield Job("3 * p", lambda: 3 * p, lambda: their_p * three, 2)

    short, long = their_p.to_compressed_bytes(), their_p.to_xy_bytes_be()
    decoded, their_decoded = (
        Point.from_bytes(group, long, "big_endian"),
        peer.from_xy_bytes_be(long),
    )
    yield Job(
        "to_bytes of a sum",
        lambda: (p + q).to_bytes("zcash_compressed"),
        lambda: (their_p + their_q).to_compressed_bytes(),
        2,
    )
    yield Job(
        "to_bytes, affine",
        lambda: decoded.to_bytes("zcash_compressed"),
        lambda: their_decoded.to_compressed_bytes(),
        2,
    )
    yield Job(
        "from_bytes, compressed",
        lambda: Point.from_bytes(group, short, "zcash_compressed"),
        lambda: peer.from_compressed_bytes(short),
        2,
    )
    yield Job(
        "from_bytes, x and y",
        lambda: Point.from_bytes(group, long, "big_endian"),
        lambda: peer.from_xy_bytes_be(long),
        2,
    )
    yield Job(
        "the same, on_curve",
        lambda: Point.from_bytes(group, long, "big_endian", validate="on_curve"),
        lambda: peer.from_xy_bytes_unchecked_be(long),
        2,
    )


def products(base: Any, scalars: list[Any]) -> Callable[[], object]:  # noqa: ANN401
    return lambda: [base * k for k in scalars]


def public_keys(group: str, format: str, theirs: Callable[[int], object]) -> Iterator[Job]:
    """The peers give affine points, so the encoding is timed too."""
    g, ks = Point.generator(group), random_scalars(group, SCALARS)
    yield Job(
        "k * G, encoded",
        lambda: [(k * g).to_bytes(format) for k in ks],
        lambda: [theirs(k) for k in ks],
        1,
        SCALARS,
    )


def by_coincurve(k: int) -> object:
    return coincurve.PublicKey.from_valid_secret(k.to_bytes(32, "big"))


def by_pynacl(k: int) -> object:
    return nacl.bindings.crypto_scalarmult_ed25519_base_noclamp(k.to_bytes(32, "little"))


def best_microseconds(job: Job) -> list[float]:
    """Ours and the peer's, in the thread's own time."""
    timers = [timeit.Timer(run, timer=time.thread_time) for run in (job.ours, job.theirs)]
    calls = max(1, int(SECONDS_A_RUN * 3 / max(timer.timeit(3) for timer in timers)))
    rounds = [[timer.timeit(calls) for timer in timers] for _ in range(ROUNDS)]
    return [1e6 * min(seconds) / calls / job.count for seconds in zip(*rounds, strict=True)]


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    # A generator does nothing until it is asked, so a group may be missing from the build.
    contests = [
        *(
            (group, "py_arkworks", "zcash_compressed", against_arkworks(group))
            for group in ("bls12_381_g1", "bls12_381_g2")
        ),
        *(
            (group, peer, format, public_keys(group, format, theirs))
            for group, peer, format, theirs in (
                ("secp256k1", "coincurve", "sec1_compressed", by_coincurve),
                ("ed25519", "PyNaCl", "rfc8032", by_pynacl),
            )
        ),
    ]
    missed = False
    for group, peer, format, jobs in contests:
        if group not in warpmsm.groups():
            continue
        print(f"{group + ', in µs':26}{'warpmsm':>9}{peer:>13}{'ratio':>7}")
        for job in jobs:
            if comparable(job.ours(), format) != comparable(job.theirs(), format):
                sys.exit(f"{job.name}: the result is wrong")
            ours, theirs = best_microseconds(job)
            miss = f"  misses {job.goal}" if ours > job.goal * theirs else ""
            print(f"  {job.name:24}{ours:9.2f}{theirs:13.2f}{ours / theirs:7.2f}{miss}")
            missed |= bool(miss)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
