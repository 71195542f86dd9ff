"""The groups in Python integers: an oracle that shares nothing with the library.

A point is a pair (x, y), or None for the identity.
"""

import random
from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True)
class Curve:
    name: str
    p: int
    r: int
    b: int
    generator: tuple

    @property
    def size(self):
        return 32 if self.p < 2**256 else 48

    def add(self, first, second):
        if first is None or second is None:
            return first or second
        (x1, y1), (x2, y2) = first, second
        if x1 == x2 and (y1 + y2) % self.p == 0:
            return None
        rise, run = (3 * x1 * x1, 2 * y1) if first == second else (y2 - y1, x2 - x1)
        slope = rise * pow(run, -1, self.p)
        x3 = (slope * slope - x1 - x2) % self.p
        return x3, (slope * (x1 - x3) - y1) % self.p

    def times(self, scalar, point):
        total = None
        for bit in bin(scalar % self.r)[2:]:
            total = self.add(self.add(total, total), point if bit == "1" else None)
        return total

    def encode(self, point, format="raw"):
        x, y = point or (0, 0)
        if format == "zcash_compressed":
            flags = 0b110 if point is None else 0b100 | (y > self.p - y)
            return (flags << (8 * self.size - 3) | x).to_bytes(self.size, "big")
        scale = 256**self.size if format == "montgomery" else 1
        return b"".join((v * scale % self.p).to_bytes(self.size, "little") for v in (x, y))

    def encode_multiples(self, logs, format="raw"):
        return b"".join(self.encode(multiple(self, log), format) for log in logs)

    def expected(self, logs, scalars):
        """The raw bytes of the sum of scalar * (log * G)."""
        total = sum(log * scalar for log, scalar in zip(logs, scalars, strict=True))
        return self.encode(multiple(self, total))

    def terms(self, count):
        """Seeded logs, of which a shorter list is a prefix of a longer one, and scalars."""
        logs, scalars = random.Random(0), random.Random(count)
        return (
            [logs.getrandbits(40) for _ in range(count)],
            [scalars.randrange(self.r) for _ in range(count)],
        )


@cache
def multiple(curve, log):
    return curve.times(log, curve.generator)


def bls12(name, z, b, x, y):
    r = z**4 - z**2 + 1
    return Curve(name, (z - 1) ** 2 * r // 3 + z, r, b, (int(x, 16), int(y, 16)))


def bn(name, u, b, generator):
    p = 36 * u**4 + 36 * u**3 + 24 * u**2 + 6 * u + 1
    return Curve(name, p, p - 6 * u**2, b, generator)


CURVES = {
    curve.name: curve
    for curve in (
        bls12(
            "bls12_381_g1",
            z=-0xD201000000010000,
            b=4,
            x="17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905"
            "a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb",
            y="08b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af6"
            "00db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1",
        ),
        bls12(
            "bls12_377_g1",
            z=0x8508C00000000001,
            b=1,
            x="008848defe740a67c8fc6225bf87ff5485951e2caa9d41bb"
            "188282c8bd37cb5cd5481512ffcd394eeab9b16eb21be9ef",
            y="01914a69c5102eff1f674f5d30afeec4bd7fb348ca3e52d9"
            "6d182ad44fb82305c2fe3d3634a9591afd82de55559c8ea6",
        ),
        bn("bn254_g1", u=4965661367192848881, b=3, generator=(1, 2)),
    )
}
