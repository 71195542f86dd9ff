"""Scalars that are uploaded once, and futures that say when they are done."""

import gc
import pickle
import random
import time

import numpy as np
import pytest

import warpmsm
from curves import CURVES
from isolated import CURVE, cuda_runtime, profile, run
from warpmsm import Bases, Scalars

LOGS = [1, 0, 5, -5, 5, 2**40]


def encoded(curve, values, format):
    scale = 256**curve.scalar_size if format == "montgomery" else 1
    order = "big" if format == "big_endian" else "little"
    return b"".join((v * scale % curve.r).to_bytes(curve.scalar_size, order) for v in values)


@pytest.mark.parametrize("format", ["raw", "montgomery", "big_endian"])
def test_they_go_wherever_scalars_do(curve, device, format):
    values = [curve.r - 1, 7, 3**150, 3**150, 0, 1]
    data = bytearray(encoded(curve, values, format))
    scalars = Scalars(curve.name, data, format, device)
    data[:] = bytes(len(data))  # They are a copy.
    points, expected = curve.encode_multiples(LOGS), curve.expected(LOGS, values)
    bases = Bases(curve.name, points, device=device)
    assert bytes(warpmsm.msm(curve.name, points, scalars, device=device)) == expected
    assert bytes(bases.msm(scalars)) == expected
    assert bytes(bases.submit(scalars, indices=range(6)).result()) == expected
    sums = bases.msm_batch([scalars[2:], [], scalars[:0], values], offsets=[1, 0, 6, 0])
    part, nothing = curve.expected(LOGS[1:5], values[2:]), curve.encode(None)
    assert list(map(bytes, sums)) == [part, nothing, nothing, expected]
    products = warpmsm.mul(curve.name, curve.encode_multiples([2]), scalars[:2], device=device)
    assert products.tobytes() == curve.encode_multiples([-2, 14])


@pytest.mark.parametrize("holder", ["cuda", "cpu"])
def test_any_device_takes_those_of_any_other(device, holder):
    if holder == "cuda" and not warpmsm.devices():
        pytest.skip("no GPU, and no launcher in WARPMSM_LAUNCHER")
    scalars = Scalars(CURVE.name, np.arange(-6, 6, dtype=np.int16)[::2], "int", holder)
    assert (len(scalars), scalars.group) == (6, CURVE.name)
    assert scalars.device.startswith(holder)
    bases = Bases(CURVE.name, CURVE.encode_multiples(LOGS), device=device)
    future = bases.submit(Scalars(CURVE.name, scalars, device=device)[1:][:-1])
    del scalars
    gc.collect()
    assert bytes(future.result()) == CURVE.expected(LOGS[:4], [-4, -2, 0, 2])


@pytest.mark.group("bn254_g1", "bn254_g2", "bls12_381_g1")
def test_only_groups_of_the_same_order_take_them(device):
    scalars, g2 = Scalars("bn254_g1", [3], device=device), CURVES["bn254_g2"]
    total = warpmsm.msm(g2.name, g2.encode_multiples([2]), scalars, device=device)
    assert bytes(total) == g2.encode_multiples([6])
    with pytest.raises(ValueError, match="those of bn254_g1, whose order is not that of bls12_381"):
        warpmsm.msm("bls12_381_g1", warpmsm.Point.generator("bls12_381_g1"), scalars)


def test_a_batch_may_mix_them_with_rows_of_any_format(device):
    bases = Bases(CURVE.name, CURVE.encode_multiples(LOGS), device=device)
    narrow, wide = (
        Scalars(CURVE.name, b"\2", "uint8", device),
        Scalars(CURVE.name, [3], device=device),
    )
    rows = [narrow, encoded(CURVE, [4], "montgomery"), b"", wide, narrow]
    sums = bases.msm_batch(rows, scalar_format="montgomery")
    assert b"".join(map(bytes, sums)) == CURVE.encode_multiples([2, 4, 0, 3, 2])


def test_bad_input(device):
    scalars = Scalars(CURVE.name, [1, 2, 3], device=device)
    assert (len(scalars[2:1]), len(scalars[-9:9]), len(Scalars(CURVE.name, b""))) == (0, 3, 0)
    for call, kind, message in [
        (lambda: pickle.dumps(scalars), TypeError, "cannot pickle"),
        (lambda: Scalars(CURVE.name, bytes(33)), ValueError, "33 bytes"),
    ]:
        with pytest.raises(kind, match=message):
            call()


def submit_a_half(upper, kept):
    """The lower half is uniform, and the upper half is bits."""
    count, rng = 2048, random.Random(1)
    values = [rng.randrange(CURVE.r if i < count else 2) for i in range(2 * count)]
    part = slice(count, None) if upper else slice(count)
    scalars = (Scalars(CURVE.name, values, device="cuda") if kept else values)[part]
    points, options = CURVE.encode_multiples([3]) * count, {"device": "cuda", "method": "integer"}
    bases = Bases(CURVE.name, points, **options)
    cuda_runtime().cudaProfilerStart()
    expected = CURVE.expected([3], [sum(values[part])])
    assert bytes(bases.submit(scalars).result()) == expected
    assert bytes(warpmsm.msm(CURVE.name, points, scalars, **options)) == expected


@pytest.mark.simulated
@pytest.mark.parametrize("upper", [False, True])
def test_a_slice_is_planned_by_its_own_lengths_and_is_not_uploaded(upper):
    kept, from_host = (profile(submit_a_half, upper, kept) for kept in (True, False))
    assert from_host["host_to_device_bytes"] - kept["host_to_device_bytes"] == 2 * 2048 * 32
    assert [k["name"] for k in kept["kernels"]] == [k["name"] for k in from_host["kernels"]]
    slots = [counts["total"]["wide_multiply_slots"] for counts in (kept, from_host)]
    assert slots[0] == pytest.approx(slots[1], rel=0.1)


def test_a_future_comes_to_be_done_by_itself(device):
    bases = Bases(CURVE.name, CURVE.encode_multiples(LOGS), device=device)
    futures = [bases.submit(range(6)), bases.submit([]), bases.submit([1] * 7)]
    deadline = time.monotonic() + 60
    while not all(future.done() for future in futures):
        assert time.monotonic() < deadline
        time.sleep(0.001)
    assert bytes(futures[0].result()) == CURVE.expected(LOGS, range(6))
    assert futures[0].done()
    with pytest.raises(ValueError, match="length mismatch"):
        futures[2].result()


def ask_before_the_work_has_run():
    future = Bases(CURVE.name, CURVE.encode_multiples(LOGS), device="cuda").submit(range(6))
    assert not future.done()


@pytest.mark.simulated
def test_done_does_not_wait():
    """The simulator runs nothing until it is asked more than once."""
    run(ask_before_the_work_has_run)
