"""Bad input is refused with its cause."""

import os
import subprocess
import sys

import pytest

import warpmsm
from curves import multiple
from formats import spare_bits


def test_length_mismatch(curve):
    points = curve.encode_multiples([1, 2, 3])
    with pytest.raises(ValueError, match="3 points but 2 scalars"):
        warpmsm.msm(curve.name, points, [1, 2])
    with pytest.raises(ValueError, match="not a multiple of"):
        warpmsm.msm(curve.name, points[:-1], [1, 2, 3])
    bases = warpmsm.Bases(curve.name, points)
    with pytest.raises(ValueError, match="2 scalars at offset 2, but there are 3 bases"):
        bases.msm([1, 2], offset=2)
    for offset in (-1, 4, 2**70):
        with pytest.raises(ValueError, match=f"offset {offset} is outside"):
            bases.msm([], offset=offset)


def test_bad_coordinates(curve, device):
    x, y = multiple(curve, 5)
    good = curve.encode_multiples([1, 2])
    room = int(spare_bits(curve) > 0)  # Where p fills its bytes, p stands in for x + p.
    for bad, cause in [
        ((x, y + 1), "is not on the curve"),
        ((x, y * 0), "is not on the curve"),
        ((x * room + curve.p, y), "has a coordinate out of range"),
        ((x, y * room + curve.p), "has a coordinate out of range"),
        ((x * 0 + curve.p, y * 0), "has a coordinate out of range"),
    ]:
        encoded = curve.encode(bad)
        with pytest.raises(ValueError, match=f"index 2 {cause}"):
            warpmsm.msm(curve.name, good + encoded + encoded, [1, 1, 0, 1], device=device)


def test_the_wrong_point_format_is_noticed(curve, device):
    points = curve.encode(None) + curve.encode_multiples([9], "montgomery")
    with pytest.raises(ValueError, match="index 1 is not on the curve"):
        warpmsm.Bases(curve.name, points, device=device)


@pytest.mark.parametrize(
    ("option", "value", "error", "message"),
    [
        ("point_format", "affine", ValueError, "unknown point format 'affine': expected one of"),
        ("point_format", "", ValueError, "unknown point format ''"),
        ("scalar_format", "hex", ValueError, "unknown scalar format 'hex'"),
        ("scalar_format", "", ValueError, "unknown scalar format ''"),
        ("device", "gpu", ValueError, "unknown device 'gpu'"),
        ("device", 0, TypeError, "device must be a string"),
        ("validate", "all", ValueError, "unknown validation 'all'"),
        ("threads", 0, ValueError, "threads is out of range"),
        ("threads", 1.5, TypeError, "integer"),
        ("window", 0, ValueError, "window is out of range"),
        ("window", 25, ValueError, "window must be from 2 to 24"),
        ("window", 2**64, ValueError, "window is out of range"),
    ],
)
def test_bad_options(option, value, error, message):
    with pytest.raises(error, match=message):
        warpmsm.msm(warpmsm.groups()[0], b"", b"", **{option: value})


def test_unknown_group():
    with pytest.raises(ValueError, match=f"unknown group 'bn128'.*{warpmsm.groups()[0]}"):
        warpmsm.msm("bn128", b"", [])


def test_cuda_without_a_gpu():
    script = """
import warpmsm
assert warpmsm.devices() == []
try:
    warpmsm.msm(warpmsm.groups()[0], b"", [], device="cuda")
except warpmsm.DeviceError as error:
    print(error)
"""
    # A launcher supplies its GPU through the loader's variables.
    unlaunched = {k: v for k, v in os.environ.items() if k not in ("LD_PRELOAD", "LD_LIBRARY_PATH")}
    output = subprocess.check_output(
        [sys.executable, "-c", script], env=unlaunched | {"CUDA_VISIBLE_DEVICES": "-1"}, text=True
    )
    assert output.startswith("no GPU can be used: ")
