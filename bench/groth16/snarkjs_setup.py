"""Writes snarkjs's files from a known trapdoor. Anyone can forge proofs for such a key.

The scalars are computed in Python's own integers, so they owe nothing to the code under test.
"""

import itertools
import struct
from collections.abc import Mapping, Sequence

import warpmsm

_NON_SQUARE = 5  # snarkjs takes its roots of unity from this.


def container(kind: str, sections: Mapping[int, bytes]) -> bytes:
    parts = [kind.encode(), struct.pack("<II", 2 if kind == "wtns" else 1, len(sections))]
    for number, payload in sections.items():
        parts += [struct.pack("<IQ", number, len(payload)), payload]
    return b"".join(parts)


class Curve:
    def __init__(self, name: str) -> None:
        """`name` is "bn254" or "bls12_381"."""
        self.name = name
        self.r = warpmsm.order(f"{name}_g1")
        g = warpmsm.Point.generator(f"{name}_g1")
        y, minus_y = g.y, (-g).y
        assert isinstance(y, int)
        assert isinstance(minus_y, int)
        self.prime = _with_length(y + minus_y)
        self.order = _with_length(self.r)

    def raw(self, values: Sequence[int]) -> bytes:
        return b"".join([(value % self.r).to_bytes(32, "little") for value in values])

    def points(self, group: int, logs: Sequence[int]) -> bytes:
        """Those multiples of the generator of G1 or G2."""
        g = warpmsm.Point.generator(f"{self.name}_g{group}")
        products = warpmsm.mul(g.group, g, self.raw(logs), device="cpu", output_format="montgomery")
        return products.tobytes()

    def powers(self, base: int, count: int) -> list[int]:
        return self._running_products([1, *[base] * (count - 1)])

    def lagrange(self, tau: int, size: int) -> list[int]:
        """The Lagrange basis of the roots of unity of that order, at tau."""
        r = self.r
        roots = self.powers(pow(_NON_SQUARE, (r - 1) // size, r), size)
        before = self._running_products([1, *(tau - root for root in roots)])
        # This is the common factor, over the product of the first i + 1 denominators.
        rest = (pow(tau, size, r) - 1) * pow(size * before.pop(), -1, r) % r
        for i in reversed(range(size)):
            before[i] = rest * before[i] % r * roots[i] % r
            rest = rest * (tau - roots[i]) % r
        return before

    def witness(self, wires: Sequence[int]) -> bytes:
        return container(
            "wtns", {1: self.order + struct.pack("<I", len(wires)), 2: self.raw(wires)}
        )

    def powers_of_tau(self, power: int, tau: int, alpha: int, beta: int) -> bytes:
        """A .ptau that is prepared for phase 2."""
        powers = self.powers(tau, 2 ** (power + 1) - 1)
        bases = [value for log in range(power + 2) for value in self.lagrange(tau, 2**log)]
        sections = {1: self.prime + struct.pack("<II", power, power)}
        for first, long, count in ((2, powers, 2**power), (12, bases, len(powers))):
            sections[first] = self.points(1, long)
            sections[first + 1] = self.points(2, long[:count])
            sections[first + 2] = self.points(1, [alpha * value for value in long[:count]])
            sections[first + 3] = self.points(1, [beta * value for value in long[:count]])
        return container("ptau", sections | {6: self.points(2, [beta]), 7: bytes(4)})

    def _running_products(self, factors: Sequence[int]) -> list[int]:
        r = self.r
        return list(itertools.accumulate(factors, lambda product, factor: product * factor % r))


def _with_length(prime: int) -> bytes:
    length = (prime.bit_length() + 63) // 64 * 8
    return struct.pack("<I", length) + prime.to_bytes(length, "little")
