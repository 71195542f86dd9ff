"""The reader of halo2's KZG parameters."""

import struct

import pytest

from snarkjs_files import G1, G2, halo2_params, points
from warpmsm.io import read_halo2_params

FILE = halo2_params(2)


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
        (FILE[:388], "g", "points are compressed"),
        (struct.pack("<I", 28) + FILE[4:], "g", "cut short"),
        (struct.pack("<I", 64) + FILE[4:], "g", "has k = 64"),
        (FILE, "w", "unknown section 'w': expected one of g, g_lagrange"),
        (FILE[:196] + bytes(576), "g", "g has only zeros for point 3"),
        (FILE[:452] + bytes(320), "g_lagrange", "g_lagrange has only zeros for point 3"),
    ],
    ids=range(9),
)
def test_malformed_files(content, section, message):
    with pytest.raises(ValueError, match=message):
        read_halo2_params(content, section)
