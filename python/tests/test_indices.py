"""Index lists pick the bases of an MSM."""

import random

import numpy as np
import pytest

import warpmsm
from isolated import CURVE, cuda_runtime, profile, run

LOGS = [1, 0, 5, -5, 5, 2**40, 9, 11]
LISTS = [[7, 0, 7, 7, 3], [], [2, 3], [2, 4, 1], [1], [6] * 40, list(range(8))]


def picked(curve, indices, scalars=None):
    return curve.expected([LOGS[i] for i in indices], scalars or [1] * len(indices))


@pytest.mark.parametrize("precompute", [None, 3, "bucket_set"])
def test_sums_with_and_without_scalars(curve, device, precompute):
    options = {"device": device, "precompute": precompute, "window": 5 if precompute else None}
    bases = warpmsm.Bases(curve.name, curve.encode_multiples(LOGS), **options)
    rng = random.Random(1)
    rows = [[rng.choice([0, 1, -1, rng.randrange(curve.r)]) for _ in row] for row in LISTS]
    plain = [picked(curve, row) for row in LISTS]
    weighted = [picked(curve, *pair) for pair in zip(LISTS, rows, strict=True)]
    assert list(map(bytes, bases.msm_batch(None, indices=LISTS))) == plain
    assert list(map(bytes, bases.msm_batch(rows, indices=LISTS))) == weighted
    for i in range(3):
        assert bytes(bases.msm(None, indices=LISTS[i])) == plain[i]
        assert bytes(bases.submit(rows[i], indices=LISTS[i]).result()) == weighted[i]
    assert bases.msm_batch(None, indices=[]) == []


@pytest.fixture
def bases(device):
    return warpmsm.Bases(CURVE.name, CURVE.encode_multiples(LOGS), device=device)


def test_every_kind_of_list(bases):
    types = [f"{sign}int{bits}" for sign in ("u", "") for bits in (8, 16, 32, 64)]
    lists = [np.array([6, 4, 2], dtype) for dtype in types]
    lists += [(6, 4, 2), range(6, 0, -2), np.arange(8)[2::2], np.arange(8)[6:0:-2]]
    assert set(map(bytes, bases.msm_batch(None, indices=lists))) == {picked(CURVE, [6, 4, 2])}
    square = np.array([[0, 7], [6, 6]])
    sums = bases.msm_batch(-square, indices=square, scalar_format="int")
    assert list(map(bytes, sums)) == [picked(CURVE, row, (-row).tolist()) for row in square]
    assert bases.msm(None, indices=np.array([])).is_identity


@pytest.mark.parametrize("bad", [8, -1, 2**32, 2**63, -(2**63), 2**200])
def test_an_index_out_of_range_is_named(bases, bad):
    message = "the index at position 2 is out of range: it must be at least 0 and below 8"
    with pytest.raises(ValueError, match=f"^{message}"):
        bases.msm([1, 1, 0, 1], indices=[0, 7, bad, 99])
    with pytest.raises(ValueError, match=f"^{message}"):
        bases.submit(None, indices=[0, 7, bad]).result()
    with pytest.raises(ValueError, match=f"^row 2: {message}"):
        bases.msm_batch(None, indices=[[1], [], [0, 7, bad]])


def test_other_bad_input(bases, device):
    for call, kind, message in [
        (lambda: bases.msm([1, 2], indices=[1]), ValueError, "2 scalars but 1 indices"),
        (lambda: bases.msm([1], indices=[1], offset=1), ValueError, "no offset"),
        (lambda: bases.msm(None), TypeError, "only with indices"),
        (lambda: bases.msm(None, indices=[0, 1.0]), TypeError, "position 1 is a float"),
        (lambda: bases.msm(None, indices=[False, True]), TypeError, "bools"),
        (lambda: bases.msm(None, indices=np.ones(8, bool)), ValueError, "array of bool"),
        (lambda: bases.msm(None, indices=np.ones((2, 2), int)), ValueError, "shape"),
        (lambda: bases.msm_batch([[1]], indices=[[1], [2]]), ValueError, "1 rows but 2 lists"),
        (lambda: bases.msm_batch([[1], None], indices=[[1], [2]]), TypeError, "rows is None"),
        (lambda: bases.msm_batch(None), TypeError, "only with indices"),
    ]:
        with pytest.raises(kind, match=message):
            call()
    with pytest.raises(ValueError, match="position 0 is out of range"):
        warpmsm.Bases(CURVE.name, b"", device=device).msm(None, indices=[0])


def sum_a_few_of(count):
    points = np.resize(np.frombuffer(CURVE.encode_multiples(LOGS), "u1"), count * 2 * CURVE.size)
    bases = warpmsm.Bases(CURVE.name, points, device="cuda", method="integer")
    bases.msm(None, indices=[0])
    cuda_runtime().cudaProfilerStart()
    assert bytes(bases.msm([3, 4], indices=[count - 1, 2])) == picked(CURVE, [7, 2], [3, 4])


@pytest.mark.simulated
def test_the_cost_does_not_follow_the_bases():
    few, many = (profile(sum_a_few_of, count) for count in (8, 20_000))
    assert few["total"]["wide_multiply_slots"] == many["total"]["wide_multiply_slots"]
    assert few["host_to_device_bytes"] == many["host_to_device_bytes"]


def sum_on_several_gpus_and_streamed():
    points = CURVE.encode_multiples(LOGS) * 400
    lists = [[8 * (137 * i % 400) + index for i, index in enumerate(row)] for row in LISTS]
    rows = [list(range(len(row))) for row in LISTS]
    for options in ({"device": [0, 1, 2]}, {"device": "cuda", "memory_limit": 150_000}):
        bases = warpmsm.Bases(CURVE.name, points, **options)
        sums = bases.msm_batch(rows, indices=lists)
        assert list(map(bytes, sums)) == [picked(CURVE, *p) for p in zip(LISTS, rows, strict=True)]
        assert bytes(bases.submit(None, indices=lists[0]).result()) == picked(CURVE, LISTS[0])


@pytest.mark.simulated
def test_several_gpus_and_streamed_bases():
    run(sum_on_several_gpus_and_streamed, devices=3)
