"""A Groth16 prover for snarkjs's files, with its five MSMs in warpmsm.

    python groth16_prove.py circuit.zkey witness.wtns proof.json public.json
    snarkjs groth16 verify verification_key.json public.json proof.json

The FFTs are in plain Python, which suits circuits of up to about 2^16 constraints.
"""

import argparse
import itertools
import json
import secrets
import struct
from pathlib import Path

import warpmsm
from progress_bar import draw_progress_bar
from warpmsm import Bases, Point, Scalars
from warpmsm.io import read_wtns, read_zkey


def read_constraints(zkey: Path, r: int) -> list[tuple[int, int, int, int]]:
    """The entries (matrix, row, wire, value) of the matrices A and B."""
    sections = {}
    with zkey.open("rb") as file:
        for _ in range(struct.unpack("<8xI", file.read(12))[0]):
            section, length = struct.unpack("<IQ", file.read(12))
            sections[section] = file.read(length if section == 4 else 0)
            file.seek(length - len(sections[section]), 1)
    scale = pow(2, -512, r)  # snarkjs puts the values into Montgomery form twice.
    entries = struct.iter_unpack("<III32s", sections[4][4:])
    return [(m, row, wire, int.from_bytes(v, "little") * scale % r) for m, row, wire, v in entries]


def fft(values: list[int], root: int, r: int) -> list[int]:
    if len(values) == 1:
        return values
    even, odd = (fft(values[i::2], root * root % r, r) for i in (0, 1))
    pairs = [(e, o * w) for e, o, w in zip(even, odd, powers(root, len(odd), r), strict=True)]
    return [(e + o) % r for e, o in pairs] + [(e - o) % r for e, o in pairs]


def powers(base: int, count: int, r: int) -> list[int]:
    return list(itertools.accumulate(range(1, count), lambda power, _: power * base % r, initial=1))


def quotient(zkey: Path, witness: list[int], size: int, r: int) -> list[int]:
    """A * B - C at the odd roots of unity of order 2 * size, which is the basis of H."""
    a, b = matrices = [0] * size, [0] * size
    for matrix, row, wire, value in read_constraints(zkey, r):
        matrices[matrix][row] += value * witness[wire]

    non_square = next(n for n in itertools.count(2) if pow(n, r // 2, r) != 1)
    shift = pow(non_square, (r - 1) // (2 * size), r)
    scales = [power * pow(size, -1, r) for power in powers(shift, size, r)]

    def at_odd_roots(values: list[int]) -> list[int]:
        coefficients = fft(values, pow(shift, -2, r), r)
        return fft([c * s for c, s in zip(coefficients, scales, strict=True)], shift**2 % r, r)

    c = [x * y for x, y in zip(a, b, strict=True)]
    return [x * y - z for x, y, z in zip(*map(at_odd_roots, (a, b, c)), strict=True)]


def prove(zkey: Path, wtns: Path, device: str) -> tuple[list[Point], list[int]]:
    """The proof (A, B, C), and the public inputs."""
    key = {name: read_zkey(zkey, name) for name in ("a", "b1", "b2", "c", "h")}
    bases = {
        name: Bases(points.group, points, device=device, progress=draw_progress_bar)
        for name, points in key.items()
    }
    witness = read_wtns(wtns)
    if len(witness) != len(key["a"]):
        raise ValueError(f"the witness has {len(witness)} wires, and the key {len(key['a'])}")
    first_private = len(witness) - len(key["c"])

    # Four MSMs share one upload, and run while this thread does the FFTs for the fifth.
    wires = Scalars(key["a"].group, witness, device=device)
    futures = [bases[name].submit(wires) for name in ("a", "b1", "b2")]
    futures.append(bases["c"].submit(wires[first_private:]))
    values = [int.from_bytes(row.tobytes(), "little") for row in witness]
    order = warpmsm.order(wires.group)
    h = bases["h"].msm(quotient(zkey, values, len(key["h"]), order))
    a, b1, b2, c = (future.result() for future in futures)

    alpha, beta1, beta2, delta1, delta2 = (
        read_zkey(zkey, name)[0]
        for name in ("alpha_g1", "beta_g1", "beta_g2", "delta_g1", "delta_g2")
    )
    r, s = secrets.randbelow(order), secrets.randbelow(order)
    a += alpha + r * delta1
    b2 += beta2 + s * delta2
    c += h + s * a + r * (b1 + beta1)
    return [a, b2, c], values[1:first_private]


def to_json(point: Point) -> list[object]:
    """As snarkjs writes a point: projective, in decimal strings."""
    if isinstance(point.x, tuple) and isinstance(point.y, tuple):
        return [[str(part) for part in value] for value in (point.x, point.y, (1, 0))]
    return [str(point.x), str(point.y), "1"]


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes a Groth16 proof that snarkjs verifies.")
    for name in ("zkey", "wtns", "proof", "public"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--device", default="auto")
    arguments = parser.parse_args()
    try:
        points, public = prove(arguments.zkey, arguments.wtns, arguments.device)
        curve = {"bn254_g1": "bn128", "bls12_381_g1": "bls12381"}[points[0].group]
        proof = dict(zip(("pi_a", "pi_b", "pi_c"), map(to_json, points), strict=True))
        arguments.proof.write_text(json.dumps({**proof, "protocol": "groth16", "curve": curve}))
        arguments.public.write_text(json.dumps([str(value) for value in public]))
    except (ValueError, OSError, warpmsm.DeviceError) as error:
        parser.exit(1, f"{parser.prog}: {error}\n")


if __name__ == "__main__":
    main()
