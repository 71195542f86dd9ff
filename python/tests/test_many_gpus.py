"""Several GPUs in one process give the sums of one."""

import pytest

import warpmsm
from formats import flipped
from isolated import CURVE, current_gpu, job, peaks, run


def cancel_once_under_way(done, _total):
    if done > 0:
        raise TimeoutError


def fold_among(gpus):
    high, low = CURVE.encode_multiples(range(20)), CURVE.encode_multiples(range(100, 120))
    folded = warpmsm.mul(CURVE.name, high, [3], plus=low, device=gpus)
    assert folded.tobytes() == CURVE.encode_multiples(range(100, 180, 4))
    with pytest.raises(ValueError, match=r"^plus: the point at index 19 "):
        warpmsm.mul(CURVE.name, high, [3], plus=flipped(low, len(low) // 20 * 19, 1), device=gpus)


def share_among(count, path):
    gpus = warpmsm.devices()
    assert len(gpus) == count
    for size in (0, 1, count - 1, 45):
        points, scalars, expected = job(size)
        assert warpmsm.msm(CURVE.name, points, scalars, device=gpus).to_bytes() == expected
        bases = warpmsm.Bases(CURVE.name, points, device=list(range(count)), precompute=3)
        assert bases.device == ",".join(gpus)
        assert bases.submit(scalars).result().to_bytes() == expected

    bases.save(path)
    rows, offsets = [scalars[:30], scalars[:0], scalars[:2]], [15, 45, 0]
    sums = warpmsm.Bases.load(path, device="cuda:0").msm_batch(rows, offsets=offsets)
    assert bases.msm_batch(rows, offsets=offsets) == sums
    assert warpmsm.Bases.load(path, device=gpus[::-1]).msm_batch(rows, offsets=offsets) == sums

    for home in (gpus, gpus[-1], "cpu"):
        kept = warpmsm.Scalars(CURVE.name, scalars, device=home)
        assert kept.device == ("cpu" if home is gpus else home)
        assert warpmsm.msm(CURVE.name, points, kept, device=gpus).to_bytes() == expected
        assert bases.msm(kept[:30], offset=15) == sums[0]
    fold_among(gpus)

    with pytest.raises(TimeoutError):
        warpmsm.msm(CURVE.name, points, scalars, device=gpus, progress=cancel_once_under_way)
    assert bases.msm(scalars).to_bytes() == expected

    points[40, 0] ^= 1
    with pytest.raises(ValueError, match="index 40 "):
        warpmsm.Bases(CURVE.name, points, device=gpus)
    with pytest.raises(MemoryError):
        warpmsm.msm(CURVE.name, points, scalars, device=gpus, memory_limit=1)
    with pytest.raises(warpmsm.DeviceError, match=f"there is no cuda:{count}"):
        warpmsm.Bases(CURVE.name, points, device=[0, count])
    del bases
    warpmsm.release_memory()
    assert current_gpu() == 0


@pytest.mark.simulated
@pytest.mark.parametrize("count", [2, 3, 8])
def test_sums_and_errors_leave_the_current_gpu(count, tmp_path):
    process = run(share_among, count, str(tmp_path / "table"), devices=count, report_memory=1)
    assert [peak > 0 for peak in peaks(process)] == [True] * count


@pytest.mark.parametrize(
    ("gpus", "message"),
    [([], "is empty"), ([0, "cuda:0"], "listed twice"), (["cpu", "cpu"], "only cuda:N, not 'cpu'")],
)
def test_bad_lists(gpus, message):
    with pytest.raises(ValueError, match=message):
        warpmsm.msm(CURVE.name, b"", [], device=gpus)
