"""Writes a Groth16 key for a random circuit, and a witness that satisfies it.

    python random_circuit.py 20 circuit.zkey witness.wtns

The key's trapdoor follows from the seed, so it is for tests alone.
"""

import argparse
import random
import struct
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from snarkjs_setup import Curve, container

_A, _B, _C = range(3)
_ROWS_FOR_A_LONG_ONE = 2**14
_LONG_ROW_TERMS = 5000


class Term(NamedTuple):
    matrix: int
    row: int
    wire: int
    coefficient: int


def random_terms(
    curve: Curve, wires: Sequence[int], constraints: int, rng: random.Random, long_row: int
) -> Iterator[Term]:
    """Most rows have a few terms. As in real keys, B lacks many of the wires."""
    r = curve.r
    coefficients = [1, 1, r - 1, 2, *(rng.randrange(r) for _ in range(60))]
    for row in range(constraints):
        product = 1
        for matrix in (_A, _B):
            is_long = row % _ROWS_FOR_A_LONG_ONE == matrix
            total = 0
            for _ in range(long_row if is_long else (3, 2, 1, 1, 1, 1, 1, 0)[rng.getrandbits(3)]):
                wire, coefficient = rng.randrange(len(wires)), coefficients[rng.getrandbits(6)]
                total += coefficient * wires[wire]
                yield Term(matrix, row, wire, coefficient)
            product *= total
        # C has each wire in turn, and the constant that makes the constraint hold.
        own = range(row, len(wires), constraints)
        yield from (Term(_C, row, wire, 1) for wire in own)
        yield Term(_C, row, 0, (product - sum(wires[wire] for wire in own)) % r)


def key_for(
    curve: Curve,
    terms: Iterator[Term],
    wires: int,
    public: int,
    size: int,
    trapdoor: Sequence[int],
) -> bytes:
    """The last `public` + 1 rows must be empty. `trapdoor` is tau, alpha, beta, gamma and delta."""
    r, known = curve.r, public + 1
    tau, alpha, beta, gamma, delta = trapdoor
    basis = curve.lagrange(tau, size)
    a, b, c = columns = [[0] * wires for _ in range(3)]
    records = []
    # Like snarkjs, this gives each public wire a row, so that no proof holds for other values.
    own_rows = (Term(_A, size - known + wire, wire, 1) for wire in range(known))
    for listed in (terms, own_rows):
        for matrix, row, wire, coefficient in listed:
            columns[matrix][wire] += coefficient * basis[row]
            if matrix != _C:
                stored = ((coefficient << 512) % r).to_bytes(32, "little")
                records.append(struct.pack("<III", matrix, row, wire) + stored)

    def over(divisor: int, values: Sequence[int]) -> bytes:
        inverse = pow(divisor, -1, r)
        return curve.points(1, [value * inverse for value in values])

    mixed = [(beta * x + alpha * y + z) % r for x, y, z in zip(a, b, c, strict=True)]
    header = curve.prime + curve.order + struct.pack("<III", wires, public, size)
    for group, log in ((1, alpha), (1, beta), (2, beta), (2, gamma), (1, delta), (2, delta)):
        header += curve.points(group, [log])
    sections = [
        struct.pack("<I", 1),
        header,
        over(gamma, mixed[:known]),
        struct.pack("<I", len(records)) + b"".join(records),
        curve.points(1, a),
        curve.points(1, b),
        curve.points(2, b),
        over(delta, mixed[known:]),
        over(delta, curve.lagrange(tau, 2 * size)[1::2]),
        bytes(68),  # The circuit's hash, and no contributions.
    ]
    return container("zkey", dict(enumerate(sections, start=1)))


class Circuit(NamedTuple):
    zkey: bytes
    wtns: bytes
    wires: list[int]


def random_circuit(
    curve_name: str,
    log: int,
    *,
    wires: int | None = None,
    public: int = 2,
    long_row: int = _LONG_ROW_TERMS,
    seed: int = 1,
) -> Circuit:
    """Its constraints fill a domain of 2^log. The witness is uniform, and by default as long."""
    curve, rng, size = Curve(curve_name), random.Random(seed), 2**log
    values = [1, *(rng.randrange(curve.r) for _ in range((wires or size) - 1))]
    trapdoor = [rng.randrange(1, curve.r) for _ in range(5)]
    terms = random_terms(curve, values, size - public - 1, rng, long_row)
    key = key_for(curve, terms, len(values), public, size, trapdoor)
    return Circuit(key, curve.witness(values), values)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("log", type=int, choices=range(2, 28), metavar="LOG", help="of the size")
    parser.add_argument("zkey", type=Path)
    parser.add_argument("wtns", type=Path)
    parser.add_argument("--curve", choices=("bn254", "bls12_381"), default="bn254")
    arguments = parser.parse_args()
    circuit = random_circuit(arguments.curve, arguments.log)
    arguments.zkey.write_bytes(circuit.zkey)
    arguments.wtns.write_bytes(circuit.wtns)


if __name__ == "__main__":
    main()
