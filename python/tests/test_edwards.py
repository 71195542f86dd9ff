"""What is particular to jubjub and ed25519: no infinity, and y as the compressed coordinate."""

import contextlib
import hashlib
import itertools

import pytest

import warpmsm
from curves import CURVES, multiple

each_curve = pytest.mark.parametrize(
    "curve", [g for g in warpmsm.groups() if CURVES[g].is_edwards], indirect=True
)


@each_curve
def test_bad_points(curve, device):
    x, y = multiple(curve, 5)
    no_root = next(y for y in range(2, 99) if curve.lift(y) is None)
    for format, bad, cause in [
        ("raw", bytes(64), "is not on the curve"),
        ("raw", curve.encode((x, y + 1)), "is not on the curve"),
        ("raw", curve.encode((x + curve.p, y)), "has a coordinate out of range"),
        ("raw", curve.encode((x | 1 << 255, y)), "has a coordinate out of range"),
        ("arkworks_compressed", no_root.to_bytes(32, "little"), "is not on the curve"),
        ("arkworks_compressed", (curve.p + 1).to_bytes(32, "little"), "has a coordinate out of"),
        ("arkworks_compressed", (1 | 1 << 255).to_bytes(32, "little"), "has flags"),
    ]:
        points = curve.encode(None, format) + bad
        with pytest.raises(ValueError, match=f"index 1 {cause}"):
            warpmsm.Bases(curve.name, points, point_format=format, device=device)


@each_curve
def test_each_point_of_small_order_is_refused(curve, device):
    torsion = (curve.times(curve.r, point) for point in curve.points())
    of_order_8 = next(point for point in torsion if curve.times(4, point))
    for k in range(1, 8):
        point = curve.encode(curve.times(k, of_order_8))
        with pytest.raises(ValueError, match="index 0 is not in the prime-order subgroup"):
            warpmsm.mul(curve.name, point, [1], validate="subgroup", device=device)


@each_curve
@pytest.mark.parametrize("count", [1, 11, 200])
def test_only_the_subgroup_passes_of_the_eight_cosets(curve, count):
    torsion = (curve.times(curve.r, point) for point in curve.points())
    of_order_8 = next(point for point in torsion if curve.times(4, point))
    good = curve.encode_multiples([index % 7 for index in range(count - 1)])
    for log, k in itertools.product(range(1, 6), range(8)):
        point = curve.add(multiple(curve, log), curve.times(k, of_order_8))
        refusal = pytest.raises(ValueError, match=f"index {count - 1} is not in the prime-order")
        with refusal if k else contextlib.nullcontext():
            warpmsm.Bases(curve.name, good + curve.encode(point), device="cpu")


@each_curve
def test_points_of_small_order_are_added_and_saved_as_they_are(curve, tmp_path):
    torsion = (curve.times(curve.r, point) for point in curve.points())
    of_order_8 = next(point for point in torsion if curve.times(4, point))
    points = b"".join(curve.encode(curve.times(k % 8, of_order_8)) for k in range(19))
    options = {"validate": "on_curve", "device": "cpu"}
    warpmsm.Bases(curve.name, points, **options).save(tmp_path / "t")
    pairs = list(itertools.product(range(8), range(8, 16)))
    sums = warpmsm.Bases.load(tmp_path / "t", **options).msm_batch(None, indices=pairs)
    expected = [curve.encode(curve.times((i + j) % 8, of_order_8)) for i, j in pairs]
    assert list(map(bytes, sums)) == expected


@each_curve
@pytest.mark.parametrize("precompute", [None, 4, "bucket_set"])
def test_tables_survive_a_save(curve, device, precompute, tmp_path):
    logs, scalars = [0, *curve.terms(6)[0]], curve.terms(7)[1]
    points = curve.encode_multiples(logs)
    warpmsm.Bases(curve.name, points, precompute=precompute, window=7, device=device).save(
        tmp_path / "t"
    )
    bases = warpmsm.Bases.load(tmp_path / "t", device=device)
    assert bases.msm(scalars).to_bytes() == curve.expected(logs, scalars)
    assert bases.msm([]).to_bytes() == curve.encode(None)


@pytest.mark.group("ed25519")
def test_the_first_public_key_of_rfc_8032(device):
    secret = bytes.fromhex("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60")
    scalar = int.from_bytes(hashlib.sha512(secret).digest()[:32], "little") % 2**254 & -8 | 2**254
    base = bytes.fromhex("58" + "66" * 31)
    (key,) = warpmsm.mul(
        "ed25519", base, [scalar], point_format="arkworks_compressed", device=device
    )
    key[63] |= (key[0] & 1) << 7
    assert (
        key[32:].tobytes().hex()
        == "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"
    )
