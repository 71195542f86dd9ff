"""Small key files. Those in snarkjs's formats are maps from a section's id to its payload."""

import struct

from curves import CURVES

G1, G2 = CURVES["bn254_g1"], CURVES["bn254_g2"]


def points(curve, first, count):
    return curve.encode_multiples(range(first, first + count), "montgomery")


def prime(value):
    return struct.pack("<I", 32) + value.to_bytes(32, "little")


def pack(kind, sections):
    parts = [struct.pack("<IQ", key, len(data)) + data for key, data in sections.items()]
    return struct.pack("<4sII", kind.encode(), 2 if kind == "wtns" else 1, len(parts)) + b"".join(
        parts
    )


def unpack(file):
    result, at = {}, 12
    while at < len(file):
        key, length = struct.unpack_from("<IQ", file, at)
        result[key], at = file[at + 12 : at + 12 + length], at + 12 + length
    return result


def key_with_powers(protocol, count):
    """A PLONK key for the protocol 2, or an fflonk key for 10, on a domain of two."""
    header = prime(G1.p) + prime(G1.r) + struct.pack("<III", 3, 1, 2)
    place = {2: 14, 10: 16}[protocol]
    return {1: struct.pack("<I", protocol), 2: header, place: points(G1, 1, count)}


def halo2_params(k):
    g1 = points(G1, 1, 2**k) + points(G1, 100, 2**k)
    return struct.pack("<I", k) + g1 + points(G2, 1, 2)


# Each section of points: its id, its group, the log of its first point, and their number.
PLACES = {
    "ptau": {
        "tau_g1": (2, G1, 10, 3),
        "tau_g2": (3, G2, 20, 2),
        "alpha_tau_g1": (4, G1, 30, 2),
        "beta_tau_g1": (5, G1, 40, 2),
        "beta_g2": (6, G2, 50, 1),
        "lagrange_g1": (12, G1, 60, 7),
        "lagrange_g2": (13, G2, 70, 3),
        "alpha_lagrange_g1": (14, G1, 80, 3),
        "beta_lagrange_g1": (15, G1, 90, 3),
    },
    "zkey": {
        "alpha_g1": (2, G1, 1, 1),
        "beta_g1": (2, G1, 2, 1),
        "beta_g2": (2, G2, 3, 1),
        "gamma_g2": (2, G2, 4, 1),
        "delta_g1": (2, G1, 5, 1),
        "delta_g2": (2, G2, 6, 1),
        "h": (9, G1, 50, 4),
        "ic": (3, G1, 60, 2),
        "a": (5, G1, 10, 3),
        "b1": (6, G1, 20, 3),
        "b2": (7, G2, 30, 3),
        "c": (8, G1, 40, 1),
    },
    "wtns": {},
}
WITNESS = [1, 7, G1.r - 1]


def sections(kind):
    result = {
        "ptau": {1: prime(G1.p) + struct.pack("<II", 1, 28)},
        "zkey": {
            1: struct.pack("<I", 1),
            2: prime(G1.p) + prime(G1.r) + struct.pack("<III", 3, 1, 4),
        },
        "wtns": {
            1: prime(G1.r) + struct.pack("<I", len(WITNESS)),
            2: b"".join(value.to_bytes(32, "little") for value in WITNESS),
        },
    }[kind]
    for key, *place in PLACES[kind].values():
        result[key] = result.get(key, b"") + points(*place)
    return result
