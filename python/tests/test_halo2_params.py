"""The reader of halo2's KZG parameters."""

import struct

import pytest

from snarkjs_files import G1, G2, halo2_params, points
from warpmsm.io import read_halo2_params

FILE = halo2_params(2)


def processed(format, g=(1, 2, 3, 4), lagrange=(5, 6, 7, 8), in_g2=(1, 2)):
    in_g1 = G1.encode_multiples([*g, *lagrange], format)
    return struct.pack("<I", len(g).bit_length() - 1) + in_g1 + G2.encode_multiples(in_g2, format)


@pytest.mark.group("bn254_g1", "bn254_g2")
@pytest.mark.parametrize("format", ["halo2_compressed", "halo2_0_5_compressed"])
def test_the_flags_of_either_version_are_told_by_any_point_that_has_one(format):
    for g, lagrange, s in [
        ((1, -1), (1, 1), 1),
        ((1, 1), (1, 0), 1),
        ((1,), (1,), -1),
        ((1,), (1,), 1),
    ]:
        file = processed(format, g, lagrange, (s, s))
        sections = ((G1, "g", g), (G1, "g_lagrange", lagrange), (G2, "s_g2", [s]))
        for curve, section, logs in sections:
            assert read_halo2_params(file, section).to_bytes() == curve.encode_multiples(logs)


def test_every_section(tmp_path):
    path = tmp_path / "kzg.params"
    path.write_bytes(FILE)
    assert bytes(read_halo2_params(path)) == points(G1, 1, 4)
    places = {"g_lagrange": (G1, 100, 4), "g2": (G2, 1, 1), "s_g2": (G2, 2, 1)}
    for section, place in places.items():
        found = read_halo2_params(path, section=section)
        assert (found.group, found.format) == (place[0].name, "montgomery")
        assert bytes(found) == points(*place)


@pytest.mark.parametrize(
    ("content", "section", "message"),
    [
        (FILE[:3], "g", "the header is cut short"),
        (FILE[:-1], "g", "cut short: it has 771 bytes, where its header calls for 772"),
        (FILE + b"\n", "g", "has 773 bytes"),
        (FILE[:388], "g", "cut short: it has 388 bytes, where its header calls for 772"),
        (
            processed("halo2_compressed")[:-1],
            "g",
            "it has 387 bytes, where its header calls for 388",
        ),
        (struct.pack("<I", 28) + FILE[4:], "g", "cut short"),
        (struct.pack("<I", 64) + FILE[4:], "g", "the kind of file is not known"),
        # Noir has plain big-endian points, and Mina an array of MessagePack.
        (G1.encode_multiples(range(1, 9), "big_endian"), "g", "the kind of file is not known"),
        (bytes([0x92, 0xDD, 0, 1, 0, 0, 0xC4, 0x21]) + bytes(33), "g", "kind of file is not known"),
        (FILE, "w", "unknown section 'w': expected one of g, g_lagrange"),
        (FILE[:196] + bytes(576), "g", "g has only zeros for point 3"),
        (FILE[:452] + bytes(320), "g_lagrange", "g_lagrange has only zeros for point 3"),
    ],
    ids=range(12),
)
def test_malformed_files(content, section, message):
    with pytest.raises(ValueError, match=message):
        read_halo2_params(content, section)
