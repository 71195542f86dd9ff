"""Vectors of machine integers as scalars."""

import numpy as np
import pytest

import warpmsm
from curves import CURVES

TYPES = [f"{sign}int{bits}" for sign in ("u", "") for bits in (8, 16, 32, 64)]
CURVE = CURVES[warpmsm.groups()[0]]
LOGS, _ = CURVE.terms(8)
POINTS = CURVE.encode_multiples(LOGS)


def edges(name):
    low, high = np.iinfo(name).min, np.iinfo(name).max
    return np.array([low, high, 0, 1, low + 1, high // 2, high // 2 + 1, max(low, -1)], name)


@pytest.mark.every_group
def test_every_type(curve, device):
    bases = warpmsm.Bases(curve.name, curve.encode_multiples(LOGS), device=device)
    for values in map(edges, TYPES):
        result = bases.msm(values, scalar_format="int")
        assert result.to_bytes() == curve.expected(LOGS, values.tolist()), values.dtype


@pytest.mark.parametrize("precompute", [None, 3, 1000, "bucket_set"])
@pytest.mark.parametrize("window", [None, 2, 7, 8, 9, 13])
def test_every_type_at_any_window_and_on_any_table(device, window, precompute):
    bases = warpmsm.Bases(CURVE.name, POINTS, device=device, window=window, precompute=precompute)
    for values in map(edges, TYPES):
        whole, part = bases.msm_batch([values, values[::3]], offsets=[0, 5], scalar_format="int")
        assert whole.to_bytes() == CURVE.expected(LOGS, values.tolist()), values.dtype
        assert part.to_bytes() == CURVE.expected(LOGS[5:], values[::3].tolist()), values.dtype


@pytest.mark.parametrize(
    ("scalars", "format", "values"),
    [
        (bytes(range(248, 256)), "int", range(248, 256)),
        (bytes(range(248, 256)), "int8", range(-8, 0)),
        (b"\xfe\xff" * 8, "int16", [-2] * 8),
        (np.arange(8) % 3 == 0, "int", [1, 0, 0] * 2 + [1, 0]),
        (np.arange(8)[::-1], "int64", range(7, -1, -1)),
        (np.broadcast_to(np.int32(-5), 8), "int", [-5] * 8),
        ([-(2**70)] * 8, "int", [-(2**70)] * 8),
    ],
)
def test_other_ways_to_hold_them(scalars, format, values):
    result = warpmsm.msm(CURVE.name, POINTS, scalars, scalar_format=format)
    assert result.to_bytes() == CURVE.expected(LOGS, values)


@pytest.mark.parametrize(
    ("scalars", "format", "message"),
    [
        (np.ones(8), "int", "not an array of float64"),
        (np.ones(8, ">i4"), "int", "little-endian integers"),
        (np.ones((8, 1), np.int32), "int", r"with the shape \(8, 1\)"),
        (np.ones(8, np.int32), "uint32", "an array of int32, not of uint32"),
        (np.ones(8, bool), "uint32", "an array of bool, not of uint32"),
        (bytes(9), "uint16", "not a multiple of 2"),
    ],
)
def test_what_would_be_misread_is_refused(scalars, format, message):
    with pytest.raises(ValueError, match=message):
        warpmsm.msm(CURVE.name, POINTS, scalars, scalar_format=format)


def test_the_rows_of_a_batch_share_a_type():
    bases = warpmsm.Bases(CURVE.name, POINTS)
    assert bases.msm_batch([], scalar_format="int") == []
    sums = bases.msm_batch([[], np.ones(1, np.int32), b""], scalar_format="int")
    assert [p.to_bytes() for p in sums] == [CURVE.expected(LOGS[:1], [k]) for k in (0, 1, 0)]
    with pytest.raises(ValueError, match="row 1: its integers are of another type"):
        bases.msm_batch([np.ones(2, np.int8), np.ones(2, np.uint8)], scalar_format="int")
