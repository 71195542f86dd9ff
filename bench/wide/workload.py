"""The input of a cell. Its points have known logarithms, so integers give each result."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import warpmsm

KINDS = {
    "uniform": "distinct points and full scalars",
    "witness": "mostly 0 and 1, with identities among the points",
    "equal": "one point and one scalar throughout",
    "one_point": "one point, with distinct scalars",
    "opposite": "pairs of opposite points, each pair with one scalar",
}


class Formats(NamedTuple):
    """How a runner holds its points and scalars, and how it compresses points."""

    native: str
    compressed: str


@dataclass
class Scalars:
    group: str
    values: Sequence[int]

    @cached_property
    def raw(self) -> bytes:
        r = warpmsm.order(self.group)
        size = -(-r.bit_length() // 128) * 16
        return b"".join([(value % r).to_bytes(size, "little") for value in self.values])

    def encode(self, formats: Formats) -> bytes:
        return warpmsm.Scalars(self.group, self.raw, device="cpu").to_bytes(formats.native)


@dataclass
class Points:
    group: str
    logs: Sequence[int]

    @cached_property
    def encoded(self) -> warpmsm.PointSet:
        generator, logs = warpmsm.Point.generator(self.group), Scalars(self.group, self.logs)
        products = warpmsm.mul(self.group, generator, logs.raw, device="cpu", threads=1)
        return warpmsm.PointSet(self.group, products)

    def encode(self, formats: Formats) -> bytes:
        return self.encoded.to_bytes(formats.native)


@dataclass
class Compressed:
    points: Points

    def encode(self, formats: Formats) -> bytes:
        return self.points.encoded.to_bytes(formats.compressed)


Data = Scalars | Points | Compressed | bytes


def encode(data: Data, formats: Formats) -> bytes:
    return data if isinstance(data, bytes) else data.encode(formats)


def transform(values: Sequence[int], root: int, r: int) -> list[int]:
    """The polynomial's values at the powers of the root."""
    powers = [1]
    while len(powers) < len(values) // 2:
        powers.append(powers[-1] * root % r)

    def evaluate(part: Sequence[int], powers: list[int]) -> list[int]:
        if len(part) == 1:
            return list(part)
        squares = powers[::2]
        even, odd = evaluate(part[::2], squares), evaluate(part[1::2], squares)
        pairs = [(a, b * power % r) for a, b, power in zip(even, odd, powers, strict=True)]
        return [a + b for a, b in pairs] + [a - b for a, b in pairs]

    return evaluate(values, powers)


class Workload:
    """`size` terms of one kind. Every operation takes its input from these."""

    def __init__(self, group: str, size: int, kind: str) -> None:
        self.group, self.size, self.kind, self.r = group, size, kind, warpmsm.order(group)

    def draw(self, name: str, bound: int) -> list[int]:
        """Seeded integers below the bound, which repeat as the terms do."""
        rng = random.Random(name)
        values = [rng.randrange(bound) for _ in range(self.size)]
        if self.kind == "equal" or (self.kind == "one_point" and name != "scalars"):
            return values[:1] * self.size
        if self.kind == "opposite":
            return [values[i & ~1] for i in range(self.size)]
        return values

    @cached_property
    def logs(self) -> list[int]:
        signs = {"witness": (1, 1, 1, 0), "opposite": (1, -1)}.get(self.kind, (1,))
        return [log * signs[i % len(signs)] for i, log in enumerate(self.draw("logs", self.r))]

    @cached_property
    def values(self) -> list[int]:
        values, rng = self.draw("scalars", self.r), random.Random(0)
        if self.kind != "witness":
            return values
        return [rng.choices((0, 1, v % 2**32, v), weights=(8, 8, 3, 1))[0] for v in values]

    @cached_property
    def indices(self) -> list[int]:
        return self.draw("indices", self.size)

    @cached_property
    def points(self) -> Points:
        return Points(self.group, self.logs)

    @cached_property
    def scalars(self) -> Scalars:
        return Scalars(self.group, self.values)

    @cached_property
    def total(self) -> Points:
        return Points(self.group, [dot(self.logs, self.values)])

    @cached_property
    def evaluations(self) -> Scalars:
        return Scalars(self.group, transform(self.values, self.root(self.size), self.r))

    def root(self, size: int) -> int:
        return warpmsm.Domain(self.group, size, device="cpu", threads=1).root


def dot(logs: Sequence[int], values: Sequence[int]) -> int:
    return sum(log * value for log, value in zip(logs, values, strict=True))
