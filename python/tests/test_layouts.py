"""Other libraries' memory and serialisations, under the formats that docs/formats.md names."""

import itertools
import json
from pathlib import Path

import pytest

import warpmsm
from warpmsm import Point

LIBRARIES = ["arkworks", "arkworks_0_6", "gnark_crypto", "halo2curves", "blst", "twisted_edwards"]
GNARK_BW6_761_G2 = Path(__file__).parent / "data" / "bw6_761_g2.json"


def point_formats(library, group):
    """Our name for each form of that library's points."""
    on_zcash_curve = group.startswith(("bls12", "bw6"))
    if library == "gnark_crypto":
        whole = "zcash" if on_zcash_curve else "evm" if group.startswith("bn254") else "big_endian"
        names = "montgomery", "gnark_compressed", whole
    elif library == "halo2curves":
        names = "montgomery", "halo2_compressed", "big_endian" if on_zcash_curve else "raw"
    elif library == "blst":
        names = "montgomery", "zcash_compressed", "zcash"
    else:
        memory = "montgomery" if library == "arkworks_0_6" else "arkworks_0_5"
        names = memory, "arkworks_compressed", "arkworks_uncompressed"
    return dict(zip(["memory", "compressed", "uncompressed"], names, strict=True))


def scalar_formats(library):
    if library == "blst":
        return {"memory": "raw", "fr_memory": "montgomery", "serialized": "big_endian"}
    if library == "gnark_crypto":
        return {"memory": "montgomery", "serialized": "big_endian"}
    plain = {"bigint_memory": "raw"} if library != "halo2curves" else {}
    return {"memory": "montgomery", "serialized": "raw"} | plain


@pytest.fixture(params=LIBRARIES)
def library(request):
    return request.param


@pytest.fixture
def cases(vectors, library):
    groups = json.loads((vectors / "layouts" / f"{library}.json").read_text())["groups"]
    if library == "gnark_crypto":
        groups |= json.loads(GNARK_BW6_761_G2.read_text())["groups"]
    built = {name: case for name, case in groups.items() if name in warpmsm.groups()}
    if not built:
        pytest.skip("its group is not in this build")
    return built


def joined(items, form):
    return bytes.fromhex("".join(item[form] for item in items))


def test_sums(cases, library, device):
    for group, case in cases.items():
        points, scalars = point_formats(library, group).items(), scalar_formats(library).items()
        pairs = zip(itertools.cycle(points), itertools.cycle(scalars))
        pairs = itertools.islice(pairs, max(len(points), len(scalars)))
        for (point_form, point_format), (scalar_form, scalar_format) in pairs:
            result = warpmsm.msm(
                group,
                joined(case["points"], point_form),
                joined(case["scalars"], scalar_form),
                point_format=point_format,
                scalar_format=scalar_format,
                device=device,
            )
            assert result.to_bytes(point_format).hex() == case["msm"][point_form], group


def test_each_point_both_ways(cases, library):
    def integers(value):
        return int(value, 16) if isinstance(value, str) else tuple(map(integers, value))

    for group, case in cases.items():
        for form, format in point_formats(library, group).items():
            for item in case["points"]:
                point = Point.from_bytes(group, bytes.fromhex(item[form]), format)
                assert (point.x, point.y) == (integers(item["x"]), integers(item["y"]))
                assert point.to_bytes(format).hex() == item[form], (group, form)
