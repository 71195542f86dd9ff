"""Every format of every group, on every back end, against an independent encoder."""

import random

import numpy as np
import pytest

import warpmsm
from curves import CURVES, multiple
from fields import Fp2, parts, square_root
from formats import FORMATS, flipped, is_compressed, join, layout, spare_bits, suits
from warpmsm import Point

pytestmark = pytest.mark.every_group

LOGS = [1, 0, 5, -5, 2**40, -1]

# test_edwards.py has the bad points of the others.
with_infinity = pytest.mark.parametrize(
    "curve", [g for g in warpmsm.groups() if not CURVES[g].is_edwards], indirect=True
)


def refuses(curve, device, format, bad, cause, **options):
    points = curve.encode(None, format) + bad
    with pytest.raises(ValueError, match=f"index 1 {cause}"):
        warpmsm.Bases(curve.name, points, point_format=format, device=device, **options)


@pytest.mark.parametrize("format", FORMATS)
def test_points_in(curve, device, format):
    if not suits(curve, format):
        with pytest.raises(ValueError, match=f"format '{format}' .*{curve.name}"):
            warpmsm.msm(curve.name, b"", [], point_format=format, device=device)
        return
    scalars = np.array([1, 2, 4, 8, 16, 32], np.uint8)
    points = curve.encode_multiples(LOGS, format)
    options = {"point_format": format, "scalar_format": "int", "device": device}
    result = warpmsm.msm(curve.name, points, scalars, **options)
    assert result.to_bytes() == curve.expected(LOGS, scalars.tolist())


def test_points_out(curve):
    for log in LOGS:
        point = Point.from_bytes(curve.name, curve.encode_multiples([log]))
        for format in (name for name in FORMATS if suits(curve, name)):
            assert point.to_bytes(format) == curve.encode_multiples([log], format), format


def test_a_point_set_goes_from_any_format_to_any_other(curve):
    """There are points for two rounds of the lanes and a few over, with the identity among them."""
    logs = [*LOGS, *range(-7, 7)]
    encoded = {name: curve.encode_multiples(logs, name) for name in FORMATS if suits(curve, name)}
    for given, data in encoded.items():
        points = warpmsm.PointSet(curve.name, data, given)
        for wanted, expected in encoded.items():
            assert points.to_bytes(wanted) == expected, (given, wanted)


@pytest.mark.parametrize("format", ["raw", "arkworks_compressed"])
@with_infinity
def test_a_point_set_names_its_first_bad_point(curve, format):
    no_root = next(x for x in curve.coordinates() if any(parts(x)) and curve.lift(x) is None)
    bad = curve.encode((no_root, multiple(curve, 5)[1]), format)
    good = curve.encode_multiples([3], format)
    points = warpmsm.PointSet(curve.name, 1045 * good + bad + 3 * good + bad + 40 * good, format)
    with pytest.raises(ValueError, match="index 1045 is not on the curve"):
        points.to_bytes("big_endian")


@with_infinity
def test_bytes_that_mean_nothing_may_hold_anything(curve, device):
    junk = random.Random(1).randbytes
    coordinates = len(curve.encode(None))
    cases = {
        "arkworks_0_5": junk(coordinates)
        + b"\x01"
        + junk(7)
        + curve.encode_multiples([3], "arkworks_0_5")[:-7]
        + junk(7)
    }
    if suits(curve, "barretenberg"):
        values = [
            v * 256**curve.size % curve.p + curve.p for c in multiple(curve, 3) for v in parts(c)
        ]
        cases["barretenberg"] = b"\xff" * coordinates + join(values, curve.size, "little")
    for format, points in cases.items():
        result = warpmsm.msm(curve.name, points, [1, 2], point_format=format, device=device)
        assert result.to_bytes() == curve.expected([3], [2]), format


@with_infinity
def test_a_flag_makes_infinity_of_a_points_own_coordinates(curve, device):
    for format, byte, bit in [("arkworks_0_5", -8, 1), ("barretenberg", curve.size - 1, 0x80)]:
        if suits(curve, format):
            point = curve.encode_multiples([3], format)
            points = flipped(point, byte, bit) + point
            result = warpmsm.msm(curve.name, points, [1, 2], point_format=format, device=device)
            assert result.to_bytes() == curve.expected([3], [2]), format


@with_infinity
def test_bad_uncompressed_points(curve, device):
    size, good = curve.size, multiple(curve, 5)
    for format in (
        name for name in FORMATS if suits(curve, name) and not is_compressed(curve, name)
    ):
        off_curve = good[0], (good[1] + 1) % curve.p
        refuses(curve, device, format, curve.encode(off_curve, format), "is not on the curve")
        if format.startswith(("arkworks", "barretenberg", "zcash")):
            zeros = bytes(len(curve.encode(None, format)))
            refuses(curve, device, format, zeros, "is not on the curve")

    bounds = dict.fromkeys(["raw", "montgomery", "arkworks_0_5"], curve.p)
    bounds["barretenberg"] = 2 * curve.p
    for element in range(2 * curve.degree):
        for format, bound in bounds.items():
            if suits(curve, format):
                bad = bytearray(curve.encode(good, format))
                bad[element * size : (element + 1) * size] = bound.to_bytes(size, "little")
                refuses(curve, device, format, bad, "has a coordinate out of range")

    refuses(
        curve,
        device,
        "arkworks_0_5",
        flipped(curve.encode(good, "arkworks_0_5"), -8, 2),
        "has flags",
    )
    if suits(curve, "zcash"):
        for bits, cause in [(0x80, "has flags"), (0x20, "has flags"), (0x40, "has the infinity")]:
            refuses(curve, device, "zcash", flipped(curve.encode(good, "zcash"), 0, bits), cause)


@pytest.mark.parametrize("format", ["arkworks_uncompressed", "arkworks_0_3_uncompressed"])
@with_infinity
def test_arkworks_infinity_may_have_a_y_of_one_and_no_other(curve, device, format):
    if layout(curve, format) == "zcash":  # It has no such infinity.
        bad = flipped(curve.encode(None, format), -1, 1)
        return refuses(curve, device, format, bad, "has the infinity")
    infinity, y = curve.encode(None, format), curve.degree * curve.size
    points = flipped(infinity, y, 1) + curve.encode_multiples([3], format)
    total = warpmsm.msm(curve.name, points, [5, 7], point_format=format, device=device)
    assert total.to_bytes() == curve.expected([3], [7])
    for byte, bits in ((y, 2), (0, 1), (y + 4, 1)):
        refuses(curve, device, format, flipped(infinity, byte, bits), "has the infinity")
    return None


def bad_flags(curve, format):
    """Bits to flip in a compressed point, or in infinity: which, the byte, the bits, the cause."""
    on_bls12 = curve.name.startswith(("bls12", "bw6"))
    not_alone, unknown = "has the infinity flag", "has flags"
    if layout(curve, format) == "zcash_compressed" or (format.startswith("halo2") and on_bls12):
        byte = -1 if format == "halo2_0_5_compressed" else 0
        lacking = ("point", byte, 0x80, "lacks the compression")
        return [("point", byte, 0x40, not_alone), ("infinity", byte, 0x20, not_alone), lacking]
    if format == "gnark_compressed":
        return [("infinity", 0, 0x40, "lacks the compression"), ("infinity", -1, 1, not_alone)]
    if format == "sec1_compressed":
        return [
            ("point", 0, 4, unknown),
            ("infinity", 0, 1, unknown),
            ("infinity", 5, 1, not_alone),
        ]
    if layout(curve, format) == "halo2_compressed" and spare_bits(curve) == 1:
        return [("infinity", -1, 0x80, "is not on the curve")]
    byte = 0 if (format, curve.name) == ("halo2_compressed", "secp256k1") else -1
    added = [("point", byte, 1, unknown)] if spare_bits(curve) < 2 else []
    infinity, sign = (0x80, 0x40) if format == "halo2_0_5_compressed" else (0x40, 0x80)
    return [("point", byte, infinity, not_alone), ("infinity", byte, sign, not_alone), *added]


@pytest.mark.parametrize("validate", ["on_curve", "none"])
@with_infinity
def test_bad_compressed_points(curve, device, validate):
    good = multiple(curve, 5)
    no_root = next(x for x in curve.coordinates() if any(parts(x)) and curve.lift(x) is None)
    for format in (name for name in FORMATS if suits(curve, name) and is_compressed(curve, name)):
        cases = [
            (curve.encode((no_root * 0 + curve.p, good[1]), format), "has a coordinate out of"),
            (curve.encode((no_root, good[1]), format), "is not on the curve"),
        ]
        for which, byte, bits, cause in bad_flags(curve, format):
            encoded = curve.encode(good if which == "point" else None, format)
            cases.append((flipped(encoded, byte, bits), cause))
        # These have y = 0, which has no larger root.
        for x in {"bw6_761_g1": [1], "bls12_377_g1": [curve.p - 1]}.get(curve.name, []):
            cases.append((curve.encode((x, curve.p - 1), format), "has flags"))
        for bad, cause in cases:
            refuses(curve, device, format, bad, cause, validate=validate)


@pytest.mark.group("secp256k1")
@pytest.mark.parametrize("prefix", [2, 3, 5, 6, 7])
def test_sec1_takes_only_its_own_prefix(device, prefix):
    curve = CURVES["secp256k1"]
    bad = bytes([prefix]) + curve.encode_multiples([5], "big_endian")
    refuses(curve, device, "sec1", bad, "has flags")


@pytest.mark.parametrize(
    "curve", [g for g in warpmsm.groups() if g.startswith(("bn254", "pallas"))], indirect=True
)
def test_arkworks_need_not_flag_the_sign_of_an_uncompressed_point(curve):
    for log in (5, -5):
        encoded = curve.encode_multiples([log], "arkworks_uncompressed")
        point = Point.from_bytes(curve.name, flipped(encoded, -1, 0x80), "arkworks_uncompressed")
        assert point.to_bytes() == curve.encode_multiples([log])


@pytest.mark.parametrize(
    "curve", [g for g in warpmsm.groups() if CURVES[g].degree == 2], indirect=True
)
def test_compressed_points_whose_y_has_a_zero_part(curve, device):
    """x^3 + b lies in Fp for these, which is a case of its own for both the root and its sign."""
    p, b, found = curve.p, curve.b, {}
    for x1 in range(1, 99):
        x0_squared = (-b.c1 - b.u_squared * x1**3) * pow(3 * x1, -1, p) % p
        if (x0 := square_root(x0_squared, p)) is not None:
            x, y = curve.lift(Fp2(x0, x1, b.u_squared))
            found[y.c0 == 0] = [(x, y), (x, -1 * y % p)]
            if len(found) == 2:
                break
    format = "arkworks_compressed"
    for point in found[True] + found[False]:
        encoded = curve.encode(point, format)
        options = {"point_format": format, "validate": "on_curve", "device": device}
        result = warpmsm.msm(curve.name, encoded, [1], **options)  # They lie outside the subgroup.
        assert (result.to_bytes(), result.to_bytes(format)) == (curve.encode(point), encoded)


@pytest.mark.parametrize("format", ["raw", "big_endian", "montgomery"])
def test_scalar_formats_take_any_bytes_mod_r(curve, device, format):
    size = curve.scalar_size
    rows = [random.Random(log).randbytes(size) for log in LOGS[2:]] + [bytes(size), b"\xff" * size]
    scale = pow(256, -size, curve.r) if format == "montgomery" else 1
    order = "big" if format == "big_endian" else "little"
    scalars = [scale * int.from_bytes(row, order) for row in rows]
    bases = warpmsm.Bases(curve.name, curve.encode_multiples(LOGS), device=device)
    result = bases.msm(b"".join(rows), scalar_format=format)
    assert result.to_bytes() == curve.expected(LOGS, scalars)
