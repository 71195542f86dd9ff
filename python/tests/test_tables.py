"""Tables and batches agree with Python integers."""

import numpy as np
import pytest

import warpmsm
from curves import CURVES

CHEAPEST = min(warpmsm.groups(), key=lambda name: len(CURVES[name].encode(None)))


@pytest.mark.parametrize("precompute", [None, 1, 3, "auto", "bucket_set"])
def test_ragged_batches(curve, device, precompute):
    logs, scalars = curve.terms(60)
    logs[5], logs[6], logs[7] = 0, logs[8], -logs[8]
    scalars[6:12] = [scalars[0]] * 3 + [0, -1, curve.r + 1]
    points = curve.encode_multiples(logs)
    bases = warpmsm.Bases(curve.name, points, precompute=precompute, device=device)
    ranges = [(0, 60), (60, 60), (5, 12), (6, 8), (59, 60), (0, 0), *((i, 2 * i) for i in range(9))]
    results = bases.msm_batch([scalars[a:b] for a, b in ranges], offsets=[a for a, _ in ranges])
    assert [p.to_bytes() for p in results] == [
        curve.expected(logs[a:b], scalars[a:b]) for a, b in ranges
    ]
    assert bases.msm(scalars) == results[0]


@pytest.mark.parametrize("precompute", [None, "auto"])
def test_1024_rows_of_small_scalars(device, precompute):
    curve = CURVES[CHEAPEST]
    logs = [1, 2, 0, -3]
    bases = warpmsm.Bases(
        curve.name, curve.encode_multiples(logs), precompute=precompute, device=device
    )
    rows = np.zeros((1024, 4, 32), np.uint8)
    rows[:, :, -1] = np.random.default_rng(0).integers(0, 16, (1024, 4))
    results = bases.msm_batch(rows, scalar_format="big_endian")
    assert [p.to_bytes() for p in results] == [
        curve.expected(logs, row[:, -1].tolist()) for row in rows
    ]


def test_more_rows_than_the_cpu_takes_at_once():
    curve = CURVES[CHEAPEST]
    bases = warpmsm.Bases(curve.name, curve.encode_multiples([3]), device="cpu")
    results = bases.msm_batch([[i % 13] for i in range(2100)])
    assert [p.to_bytes() for p in results] == [curve.expected([3], [i % 13]) for i in range(2100)]


def test_128_rows_on_ranges_of_their_own(device):
    curve = CURVES[CHEAPEST]
    logs = [i % 67 for i in range(128 * 64)]
    _, scalars = curve.terms(len(logs))
    bases = warpmsm.Bases(curve.name, curve.encode_multiples(logs), device=device)
    starts = range(0, len(logs), 64)
    results = bases.msm_batch((scalars[i : i + 64] for i in starts), offsets=starts)
    assert [p.to_bytes() for p in results] == [
        curve.expected(logs[i : i + 64], scalars[i : i + 64]) for i in starts
    ]


def test_the_table_in_use(curve):
    points = curve.encode_multiples([1, 2])
    most = curve.windows(8)
    for asked, used in [(None, 1), (np.int64(4), 4), (10**6, most), ("bucket_set", "bucket_set")]:
        assert warpmsm.Bases(curve.name, points, precompute=asked, window=8).precompute == used


@pytest.mark.parametrize(
    ("precompute", "error", "message"),
    [
        (0, ValueError, "precompute is out of range: 0"),
        ("full", ValueError, "unknown precompute 'full': expected auto, bucket_set or a number"),
        (True, TypeError, "not a bool"),
        (2.5, TypeError, "integer"),
    ],
)
def test_bad_precompute(precompute, error, message):
    with pytest.raises(error, match=message):
        warpmsm.Bases(warpmsm.groups()[0], b"", precompute=precompute)


def test_bad_rows(curve):
    bases = warpmsm.Bases(curve.name, curve.encode_multiples([1, 2]))
    assert bases.msm_batch([]) == []
    for rows, offsets, error, message in [
        ([[1], [2]], [], ValueError, "2 rows but 0 offsets"),
        ([[1], [2]], [0, -1], ValueError, "row 1: offset -1 is outside"),
        ([[1], [2, 3]], [0, 1], ValueError, "row 1: length mismatch"),
        ([[1], b"abc"], None, ValueError, "row 1: the scalars have a length of 3 bytes"),
        ([1, 2], None, TypeError, "row 0: the scalars must be a buffer"),
    ]:
        with pytest.raises(error, match=message):
            bases.msm_batch(rows, offsets=offsets)
