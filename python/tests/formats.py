"""Encodes points from the formats' own definitions."""

from fields import parts

ZCASH = ("bls12", "bw6")
WEIERSTRASS = (*ZCASH, "bn254", "grumpkin", "pallas", "vesta", "secp256k1")
EVERY = ("",)

# The starts of the names of the groups that have each format.
FORMATS = {
    "raw": EVERY,
    "montgomery": EVERY,
    "arkworks_0_5": EVERY,
    "barretenberg": (*ZCASH, "bn254", "grumpkin"),
    "zcash": ZCASH,
    "zcash_compressed": (*ZCASH, "jubjub"),
    "arkworks_uncompressed": EVERY,
    "arkworks_compressed": EVERY,
    "arkworks_0_3_uncompressed": WEIERSTRASS,
    "arkworks_0_3_compressed": WEIERSTRASS,
    "gnark_compressed": (*ZCASH, "bn254", "grumpkin", "secp256k1", "jubjub"),
    "halo2_compressed": ("bls12_381", "bn254", "grumpkin", "pallas", "vesta", "secp256k1"),
    "halo2_0_5_compressed": ("bls12_381", "bn254", "grumpkin", "pallas", "vesta", "secp256k1"),
    "sec1": ("secp256k1",),
    "sec1_compressed": ("secp256k1",),
    "rfc8032": ("ed25519",),
    "big_endian": EVERY,
    "evm": ("bn254", "bls12_381"),
    "aztec_transcript": ("bn254", "grumpkin"),
    "jacobian": WEIERSTRASS,
    "projective": WEIERSTRASS,
}


def spare_bits(curve):
    return 8 * curve.size - curve.p.bit_length()


def suits(curve, format):
    return curve.name.startswith(FORMATS[format])


def layout(curve, format):
    """The format that another only stands for on that curve."""
    on_bls12_381 = curve.name.startswith("bls12_381")
    if format == "arkworks_compressed" and not curve.is_edwards:
        return "zcash_compressed" if on_bls12_381 else "arkworks_0_3_compressed"
    if format == "halo2_0_5_compressed" and curve.name in ("pallas", "vesta"):
        return "halo2_compressed"
    if format == "arkworks_uncompressed" and not curve.is_edwards:
        return "zcash" if on_bls12_381 else "arkworks_0_3_uncompressed"
    if format == "gnark_compressed" and curve.name.startswith(ZCASH):
        return "zcash_compressed"
    return "big_endian" if (format, curve.name) == ("gnark_compressed", "secp256k1") else format


def is_compressed(curve, format):
    return layout(curve, format).endswith(("_compressed", "rfc8032"))


def join(values, size, order):
    return b"".join(value.to_bytes(size, order) for value in values)


def flipped(data, index, bits):
    changed = bytearray(data)
    changed[index] ^= bits
    return bytes(changed)


def encode_edwards(curve, point, format):
    x, y = point or (0, 1)
    if format in ("arkworks_compressed", "gnark_compressed"):
        return (y | (x > -x % curve.p) << 255).to_bytes(32, "little")
    if format in ("zcash_compressed", "rfc8032"):
        return (y | x % 2 << 255).to_bytes(32, "little")
    if format in ("montgomery", "arkworks_0_5"):
        x, y = (v * 2**256 % curve.p for v in (x, y))
    return join((x, y), 32, "big" if format == "big_endian" else "little")


def encode_halo2(curve, x, infinite, odd, larger):
    if curve.name.startswith("bls12_381"):
        return flipped(join(x, curve.size, "big"), 0, 0x80 | infinite << 6 | larger << 5)
    data = join(x, curve.size, "little")
    if curve.name == "secp256k1":
        return bytes([odd << 7 | infinite << 6]) + data
    return flipped(data, -1, odd << 7 | (infinite and curve.name not in ("pallas", "vesta")) << 6)


def encode(curve, point, format):
    if curve.is_edwards:
        return encode_edwards(curve, point, format)
    p, size, infinite = curve.p, curve.size, point is None
    x, y = ((0,) * curve.degree,) * 2 if infinite else map(parts, point)
    larger, odd = y[::-1] > tuple(-v % p for v in y[::-1]), y[0] % 2
    in_memory = [v * 256**size % p for v in x + y]

    match layout(curve, format):
        case "raw":
            return join(x + y, size, "little")
        case "big_endian":
            return join(x + y, size, "big")
        case "evm" if curve.name.startswith("bls12_381"):
            return join(x + y, 64, "big")
        case "evm":
            return join(x[::-1] + y[::-1], size, "big")
        case "zcash":
            return flipped(join(x[::-1] + y[::-1], size, "big"), 0, infinite << 6)
        case "zcash_compressed":
            return flipped(join(x[::-1], size, "big"), 0, 0x80 | infinite << 6 | larger << 5)
        case "gnark_compressed":
            return flipped(join(x[::-1], size, "big"), 0, 0x40 if infinite else 0x80 | larger << 6)
        case "arkworks_0_3_compressed" | "arkworks_0_3_uncompressed":
            data = join(x if is_compressed(curve, format) else x + y, size, "little")
            return flipped(data + bytes(spare_bits(curve) < 2), -1, larger << 7 | infinite << 6)
        case "halo2_compressed":
            return encode_halo2(curve, x, infinite, odd, larger)
        case "halo2_0_5_compressed" if curve.name.startswith("bls12_381"):
            return encode(curve, point, "zcash_compressed")[::-1]
        case "halo2_0_5_compressed":
            data = join(x, size, "little") + bytes(spare_bits(curve) < 2)
            return flipped(data, -1, infinite << 7 | odd << 6)
        case "aztec_transcript":
            return join([v >> at & 2**64 - 1 for v in x + y for at in range(0, 256, 64)], 8, "big")
        case "sec1":
            return bytes([0 if infinite else 4]) + join(x + y, size, "big")
        case "sec1_compressed":
            return bytes([0 if infinite else 2 + odd]) + join(x, size, "big")
        case "montgomery":
            return join(in_memory, size, "little")
        case "projective" if infinite:
            return join([0] * curve.degree + [256**size % p], size, "little").ljust(
                3 * curve.degree * size, b"\0"
            )
        case "jacobian" | "projective":
            z = [0 if infinite else 256**size % p, 0][: curve.degree]
            return join(in_memory + z, size, "little")
        case "barretenberg":
            return flipped(join(in_memory, size, "little"), size - 1, infinite << 7)
        case "arkworks_0_5":
            return join(in_memory, size, "little") + infinite.to_bytes(8, "little")
    raise KeyError(format)
