"""Checks the constants that define a group, and derives the others from them."""

import itertools
import math

from sympy import isprime, sqrt_mod
from sympy.solvers.diophantine.diophantine import cornacchia

from curve_constants.arithmetic import Element, Point, is_square, times
from curve_constants.declared import SUBGROUP_TESTS, Constants
from curve_constants.edwards_subgroup import sound_constants

OFF_CURVE = "its generator is not on the curve"
WRONG_ORDER = "the order of its generator is not r"
UNSOUND = "its subgroup test is not sound on this curve"


class GroupError(Exception):
    """The constants that define the group contradict each other."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise GroupError(otherwise)


def as_norm(prime: int) -> tuple[int, int]:
    """The x and y for which x^2 + 3y^2 is that prime."""
    require(prime % 3 == 1, "both primes must be 1 mod 3")
    ((x, y),) = cornacchia(1, 3, prime)
    return int(x), int(y)


def cube_roots(prime: int) -> list[int]:
    """The two cube roots of 1 other than itself."""
    return [(int(root) - 1) * pow(2, -1, prime) % prime for root in sqrt_mod(-3, prime, True)]


class Group:
    def __init__(self, declared: Constants) -> None:
        self.declared = declared
        self.p, self.r = self.number("Base::kModulus"), self.number("Scalar::kModulus")
        self.degree = self.number("kDegree")
        u_squared = -self.number("Base::kMinusUSquared") if self.degree == 2 else 0
        self.one = Element(self.p, u_squared, 1)
        self.x, self.y = self.element("kGeneratorX"), self.element("kGeneratorY")
        self.test = SUBGROUP_TESTS[self.number("kSubgroupTest")]

    def number(self, name: str) -> int:
        return self.element_parts(name)[0]

    def element(self, name: str) -> Element:
        return self.one.of(*self.element_parts(name))

    def element_parts(self, name: str) -> list[int]:
        require(name in self.declared, f"it must declare {name}")
        return self.declared[name]

    def multiple(self, factor: int) -> tuple[Element, Element]:
        point = times(factor % self.r, (self.x, self.y))
        assert point is not None
        return point

    def derive(self) -> Constants:
        require(isprime(self.p) and isprime(self.r), "a modulus is not prime")
        require(not is_square(self.one.u_squared, self.p), "u^2 is a square, so Fp[u] is no field")
        derived = self.non_residue()
        if "kD" in self.declared:
            return derived | self.edwards_subgroup_test()
        require(self.y * self.y == self.x * self.x * self.x + self.element("kB"), OFF_CURVE)
        require(times(self.r, (self.x, self.y)) is None, WRONG_ORDER)
        if self.number("kHasGlv"):
            derived |= self.glv()
        if self.number("kHasEdwardsImage"):
            derived |= self.edwards_image()
        return derived | self.subgroup_test()

    def non_residue(self) -> Constants:
        """Any will do, so one that is declared is kept."""
        if self.p % 4 == 3:
            return {}
        candidates = itertools.chain(self.declared.get("Base::kNonResidue", []), itertools.count(2))
        return {"Base::kNonResidue": [next(c for c in candidates if not is_square(c, self.p))]}

    def edwards_subgroup_test(self) -> Constants:
        d, xx, yy = self.element("kD"), self.x * self.x, self.y * self.y
        require(self.p % 4 == 1 and not is_square(d.c0, self.p), "its addition is not complete")
        require(yy - xx == self.one + d * xx * yy, OFF_CURVE)
        require(self.x.c0 and times(self.r, (self.x, self.y), d) is None, WRONG_ORDER)
        constants = sound_constants(self.test, d, (self.x, self.y), self.r)
        require(constants, UNSOUND)
        return constants or {}

    def glv(self) -> Constants:
        x, y = as_norm(self.r)
        b, a = sorted((x - y, 2 * y) if x > y else (y - x, x + y))
        root = self.multiple(a * pow(b, -1, self.r))[0] / self.x
        return {"Scalar::kNormA": [a], "Scalar::kNormB": [b], "kCubeRoot": [root.c0]}

    def edwards_image(self) -> Constants:
        """Of the four solutions, one that is declared is kept."""
        roots = sqrt_mod(3, self.p, True)
        solutions = [[s, f] for s in roots for f in sqrt_mod(3 - 2 * s, self.p, True)]
        require(solutions and self.element("kB") == self.one, "it has no Edwards image")
        declared = self.declared.get("kEdwardsS", []) + self.declared.get("kEdwardsF", [])
        s, f = declared if declared in solutions else solutions[0]
        return {"kEdwardsS": [int(s)], "kEdwardsF": [int(f)]}

    def curve_order(self) -> int:
        """A curve y^2 = x^3 + b has one of six orders. Points are tried until one is left."""
        x, y = as_norm(self.p)
        if self.degree == 2:
            x, y = x * x - 3 * y * y, 2 * x * y
        traces = [sign * trace for trace in (2 * x, x + 3 * y, x - 3 * y) for sign in (1, -1)]
        orders = [n for trace in traces if (n := self.p**self.degree + 1 - trace) % self.r == 0]
        for i in itertools.count(1):
            if len(orders) == 1:
                break
            at = self.one.of(i)
            c = at * at * at + self.element("kB")
            if is_square((c * c.conjugate() if self.degree == 2 else c).c0, self.p):
                point: Point = c * at, c * c  # On an isomorphic curve, with no square root taken.
                orders = [n for n in orders if times(n, point) is None]
        return int(orders[0])

    def subgroup_test(self) -> Constants:
        """The test of src/math/curve/subgroup.hpp, with a proof that it accepts the group alone."""
        if self.test in ("kNotNeeded", "kByPairing", "kByHalving"):
            require(self.test == "kNotNeeded" and self.curve_order() == self.r, UNSOUND)
            return {}
        if self.test == "kByGlv":  # The map a - b e has degree r.
            require(self.number("kHasGlv"), "kByGlv needs kHasGlv")
            return {}

        z = self.number("kSeed")
        polynomial = {  # In the endomorphism e, from the lowest power.
            "kBls12": [z * z if self.degree == 1 else z, 1],
            "kBn": [z + 1, z, z, -2 * z],
            "kBw6": [z + 1, z**3 - z**2 + 1],
        }[self.test]
        norm = 1 if self.degree == 1 else self.p
        eigenvalues = [
            value
            for value in (cube_roots(self.r) if self.degree == 1 else [self.p, -self.p])
            if sum(c * value**i for i, c in enumerate(polynomial)) % self.r == 0
        ]
        require(eigenvalues, "its subgroup test refuses the generator")
        eigenvalue = eigenvalues[0]

        # Since e^2 = trace e - norm, the polynomial is a + b e. The number of points that it sends
        # to the identity divides both its degree and the curve's order.
        half = self.r // 2
        trace = (eigenvalue + norm * pow(eigenvalue, -1, self.r) + half) % self.r - half
        a, b = 0, 0
        for coefficient in reversed(polynomial):
            a, b = coefficient - norm * b, a + trace * b
        require(
            math.gcd(a * a + trace * a * b + norm * b * b, self.curve_order()) == self.r, UNSOUND
        )

        image_x, image_y = self.multiple(eigenvalue)
        x_factor, y_factor = image_x / self.x.conjugate(), image_y / self.y.conjugate()
        b_ratio = self.element("kB") / self.element("kB").conjugate()
        require(x_factor * x_factor * x_factor == y_factor * y_factor == b_ratio, UNSOUND)
        if self.degree == 1:
            return {"kEndomorphismX": [x_factor.c0]}
        return {
            "kEndomorphismX": [x_factor.c0, x_factor.c1],
            "kEndomorphismY": [y_factor.c0, y_factor.c1],
        }
