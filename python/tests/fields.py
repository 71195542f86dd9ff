"""Fp2, with the operators that the curve formulas use on integers, and square roots in both."""

from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True)
class Fp2:
    """c0 + c1 * u. Like an integer, it is reduced only by % and pow."""

    c0: int
    c1: int
    u_squared: int

    def __add__(self, other):
        c0, c1 = (*parts(other), 0)[:2]
        return Fp2(self.c0 + c0, self.c1 + c1, self.u_squared)

    def __sub__(self, other):
        return self + -1 * other

    def __mul__(self, other):
        c0, c1 = (*parts(other), 0)[:2]
        real = self.c0 * c0 + self.u_squared * self.c1 * c1
        return Fp2(real, self.c0 * c1 + self.c1 * c0, self.u_squared)

    __rmul__ = __mul__

    def __mod__(self, p):
        return Fp2(self.c0 % p, self.c1 % p, self.u_squared)

    def __pow__(self, exponent, p):
        if exponent == -1:
            conjugate = Fp2(self.c0, -self.c1, self.u_squared)
            return conjugate * pow((self * conjugate).c0, -1, p) % p
        result = Fp2(1, 0, self.u_squared)
        for bit in bin(exponent)[2:]:
            result = result * result * (self if bit == "1" else 1) % p
        return result


def parts(value):
    return (value.c0, value.c1) if isinstance(value, Fp2) else (value,)


@cache
def square_root(value, p):
    """By Tonelli and Shanks, or None."""
    order = p ** len(parts(value)) - 1
    one = pow(value, 0, p)
    if not any(parts(value)):
        return value
    if pow(value, order // 2, p) != one:
        return None
    u = Fp2(0, 1, value.u_squared) if isinstance(value, Fp2) else 0
    non_square = next(u + i for i in range(1, 99) if pow(u + i, order // 2, p) != one)

    twos = order & -order
    odd = order // twos
    root, excess, unity = pow(value, (odd + 1) // 2, p), pow(value, odd, p), pow(non_square, odd, p)
    while (twos := twos // 2) > 1:  # root^2 = value * excess, and excess^twos = 1.
        if pow(excess, twos // 2, p) != one:
            root, excess = root * unity % p, excess * unity * unity % p
        unity = unity * unity % p
    return root
