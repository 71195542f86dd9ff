"""Scalars of 128 bits, signed and unsigned."""

import random

import numpy as np
import pytest

import warpmsm
from isolated import CURVE, cuda_runtime, profile

UNSIGNED = [0, 1, 2**64 - 1, 2**64, 2**127, 2**128 - 1, 3**80, 2**63]
SIGNED = [0, -1, -(2**64), -(2**64) + 1, -(2**127), 2**127 - 1, -(3**80), 2**63]
LOGS = [1, 5, 5, -5, 2, 3, 0, 2**40]


def packed(values):
    return b"".join((value % 2**128).to_bytes(16, "little") for value in values)


@pytest.mark.every_group
@pytest.mark.parametrize(("format", "values"), [("uint128", UNSIGNED), ("int128", SIGNED)])
def test_sums_and_products(curve, device, format, values):
    points, options = curve.encode_multiples(LOGS), {"scalar_format": format, "device": device}
    total = warpmsm.msm(curve.name, points, packed(values), **options)
    assert bytes(total) == curve.expected(LOGS, values)
    products = warpmsm.mul(curve.name, points, packed(values), **options)
    assert products.tobytes() == curve.encode_multiples(np.array(LOGS, object) * values)


@pytest.mark.parametrize("precompute", [None, 3, "bucket_set"])
def test_every_way_to_hold_them(device, precompute):
    options = {"device": device, "precompute": precompute, "window": 7}
    bases = warpmsm.Bases(CURVE.name, CURVE.encode_multiples(LOGS), **options)
    words = np.frombuffer(packed(SIGNED), np.uint64).reshape(-1, 2)
    kept = warpmsm.Scalars(CURVE.name, words, "int128", device)
    rows = [SIGNED, words, words.view("V16")[:, 0], np.hstack([words, words])[:, :2], kept]
    sums = bases.msm_batch(rows, scalar_format="int128")
    assert set(map(bytes, sums)) == {CURVE.expected(LOGS, SIGNED)}


def test_what_does_not_fit():
    points = CURVE.encode_multiples([1, 2])
    for scalars, format, message in [
        ([0, -1], "uint128", "index 1 does not fit uint128"),
        ([0, 2**127], "int128", "index 1 does not fit int128"),
        (np.ones(4, np.uint64), "uint128", "not a vector of uint64"),
        (np.ones((2, 32), np.uint8), "int128", "must have 16 bytes, not 32"),
    ]:
        with pytest.raises(ValueError, match=message):
            warpmsm.msm(CURVE.name, points, scalars, scalar_format=format)


def sum_random(format, size):
    points = CURVE.encode_multiples(range(1, 65)) * 512
    bases = warpmsm.Bases(CURVE.name, points, device="cuda", method="integer")
    cuda_runtime().cudaProfilerStart()
    bases.msm(random.Random(1).randbytes(2**15 * size), scalar_format=format)


@pytest.mark.simulated
def test_the_cost_follows_the_width():
    def slots(*arguments):
        return profile(sum_random, *arguments)["total"]["wide_multiply_slots"]

    assert max(slots("uint128", 16), slots("int128", 16)) < 0.7 * slots("raw", CURVE.scalar_size)
