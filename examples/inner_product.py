"""The inner-product argument of Bulletproofs (Bünz et al., 2018, Protocols 1 and 2), on Pallas.

    python inner_product.py [--log-n 8] [--device auto]

The prover knows vectors a and b with P = <a, G> + <b, H> and c = <a, b>. It shows that in 2 log n
points and two scalars. The argument alone is not zero-knowledge.
"""

import argparse
import contextlib
import hashlib
import itertools
import secrets
from collections.abc import Iterator, Sequence

import warpmsm
from warpmsm import Point, PointSet

GROUP = "pallas"
ORDER = warpmsm.order(GROUP)

Proof = tuple[list[tuple[Point, Point]], int, int]


def generators() -> Iterator[Point]:
    """Points whose logarithms nobody knows, because they come from hashes."""
    for counter in itertools.count():
        with contextlib.suppress(ValueError):  # Most hashes are no point.
            digest = hashlib.sha256(b"generator %d" % counter).digest()
            yield Point.from_bytes(GROUP, digest, "halo2_compressed")


class Transcript:
    """Draws each challenge from all that was said before it, as Fiat and Shamir do."""

    def __init__(self, n: int, c: int) -> None:
        self.state = hashlib.sha512(b"%d %d " % (n, c))

    def challenge(self, *points: Point) -> int:
        self.state.update(b"".join(map(bytes, points)))
        return int.from_bytes(self.state.digest(), "little") % (ORDER - 1) + 1


def dot(a: Sequence[int], b: Sequence[int]) -> int:
    return sum(x * y for x, y in zip(a, b, strict=True)) % ORDER


def inverse(x: int) -> int:
    return pow(x, -1, ORDER)


class Argument:
    def __init__(self, n: int, device: str) -> None:
        self.device = device
        self.u, *points = itertools.islice(generators(), 2 * n + 1)
        self.g, self.h = PointSet(GROUP, points[:n]), PointSet(GROUP, points[n:])

    def commit(self, a: list[int], g: PointSet, b: list[int], h: PointSet) -> Point:
        """<a, g> + <b, h>"""
        return warpmsm.msm(GROUP, bytes(g) + bytes(h), a + b, device=self.device)

    def fold(self, points: PointSet, x: int) -> PointSet:
        """The lower half, plus x times the upper half."""
        half = len(points) // 2
        folded = warpmsm.mul(GROUP, points[half:], [x], plus=points[:half], device=self.device)
        return PointSet(GROUP, folded)

    # The paper folds by x^-1 and x. This folds by 1 and x, which saves half of the products.

    def prove(self, p: Point, a: list[int], b: list[int]) -> Proof:
        transcript = Transcript(len(a), dot(a, b))
        g, h, u = self.g, self.h, transcript.challenge(p) * self.u
        rounds = []
        while (n := len(a) // 2) > 0:
            left = self.commit(a[:n], g[n:], b[n:], h[:n]) + dot(a[:n], b[n:]) * u
            right = self.commit(a[n:], g[:n], b[:n], h[n:]) + dot(a[n:], b[:n]) * u
            rounds.append((left, right))
            x = transcript.challenge(left, right)
            y = inverse(x)
            g, h = self.fold(g, x), self.fold(h, y)
            a = [(low + y * high) % ORDER for low, high in zip(a[:n], a[n:], strict=True)]
            b = [(low + x * high) % ORDER for low, high in zip(b[:n], b[n:], strict=True)]
        return rounds, a[0], b[0]

    def verify(self, p: Point, c: int, proof: Proof) -> bool:
        rounds, a, b = proof
        if 2 ** len(rounds) != len(self.g):
            return False
        transcript = Transcript(len(self.g), c)
        g, h, u = self.g, self.h, transcript.challenge(p) * self.u
        p += c * u
        for left, right in rounds:
            x = transcript.challenge(left, right)
            g, h = self.fold(g, x), self.fold(h, inverse(x))
            p += x * left + inverse(x) * right
        return p == a * g[0] + b * h[0] + a * b * u


def main() -> None:
    parser = argparse.ArgumentParser(description="Proves an inner product, and verifies the proof.")
    parser.add_argument("--log-n", type=int, choices=range(21), default=8, metavar="0..20")
    parser.add_argument("--device", default="auto")
    arguments = parser.parse_args()

    n = 2**arguments.log_n
    argument = Argument(n, arguments.device)
    a, b = ([secrets.randbelow(ORDER) for _ in range(n)] for _ in range(2))
    p, c = argument.commit(a, argument.g, b, argument.h), dot(a, b)
    proof = argument.prove(p, a, b)
    if not argument.verify(p, c, proof) or argument.verify(p, c + 1, proof):
        parser.exit(1, "The verifier is wrong.\n")
    print(
        f"The verifier accepts {2 * len(proof[0])} points for {n} terms, and refuses a false claim."
    )


if __name__ == "__main__":
    main()
