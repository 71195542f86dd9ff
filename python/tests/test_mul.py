"""Lists of products agree with Python integers."""

import numpy as np
import pytest

import warpmsm
from curves import CURVES
from isolated import CURVE, peaks, run


@pytest.mark.every_group
@pytest.mark.parametrize("device", ["cuda", "cpu"], indirect=True)
@pytest.mark.parametrize(("point_count", "scalar_count"), [(3, 1), (1, 3), (3, 3)])
def test_each_shape(curve, device, point_count, scalar_count):
    logs, scalars = [5, 0, -9][:point_count], [curve.terms(1)[1][0], 7, -1][:scalar_count]
    products = warpmsm.mul(curve.name, curve.encode_multiples(logs), scalars, device=device)
    expected = [logs[i % point_count] * scalars[i % scalar_count] for i in range(3)]
    assert products.tobytes() == curve.encode_multiples(expected)
    assert (len(products), products.dtype, products.flags.c_contiguous) == (3, np.uint8, True)


def total_of_products(count, **options):
    """Enough to take a table, or several chunks. They are checked by a weighted sum."""
    values = np.random.default_rng(1).integers(-(2**63), 2**63, count)
    products = warpmsm.mul(
        CURVE.name, CURVE.encode_multiples([3]), values, scalar_format="int", **options
    )
    total = warpmsm.msm(CURVE.name, products, range(count), device="cpu")
    assert total.to_bytes() == CURVE.expected(range(0, 3 * count, 3), values.tolist())


def within_a_limit(limit):
    total_of_products(500, device="cuda", memory_limit=limit)


@pytest.mark.parametrize("device", ["cuda", "cpu"], indirect=True)
def test_a_key_of_many_points(device):
    total_of_products(40_000, device=device)


@pytest.mark.simulated
def test_the_peak_keeps_to_the_limit():
    assert 0 < max(peaks(run(within_a_limit, 50_000, report_memory=1))) <= 50_000


@pytest.mark.group("jubjub")
def test_enough_points_to_search_for_a_chain():
    curve = CURVES["jubjub"]
    scalar = curve.terms(1)[1][0]
    products = warpmsm.mul(
        curve.name, curve.encode_multiples([3, 0]) * 1024, [scalar], device="cpu"
    )
    assert products.tobytes() == curve.encode_multiples([3 * scalar, 0]) * 1024


def test_lengths():
    point = CURVE.encode_multiples([1])
    for points, scalars in [(b"", []), (b"", [1]), (point, [])]:
        assert warpmsm.mul(CURVE.name, points, scalars).shape == (0, len(point))
    with pytest.raises(ValueError, match="2 points but 3 scalars"):
        warpmsm.mul(CURVE.name, point * 2, [1, 2, 3])


def test_progress_and_cancelling(device):
    def cancel(done, total):
        raise TimeoutError(done, total)

    with pytest.raises(TimeoutError, match=r"0.* 2"):
        warpmsm.mul(CURVE.name, CURVE.encode(None), [1, 2], device=device, progress=cancel)
