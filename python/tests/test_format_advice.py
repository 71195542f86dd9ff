"""A point that does not decode is reported with its assumed format, and any that would do."""

import numpy as np
import pytest

import warpmsm
from curves import CURVES
from formats import flipped

CURVE = CURVES["bn254_g1"]
pytestmark = pytest.mark.group(CURVE.name)

LOGS = [0, *range(3, 42)]


def complaint(call, *arguments, **options):
    with pytest.raises(ValueError, match=r"^the point at index") as error:
        call(CURVE.name, *arguments, **options)
    return str(error.value)


@pytest.mark.parametrize(
    ("named", "actual"),
    [
        ("raw", "montgomery"),
        ("montgomery", "big_endian"),
        ("raw", "arkworks_uncompressed"),
        ("raw", "gnark_compressed"),
        ("arkworks_compressed", "gnark_compressed"),
        ("gnark_compressed", "raw"),
    ],
)
def test_the_right_format_is_suggested(device, named, actual):
    points = CURVE.encode_multiples(LOGS, actual)
    message = complaint(warpmsm.Bases, points, point_format=named, device=device)
    assert f"when read as '{named}'; the first points do decode as '{actual}'" in message


def test_every_call_that_decodes_gives_the_advice(device):
    point = CURVE.encode_multiples([7], "montgomery")
    spaced = np.frombuffer((point + bytes(9)) * 3, np.uint8).reshape(3, -1)[:, :64]
    expected = (
        "the point at index 0 is not on the curve when read as 'raw'; "
        "the first points do decode as 'montgomery'"
    )
    assert complaint(warpmsm.msm, spaced, [1, 2, 3], device=device) == expected
    assert complaint(warpmsm.mul, point, [1, 2], device=device) == expected
    assert complaint(warpmsm.Point.from_bytes, point) == expected


def test_formats_that_differ_only_in_sign_are_all_listed():
    points = CURVE.encode_multiples(LOGS, "halo2_compressed")
    message = complaint(warpmsm.Bases, points, point_format="gnark_compressed")
    assert message.endswith("as 'arkworks_compressed' or as 'halo2_compressed'")


@pytest.mark.parametrize("index", [1, 39])
def test_a_damaged_point_gets_no_suggestion(device, index):
    points = flipped(CURVE.encode_multiples(LOGS), 64 * index + 32, 1)
    message = complaint(warpmsm.Bases, points, device=device)
    assert message == f"the point at index {index} is not on the curve when read as 'raw'"
