"""The constants of src/math/curve/edwards_subgroup.hpp, and its two tests in Python's integers."""

import itertools
from collections.abc import Callable, Iterator

from sympy import sqrt_mod

from curve_constants.arithmetic import Element, Point, add, times
from curve_constants.declared import Constants

Test = Callable[[int, int], bool]


def point_of_order_8(d: Element, r: int) -> Point:
    """None if the first points of the curve have no multiple of that order."""
    p = d.p
    for y in range(2, 100):
        for x in sqrt_mod((y * y - 1) * pow(1 + d.c0 * y * y, -1, p), p, True)[:1]:
            point = times(r, (d.of(int(x)), d.of(y)), d)
            if times(4, point, d) is not None and times(8, point, d) is None:
                return point
    return None


def by_pairing(d: Element, torsion: Point) -> Iterator[tuple[Constants, Test]]:
    p, c = d.p, -1 - d.c0
    double = times(2, torsion, d)
    assert torsion is not None
    assert double is not None
    u = c * (1 + torsion[1].c0) * pow(1 - torsion[1].c0, -1, p)
    v = 2 * u * pow(torsion[0].c0, -1, p)
    at_2t = 2 * pow(double[0].c0, -1, p) % p
    at_t = (v + at_2t * c) * pow(u - c, -1, p) % p

    def test(x: int, y: int) -> bool:
        tangent = 2 * (1 + y - at_t * x * y) + at_2t * x * (1 - y)
        miller = (2 * y * tangent) ** 4 * ((2 - at_2t * x) * x) ** 2 * c * (1 + y) * (1 - y) ** 7
        return pow(miller, (p - 1) // 8, p) == 1

    yield {"kSlopeOfT": [at_t], "kSlopeOf2T": [at_2t]}, test


def by_halving(d: Element, _: Point) -> Iterator[tuple[Constants, Test]]:
    """Only half of the points of order 4 pair to 1 with the isogeny's kernel."""
    p, c = d.p, -1 - d.c0
    for parts in itertools.product(sqrt_mod(-1, p, True), sqrt_mod(c, p, True)):
        slope = int(sum(parts)) % p

        def test(x: int, y: int, slope: int = slope) -> bool:
            def passes(root: int) -> bool:
                vertical = c * x * y + root
                tangent = root * (vertical - (1 - y) * x) - slope * (1 - y) * vertical
                return pow(tangent**2 * (vertical * x) ** 3 * (1 - y), (p - 1) // 4, p) == 1

            verdicts = {passes(int(root)) for root in sqrt_mod(c * (1 - y * y), p, True)}
            return verdicts == {True}

        yield {"kSlopeOfT": [slope]}, test


def sound_constants(name: str, d: Element, generator: Point, r: int) -> Constants | None:
    """A pairing is the same all over a coset of the subgroup, so one point of each decides."""
    torsion = point_of_order_8(d, r)
    method = {"kByPairing": by_pairing, "kByHalving": by_halving}.get(name)
    has_8r_points = torsion is not None and 15 * r > d.p
    if method is None or not has_8r_points or (d.p % 8 == 1) != (method is by_pairing):
        return None
    cosets = [add(generator, times(k, torsion, d), d) for k in range(8)]
    for constants, test in method(d, torsion):
        if [test(point[0].c0, point[1].c0) for point in cosets if point] == [True] + [False] * 7:
            return constants
    return None
