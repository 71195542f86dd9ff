"""A driver compiles PTX for Blackwell only if it is of CUDA 13.3 or later."""

import warnings

import pytest

import warpmsm
from isolated import CURVE, job, run

pytestmark = [pytest.mark.simulated, pytest.mark.usefixtures("mock_driver")]

# Only Jetson Thor has this capability, so a build for the simulator has no machine code for it.
BLACKWELL = 110


def sum_on_the_gpu():
    points, scalars, expected = job(40)
    assert warpmsm.msm(CURVE.name, points, scalars, device="cuda").to_bytes() == expected


def print_why_the_gpu_is_refused():
    points, scalars, expected = job(40)
    assert warpmsm.devices() == []
    with pytest.raises(warpmsm.DeviceError) as refusal:
        warpmsm.msm(CURVE.name, points, scalars, device="cuda")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert warpmsm.msm(CURVE.name, points, scalars).to_bytes() == expected
    (warning,) = (str(warning.message) for warning in caught)
    assert warning.startswith('device="auto" takes the CPU')
    assert str(refusal.value) in warning
    print(refusal.value)


def test_blackwell_is_unusable_where_a_faulty_driver_would_compile_for_it(monkeypatch):
    monkeypatch.setenv("MOCK_DRIVER_VERSION", "13020")
    monkeypatch.setenv("CUDA_FORCE_PTX_JIT", "0")
    message = run(print_why_the_gpu_is_refused, arch=BLACKWELL).stdout
    assert "one of CUDA 13.2 can miscompile" in message
    assert f"CUDA 13.3 or later, or build warpmsm with CUDAARCHS={BLACKWELL}" in message
    assert "unset" not in message


@pytest.mark.parametrize("variable", ["CUDA_FORCE_PTX_JIT", "CUDA_FORCE_JIT"])
def test_the_error_names_a_variable_that_forces_the_driver_to_compile(variable, monkeypatch):
    monkeypatch.setenv("MOCK_DRIVER_VERSION", "13000")
    monkeypatch.setenv(variable, "1")
    assert f"unset {variable}" in run(print_why_the_gpu_is_refused, arch=120).stdout


@pytest.mark.parametrize(("capability", "driver"), [(BLACKWELL, "13030"), (90, "13000")])
def test_a_fixed_driver_or_an_older_gpu_may_compile(capability, driver, monkeypatch):
    monkeypatch.setenv("MOCK_DRIVER_VERSION", driver)
    monkeypatch.setenv("CUDA_FORCE_PTX_JIT", "1")
    run(sum_on_the_gpu, arch=capability)
