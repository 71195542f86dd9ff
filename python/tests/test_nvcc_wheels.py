"""Which builds fetch NVIDIA's nvcc, by pip or by scripts/install, on made-up machines."""

import os
import platform
import shlex
import shutil

import pytest

import nvcc_wheels
from pip_options import cmake_options
from test_build import INSTALL, make_gpus, run_script, write_program

WHEELS = shlex.split(INSTALL)[2:]


@pytest.fixture(autouse=True)
def bare_machine(tmp_path, monkeypatch):
    """It has no GPU, driver or toolkit, and its PATH is `tmp_path`."""
    for name in list(os.environ):
        if name.startswith(("CUDA", "SKBUILD", "CMAKE_ARGS", "LD_PRELOAD")):
            monkeypatch.delenv(name)
    (tmp_path / "cmake").symlink_to(shutil.which("cmake"))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(platform, "machine", lambda: "x86_64")
    monkeypatch.setattr(nvcc_wheels, "_DRIVER_DEVICE", tmp_path / "nvidiactl")
    monkeypatch.setattr(nvcc_wheels, "_USUAL_TOOLKIT", tmp_path / "cuda")


def fetched(settings=None):
    return nvcc_wheels.requirements(cmake_options(settings))


@pytest.mark.parametrize(
    ("settings", "variables", "fetches"),
    [
        (None, {}, False),
        ({"cmake.define.WARPMSM_GROUPS": "bn254_g1;bn254_g2"}, {"CUDAARCHS": ""}, False),
        ({"cmake.define.WARPMSM_CUDA": "auto"}, {"CUDAFLAGS": "-Xcompiler -march=native"}, False),
        ({}, {"CUDA_HOME": "/no/such/folder"}, False),
        ({}, {"CUDAARCHS": "120"}, True),
        ({}, {"CUDAFLAGS": "-gencode arch=compute_90,code=sm_90"}, True),
        ({"cmake.define.CMAKE_CUDA_FLAGS": "--gpu-architecture=sm_90"}, {}, True),
        ({"cmake.define.CMAKE_CUDA_ARCHITECTURES": "80;90"}, {}, True),
        ({"skbuild.cmake.define.WARPMSM_CUDA": "ON"}, {}, True),
        ({"cmake.args": "-GNinja;-DWARPMSM_CUDA:BOOL=1"}, {}, True),
        ({"cmake.args": ["-D", "CMAKE_CUDA_ARCHITECTURES=80;90"]}, {}, True),
        ({}, {"CMAKE_ARGS": "-GNinja -D 'CMAKE_CUDA_ARCHITECTURES=80;90'"}, True),
        ({}, {"SKBUILD_CMAKE_ARGS": "-GNinja; -DWARPMSM_CUDA=ON"}, True),
        ({}, {"SKBUILD_CMAKE_DEFINE": "WARPMSM_UNITY=OFF;WARPMSM_CUDA=ON"}, True),
        ({"cmake.define.WARPMSM_CUDA": "OFF"}, {"CMAKE_ARGS": "-DWARPMSM_CUDA=ON"}, True),
        ({"cmake.define.WARPMSM_CUDA": "ON"}, {"CMAKE_ARGS": "-DWARPMSM_CUDA=OFF"}, False),
        ({"cmake.define.WARPMSM_CUDA": "ON"}, {"SKBUILD_CMAKE_DEFINE": "WARPMSM_CUDA=0"}, False),
        ({"cmake.args": "-DWARPMSM_CUDA=ON"}, {"SKBUILD_CMAKE_ARGS": "-GNinja"}, False),
        ({"cmake.define.CMAKE_CUDA_ARCHITECTURES": ""}, {"CUDAARCHS": "90"}, False),
        ({"cmake.define.CMAKE_CUDA_COMPILER": "nvcc"}, {"CUDAARCHS": "90"}, False),
        ({}, {"CUDAARCHS": "90", "CUDACXX": "nvcc"}, False),
    ],
    ids=str,
)
def test_with_no_gpu_or_toolkit_only_a_request_fetches_nvcc(
    settings, variables, fetches, monkeypatch
):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert fetched(settings) == WHEELS * fetches


@pytest.mark.parametrize(
    ("gpus", "has_driver", "fetches"),
    [
        ("7.5", False, True),
        ("6.1 12.0", True, True),
        ("7.0", True, False),
        ("", False, False),
        ("", True, True),
    ],
)
def test_so_does_a_gpu_that_may_be_usable(gpus, has_driver, fetches, tmp_path):
    make_gpus(tmp_path, gpus)
    if has_driver:
        (tmp_path / "nvidiactl").touch()
    assert fetched() == WHEELS * fetches


@pytest.mark.parametrize("variable", ["PATH", "CUDA_HOME", "CUDA_PATH"])
def test_so_does_each_toolkit_that_cmake_would_try(variable, tmp_path, monkeypatch):
    nvcc = write_program(tmp_path / "toolkit" / "bin" / "nvcc", "false")
    place = f"{nvcc.parent}:{tmp_path}" if variable == "PATH" else nvcc.parents[1]
    monkeypatch.setenv(variable, str(place))
    lines = 'warpmsm_nvcc_candidates(all)\nmessage("${all}")'
    assert str(nvcc) in run_script(tmp_path, lines, **{variable: str(place)})
    assert fetched() == WHEELS


def test_so_does_a_toolkit_in_the_usual_place(tmp_path):
    write_program(tmp_path / "cuda" / "bin" / "nvcc", "false")
    assert fetched() == WHEELS


@pytest.mark.parametrize("wish", ["OFF", "off", "0", "No", "False", "", "ON", "1", "yes", "Auto"])
def test_a_gpu_fetches_nothing_if_cmake_takes_the_option_as_false(wish, tmp_path):
    make_gpus(tmp_path, "9.0")
    verdict = run_script(tmp_path, f'set(wish "{wish}")\nif(wish)\nmessage(true)\nendif()')
    assert fetched({"cmake.define.WARPMSM_CUDA": wish}) == WHEELS * (verdict == "true")


@pytest.mark.parametrize(("processor", "fetches"), [("aarch64", True), ("ppc64le", False)])
def test_only_two_processors_have_wheels(processor, fetches, monkeypatch):
    monkeypatch.setattr(platform, "machine", lambda: processor)
    assert fetched({"cmake.define.WARPMSM_CUDA": "ON"}) == WHEELS * fetches
