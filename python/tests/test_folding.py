"""`mul` with `plus`."""

import numpy as np
import pytest

import warpmsm
from formats import flipped
from isolated import CURVE, cuda_runtime, profile
from warpmsm import PointSet

# Times 1 or 3, these meet an equal point, an opposite one, and infinity on either side or both.
HIGH = [2, 2, 2, 2, 0, 5, 0, 7]
LOW = [2, -2, 6, -6, 4, 0, 0, 9]


@pytest.mark.every_group
def test_by_one_scalar(curve, device):
    high, low = curve.encode_multiples(HIGH), curve.encode_multiples(LOW)
    for u in (1, -1, 3, 0, 3**150):
        folded = warpmsm.mul(curve.name, high, [u], plus=low, device=device)
        logs = [a + u * b for a, b in zip(LOW, HIGH, strict=True)]
        assert folded.tobytes() == curve.encode_multiples(logs), u


@pytest.mark.parametrize("points", [1, 300])
@pytest.mark.parametrize("scalars", [1, 300])
@pytest.mark.parametrize("addends", [1, 300])
def test_any_list_of_one_is_repeated(device, points, scalars, addends):
    high, u, low = np.resize(HIGH, points), np.resize([3, 1, -1], scalars), np.resize(LOW, addends)
    folded = warpmsm.mul(
        CURVE.name,
        CURVE.encode_multiples(high.tolist()),
        u.astype(np.int8),
        plus=CURVE.encode_multiples(low.tolist()),
        scalar_format="int",
        device=device,
        memory_limit=60_000,
    )
    assert folded.tobytes() == CURVE.encode_multiples((high * u + low).tolist())


def test_each_list_has_its_own_format_unless_one_is_named(device):
    expected = CURVE.encode_multiples([a + b for a, b in zip(LOW, HIGH, strict=True)])
    high = PointSet(CURVE.name, CURVE.encode_multiples(HIGH, "montgomery"), "montgomery")
    low = CURVE.encode_multiples(LOW, "arkworks_compressed")
    for plus in (CURVE.encode_multiples(LOW), PointSet(CURVE.name, low, "arkworks_compressed")):
        assert warpmsm.mul(CURVE.name, high, [1], plus=plus, device=device).tobytes() == expected
    options = {"plus": CURVE.encode_multiples(LOW, "montgomery"), "point_format": "montgomery"}
    assert warpmsm.mul(CURVE.name, bytes(high), [1], **options).tobytes() == expected


def test_bad_addends(device):
    points = CURVE.encode_multiples([1, 2, 3])
    for plus, message in [
        (flipped(points, len(points) // 3, 1), "^plus: the point at index 1 is not on the curve"),
        (CURVE.encode_multiples([1, 2, 3], "montgomery"), "^plus: .* decode as 'montgomery'"),
        (points[:-1], "^plus: the points have a length of"),
        (points * 2, "3 products but 6 points in plus"),
        (b"", "3 products but 0 points in plus"),
    ]:
        with pytest.raises(ValueError, match=message):
            warpmsm.mul(CURVE.name, points, [5], plus=plus, device=device)
    assert len(warpmsm.mul(CURVE.name, b"", [5], plus=b"", device=device)) == 0


def fold_by(u):
    points = CURVE.encode_multiples([2, 3]) * 16
    warpmsm.mul(CURVE.name, points, [u], device="cuda")  # The first call has a self-test.
    cuda_runtime().cudaProfilerStart()
    warpmsm.mul(CURVE.name, points, [u], plus=CURVE.encode_multiples([7]), device="cuda")


@pytest.mark.simulated
def test_the_scalar_one_takes_no_product():
    def slots(counts, kernel):
        return sum(k["wide_multiply_slots"] for k in counts["kernels"] if kernel in k["name"])

    counts = profile(fold_by, 1)
    # What remains is the arithmetic of addresses.
    assert slots(counts, "run_chains") < slots(counts, "add_addends") / 2
