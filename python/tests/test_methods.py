"""The `method` option, and the warning when "auto" passes over a GPU."""

import warnings

import pytest

import warpmsm
from isolated import CURVE, job, profile, run

HAS_AFFINE = {
    "bls12_381_g1",
    "bls12_377_g1",
    "bn254_g1",
    "grumpkin",
    "pallas",
    "vesta",
    "secp256k1",
}


@pytest.mark.every_group
@pytest.mark.parametrize("method", ["integer", "affine", "tensor"])
@pytest.mark.parametrize("device", ["cuda", "cpu"], indirect=True)
def test_each_method_gives_the_sum_or_is_refused(curve, device, method, tmp_path):
    points, scalars, expected = job(40, curve)
    options = {"device": device, "method": method}
    warpmsm.Bases(curve.name, points, device="cpu", precompute=2).save(tmp_path / "table")
    calls = [
        lambda: warpmsm.msm(curve.name, points, scalars, **options),
        lambda: warpmsm.Bases(curve.name, points, **options).submit(scalars).result(),
        lambda: warpmsm.Bases.load(tmp_path / "table", **options).msm_batch([scalars])[0],
    ]
    for call in calls:
        if (device, method) == ("cuda", "affine") and curve.name not in HAS_AFFINE:
            with pytest.raises(ValueError, match=f"{curve.name} has no method 'affine'"):
                call()
        else:
            assert call().to_bytes() == expected


def test_an_unknown_method_is_refused_everywhere(device):
    with pytest.raises(ValueError, match="unknown method 'Affine': expected one of auto, integer"):
        warpmsm.msm(CURVE.name, b"", [], device=device, method="Affine")
    with pytest.raises(TypeError, match="method must be a string"):
        warpmsm.Bases(CURVE.name, b"", device=device, method=None)


@pytest.mark.group("bn254_g1")
def test_the_affine_method_needs_more_memory():
    needed = [warpmsm.memory_needed("bn254_g1", 2**20, method=m) for m in ("integer", "affine")]
    assert needed[1] > 1.5 * needed[0]


def sum_by(method):
    points, scalars, expected = job(3000)
    bases = warpmsm.Bases(CURVE.name, points, device="cuda", method=method)
    assert bases.msm(scalars).to_bytes() == expected


@pytest.mark.simulated
@pytest.mark.group("bn254_g1")
@pytest.mark.parametrize(("method", "launches"), [("auto", 0), ("integer", 0), ("affine", 2)])
def test_the_method_is_the_one_that_runs(method, launches):
    kernels = [k for k in profile(sum_by, method)["kernels"] if k["name"].startswith("add_pairs")]
    assert sum(kernel["launches"] for kernel in kernels) == launches  # One is the self-test's.


@pytest.mark.simulated
@pytest.mark.group("bn254_g1")
def test_the_tensor_method_takes_a_third_off_the_multiplies():
    def slots(method):
        kernels = profile(sum_by, method)["kernels"]
        return sum(k["wide_multiply_slots"] for k in kernels if k["name"].startswith("accumulate"))

    assert slots("tensor") < 2 / 3 * slots("integer")


def print_warnings_of_auto():
    points, scalars, expected = job(40)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        warpmsm.msm(CURVE.name, points[:3], scalars[:3])
        assert not caught
        for _ in range(2):
            assert warpmsm.msm(CURVE.name, points, scalars).to_bytes() == expected
            assert warpmsm.Bases(CURVE.name, points).device == "cpu"
    for warning in caught:
        assert (warning.category, warning.filename) == (RuntimeWarning, __file__)
        print(warning.message)


@pytest.mark.simulated
def test_auto_warns_once_of_a_gpu_that_it_cannot_use(card_without_kernels):
    (message,) = run(print_warnings_of_auto).stdout.splitlines()
    assert message.startswith('device="auto" takes the CPU')
    assert "could not load this build's kernels" in message


@pytest.mark.simulated
def test_auto_is_silent_where_there_is_no_gpu():
    assert run(print_warnings_of_auto, devices=0).stdout == ""
