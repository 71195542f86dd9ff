"""Jobs keep to the memory that they have, as seen from outside the library."""

import ctypes
import re
from pathlib import Path

import numpy as np
import pytest

import warpmsm
from isolated import CURVE, cuda_runtime, job, peaks, profile, run


def sum_both_ways(count, options):
    points, scalars, expected = job(count)
    assert warpmsm.msm(CURVE.name, points, scalars, device="cuda", **options).to_bytes() == expected
    warpmsm.release_memory()
    with warpmsm.Bases(CURVE.name, points, device="cuda", **options) as bases:
        assert bases.msm(scalars).to_bytes() == expected


def use_everything(limit, precompute, path):
    points, scalars, expected = job(700)
    options = {"device": "cuda", "memory_limit": limit}
    assert warpmsm.msm(CURVE.name, points, scalars, **options).to_bytes() == expected
    with warpmsm.Bases(CURVE.name, points, precompute=precompute, **options) as bases:
        futures = [bases.submit(scalars), bases.submit(scalars[:5])]
        assert bases.msm_batch([scalars[:5]] * 9) == [futures[1].result()] * 9
        assert futures[0].result().to_bytes() == expected
        bases.save(path)
    assert warpmsm.Bases.load(path, **options).msm(scalars[:5]) == futures[1].result()


def free_gpu_bytes():
    free, total = ctypes.c_size_t(), ctypes.c_size_t()
    assert cuda_runtime().cudaMemGetInfo(*map(ctypes.byref, (free, total))) == 0
    return free.value


def resident_kib():
    """Not getrusage's peak, which a process inherits from its parent."""
    return int(re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1])


def call_a_thousand_times(device):
    points, scalars = CURVE.encode_multiples([3, 4]), b"\1\2"
    expected = CURVE.expected([3, 4], scalars)
    options = {"device": device, "window": 2}

    def usage_after(rounds):
        for _ in range(rounds):
            bases = warpmsm.Bases(CURVE.name, points, **options)
            sums = [
                bases.submit(scalars, scalar_format="uint8").result(),
                warpmsm.msm(CURVE.name, points, scalars, scalar_format="uint8", **options),
            ]
            assert [total.to_bytes() for total in sums] == [expected] * 2
        return resident_kib(), free_gpu_bytes() if device == "cuda" else 0

    host_before, gpu_before = usage_after(50)
    host_after, gpu_after = usage_after(500)
    assert host_after - host_before < 256
    assert gpu_after == gpu_before


def give_memory_back():
    points, scalars, _ = job(100)
    warpmsm.devices()
    free = free_gpu_bytes()
    bases = warpmsm.Bases(CURVE.name, points, device="cuda")
    bases.submit(scalars).result()
    bases.close()
    assert free_gpu_bytes() < free
    warpmsm.release_memory()
    assert free_gpu_bytes() == free


@pytest.mark.simulated
def test_a_job_ten_times_the_gpus_memory():
    count = 40_000
    memory = count * (len(CURVE.encode(None)) + CURVE.scalar_size) // 10

    def slots(**simulator):
        counts = profile(sum_both_ways, count, {"window": 6, "method": "integer"}, **simulator)
        return counts["total"]["wide_multiply_slots"]

    assert slots(memory=memory) <= 1.15 * slots()


@pytest.mark.simulated
@pytest.mark.parametrize(
    ("limit", "precompute"), [(70_000, None), (150_000, 4), (900_000, "auto"), (200_000, 2)]
)
def test_the_peak_keeps_to_the_limit(limit, precompute, tmp_path):
    process = run(use_everything, limit, precompute, str(tmp_path / "table"), report_memory=1)
    assert 0 < max(peaks(process)) <= limit


@pytest.mark.simulated
def test_memory_needed_is_the_peak():
    needed = warpmsm.memory_needed(CURVE.name, 1000)
    assert 0.8 * needed <= max(peaks(run(sum_both_ways, 1000, {}, report_memory=1))) <= needed


@pytest.mark.simulated
def test_closing_and_releasing_free_everything():
    run(give_memory_back)


@pytest.mark.parametrize("device", ["cuda", "cpu"], indirect=True)
def test_a_thousand_calls_leave_memory_flat(device):
    run(call_a_thousand_times, device)


def test_too_small_a_limit(device):
    points, scalars, expected = job(3)
    if device == "cuda":
        with pytest.raises(MemoryError, match=r"needs at least \d+ bytes .* memory_limit is 99$"):
            warpmsm.Bases(CURVE.name, points, device=device, memory_limit=99)
    else:
        bases = warpmsm.Bases(CURVE.name, points, device=device, memory_limit=99)
        assert bases.msm(scalars).to_bytes() == expected


def test_more_than_the_largest_size():
    with pytest.raises(ValueError, match=r"limit of 2\^40"):
        warpmsm.memory_needed(CURVE.name, 2**40 + 1)
    with pytest.raises(ValueError, match=r"limit of 2\^40"):
        warpmsm.msm(CURVE.name, b"", range(2**41))


@pytest.mark.parametrize("device", ["cuda"], indirect=True)
@pytest.mark.parametrize("precompute", [None, 4, "bucket_set"])
def test_the_least_memory_that_bases_accept_serves_narrow_scalars(device, precompute):
    logs, values = [1, 2, 3, 4], [100, -128, 0, 127]
    points = CURVE.encode_multiples(logs)
    options = {"device": device, "precompute": precompute, "window": 12}
    with pytest.raises(MemoryError, match="needs at least") as refusal:
        warpmsm.Bases(CURVE.name, points, memory_limit=1, **options)
    least = int(re.search(r"at least (\d+)", str(refusal.value))[1])
    bases = warpmsm.Bases(CURVE.name, points, memory_limit=least, **options)
    for dtype in ("uint8", "int8", "int64"):
        scalars = np.array(values).astype(dtype)
        total = bases.msm(scalars, scalar_format="int")
        assert total.to_bytes() == CURVE.expected(logs, scalars.tolist())
