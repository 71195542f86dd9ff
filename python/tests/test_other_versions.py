"""Bytes that other versions of arkworks, halo2curves and halo2 wrote, by data/other_versions."""

import json
from pathlib import Path

import pytest

import warpmsm
from curves import CURVES
from warpmsm import Point, PointSet
from warpmsm.io import read_halo2_params

WRITTEN = {
    name: bytes.fromhex(digits)
    for name, digits in json.loads(
        (Path(__file__).parent / "data" / "other_versions.json").read_text()
    ).items()
}
OLD_HALO2 = {"compressed": "halo2_0_5_compressed", "uncompressed": "arkworks_uncompressed"}
NEW_HALO2 = {"compressed": "halo2_compressed", "uncompressed": "raw"}
# As docs/formats.md has them.
FORMATS = {
    "arkworks_0_3": {kind: f"arkworks_0_3_{kind}" for kind in ("compressed", "uncompressed")},
    **dict.fromkeys(["axiom", "halo2curves_0_5", "halo2curves_0_6"], OLD_HALO2),
    **dict.fromkeys(["halo2curves_0_7", "halo2curves_0_9"], NEW_HALO2),
}
EXCEPTIONS = {
    "arkworks_0_3 jubjub compressed": [],
    "arkworks_0_3 jubjub uncompressed": ["arkworks_uncompressed"],
    "axiom ed25519 compressed": ["rfc8032"],
}


def formats_of(name):
    library, group, kind = name.split()
    formats = [FORMATS[library].get(kind, kind)]
    if library == "arkworks_0_3" and not group.startswith("bls12_381"):
        formats.append(f"arkworks_{kind}")
    return EXCEPTIONS.get(name, formats)


LISTS = [
    pytest.param(*name.split(), format, marks=pytest.mark.group(name.split()[1]))
    for name in WRITTEN
    if name.split()[0] in FORMATS
    for format in formats_of(name)
]


@pytest.mark.parametrize(("library", "group", "kind", "format"), LISTS)
def test_the_multiples_of_the_generator(library, group, kind, format, device):
    data = WRITTEN[f"{library} {group} {kind}"]
    points = warpmsm.mul(group, data, [1], point_format=format, device=device)
    curve, second = CURVES[group], Point.from_bytes(group, points[1])
    assert second == Point.generator(group)
    assert [bytes(row) for row in points] == [bytes(log * second) for log in range(6)]

    written = PointSet(group, points).to_bytes(format)
    # Each format has one spelling of a point, except for Z and for arkworks' needless bits.
    count = {"compressed": 6, "projective": 1}.get(kind, 6 if format == "raw" else 0)
    size = count * len(curve.encode(None, format))
    assert written[:size] == data[:size]


@pytest.mark.group("bls12_381_g1", "bls12_381_g2")
@pytest.mark.parametrize("group", ["bls12_381_g1", "bls12_381_g2"])
@pytest.mark.parametrize("kind", ["compressed", "uncompressed"])
def test_a_later_arkworks_format_is_refused_with_advice(group, kind):
    data = WRITTEN[f"arkworks_0_3 {group} {kind}"]
    with pytest.raises(ValueError, match=f"do decode as 'arkworks_0_3_{kind}'$"):
        warpmsm.Bases(group, data, point_format=f"arkworks_{kind}")


@pytest.mark.group("jubjub")
def test_the_compressed_edwards_points_of_arkworks_0_3_have_no_format():
    data, format = WRITTEN["arkworks_0_3 jubjub compressed"], "arkworks_0_3_compressed"
    assert int.from_bytes(data[32:64], "little") % 2**255 == Point.generator("jubjub").x
    with pytest.raises(ValueError, match=f"'{format}' is for Weierstrass curves, not for jubjub"):
        warpmsm.Bases("jubjub", data, point_format=format)


@pytest.mark.group("bn254_g1", "bn254_g2")
@pytest.mark.parametrize("section", ["g", "g_lagrange", "g2", "s_g2"])
def test_processed_parameters_have_the_raw_ones_points(section):
    raw = WRITTEN["halo2-axiom RawBytes"]
    expected = read_halo2_params(raw, section).to_bytes()
    assert read_halo2_params(WRITTEN["halo2-axiom Processed"], section).to_bytes() == expected

    lists = (read_halo2_params(raw, name) for name in ("g", "g_lagrange", "g2", "s_g2"))
    newer = raw[:4] + b"".join(points.to_bytes("halo2_compressed") for points in lists)
    assert read_halo2_params(newer, section).to_bytes() == expected


def test_zcashs_parameters_are_of_another_kind():
    with pytest.raises(ValueError, match="the kind of file is not known"):
        read_halo2_params(WRITTEN["halo2_proofs"])
