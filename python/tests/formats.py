"""Encodes points from the formats' own definitions."""

from fields import parts

FORMATS = [
    "raw",
    "montgomery",
    "arkworks_0_5",
    "barretenberg",
    "zcash",
    "zcash_compressed",
    "arkworks_compressed",
    "evm",
]


def spare_bits(curve):
    return 8 * curve.size - curve.p.bit_length()


def suits(curve, format):
    if curve.is_edwards:
        return format in ("raw", "montgomery", "arkworks_0_5", "arkworks_compressed")
    if format == "evm":
        return curve.name.startswith(("bn254", "bls12_381"))
    return spare_bits(curve) >= {"zcash": 3, "zcash_compressed": 3, "barretenberg": 2}.get(
        format, 0
    )


def join(values, size, order):
    return b"".join(value.to_bytes(size, order) for value in values)


def encode_edwards(curve, point, format):
    x, y = point or (0, 1)
    if format == "arkworks_compressed":
        return (y | (x > -x % curve.p) << 255).to_bytes(32, "little")
    return join((x, y) if format == "raw" else (v * 2**256 % curve.p for v in (x, y)), 32, "little")


def encode(curve, point, format):
    if curve.is_edwards:
        return encode_edwards(curve, point, format)
    p, size, infinite = curve.p, curve.size, point is None
    x, y = ((0,) * curve.degree,) * 2 if infinite else map(parts, point)
    larger = y[::-1] > tuple(-v % p for v in y[::-1])
    on_bls12_381 = curve.name.startswith("bls12_381")
    if format == "arkworks_compressed" and on_bls12_381:
        format = "zcash_compressed"

    if format == "raw":
        return join(x + y, size, "little")
    if format == "evm":
        return join(x + y, 64, "big") if on_bls12_381 else join(x[::-1] + y[::-1], size, "big")
    if format.startswith("zcash"):
        compressed = format == "zcash_compressed"
        data = join(x[::-1] + (() if compressed else y[::-1]), size, "big")
        return (
            bytes([data[0] | compressed << 7 | infinite << 6 | (compressed and larger) << 5])
            + data[1:]
        )
    if format == "arkworks_compressed":
        data = join(x, size, "little") + bytes(spare_bits(curve) < 2)
        return data[:-1] + bytes([data[-1] | larger << 7 | infinite << 6])

    values = [v * 256**size % p for v in x + y]
    if format == "barretenberg":
        values[0] |= infinite << (8 * size - 1)
    flag = infinite.to_bytes(8, "little") if format == "arkworks_0_5" else b""
    return join(values, size, "little") + flag
