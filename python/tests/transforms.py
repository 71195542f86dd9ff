"""The number-theoretic transform by its definition, in Python integers."""

import itertools
import random

# From arkworks' sources.
GENERATORS = {
    "bls12_381": 7, "bls12_377": 22, "bn254": 5, "bw6_761": 15, "grumpkin": 3, "pallas": 5,
    "vesta": 5, "secp256k1": 7, "jubjub": 6, "ed25519": 2,
}  # fmt: skip
ORDERS = list(itertools.product(["natural", "bit_reversed"], repeat=2))


def two_adicity(r):
    return ((r - 1) & (1 - r)).bit_length() - 1


def default_root(curve, size):
    generator = GENERATORS[curve.name.removesuffix("_g1").removesuffix("_g2")]
    return pow(generator, (curve.r - 1) // size, curve.r)


def random_values(r, count):
    generator = random.Random(count)
    return [generator.randrange(r) for _ in range(count)]


def place(i, size, order):
    return i if order == "natural" or size == 1 else int(f"{i:0{size.bit_length() - 1}b}"[::-1], 2)


def in_order(rows, size, order):
    """From natural order, or back to it."""
    return [rows[i - i % size + place(i % size, size, order)] for i in range(len(rows))]


def evaluate(coefficients, x, r):
    total = 0
    for coefficient in reversed(coefficients):
        total = (total * x + coefficient) % r
    return total


def evaluations(rows, size, root, coset, r):
    points = [coset * pow(root, i, r) for i in range(size)]
    return [evaluate(rows[i : i + size], x, r) for i in range(0, len(rows), size) for x in points]
