"""How the build chooses an nvcc and the GPUs to build for, among made-up ones."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CUDA_12_4 = "50 52 70 72 75 80 86 87 89 90"
CUDA_13 = "75 80 86 87 88 89 90 100 110 103 120 121"
CLASH = 'mathcalls.h(206): error: exception specification is incompatible; see "rsqrt"'
without_own_nvcc = pytest.mark.skipif(
    Path("/usr/local/cuda").exists(), reason="the machine's own nvcc would compete"
)


def write_program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


def make_nvcc(folder, release, codes=CUDA_13, compiles=True):
    listing = " ".join(f"sm_{code}" for code in codes.split())
    compiling = "true" if compiles else f"echo '{CLASH}' >&2; exit 1"
    return write_program(
        folder / "nvcc",
        f"case $1 in --version) echo 'release {release}, V';; --list-gpu-code) echo {listing};; "
        f"*) {compiling};; esac",
    )


def cmake(*arguments, **variables):
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("CUDA", "LD_PRELOAD"))}
    process = subprocess.run(
        [shutil.which("cmake"), *arguments],
        env=environment | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    return process.returncode, " ".join(process.stdout.split())


def run_script(folder, lines, **variables):
    (folder / "script.cmake").write_text(f"""
        cmake_minimum_required(VERSION 3.25)
        set(PROJECT_BINARY_DIR {folder})
        set(CMAKE_DISABLE_FIND_PACKAGE_Python ON)
        include({ROOT}/cmake/CudaArchitectures.cmake)
        include({ROOT}/cmake/FindNvcc.cmake)
        {lines}""")
    return cmake("-P", folder / "script.cmake", **variables)[1]


def choose(folder, toolkits, gpus, driver="580.65", processor="x86_64", **variables):
    """The folder of the nvcc that is chosen from the PATH, the architectures, and what was said."""
    answers = f"case $1 in *driver*) echo {driver};; *) printf '%s\\n' {gpus};; esac"
    write_program(folder / "nvidia-smi", answers if gpus else "echo 12.3; exit 9")
    lines = """
        set(CMAKE_SYSTEM_PROCESSOR $ENV{PROCESSOR})
        warpmsm_capabilities_at_hand(gpus)
        warpmsm_find_nvcc(nvcc why_not "${gpus}")
        warpmsm_capabilities_known_to(known ${nvcc})
        warpmsm_choose_architectures(chosen "${known}" "${gpus}")
        message("chose ${nvcc} ${chosen}")"""
    path = os.pathsep.join([str(folder), *(str(nvcc.parent) for nvcc in toolkits)])
    output = run_script(folder, lines, PATH=path, PROCESSOR=processor, **variables)
    return *re.search(r"chose \S+/(\w+)/nvcc (\S+)", output).groups(), output


@pytest.mark.parametrize(
    ("codes", "gpus", "architectures"),
    [
        (CUDA_13, "", "75;80-real;90-real;100-real;120-real"),
        (CUDA_12_4, "", "75;80-real;90-real"),
        (CUDA_13, "9.0 9.0", "90"),
        (CUDA_13, "12.0 6.1 8.9", "89;120-real"),
        (CUDA_13, "7.0", "75;80-real;90-real;100-real;120-real"),
        (CUDA_12_4, "12.0", "90"),
    ],
)
def test_the_architectures(codes, gpus, architectures, tmp_path):
    toolkits = [make_nvcc(tmp_path / "only", "12.4", codes)]
    assert choose(tmp_path, toolkits, gpus)[:2] == ("only", architectures)


def test_a_build_for_arm_includes_jetson_thor(tmp_path):
    toolkits = [make_nvcc(tmp_path / "only", "13.0")]
    _, architectures, _ = choose(tmp_path, toolkits, "", processor="aarch64")
    assert architectures == "75;80-real;90-real;100-real;110-real;120-real"


@pytest.mark.parametrize(
    ("architectures", "options"),
    [
        ("90", ["compute_90,code=[compute_90,sm_90]"]),
        ("120-real;75;80-real", ["compute_75,code=[compute_75,sm_75,sm_80,sm_120]"]),
        ("80-real;90-virtual", ["compute_80,code=[sm_80]", "compute_90,code=[compute_90]"]),
        ("native", []),
        ("80;90a", []),
    ],
)
def test_architectures_share_their_ptx(architectures, options, tmp_path):
    lines = f'warpmsm_shared_code_options(options "{architectures}")\nmessage("${{options}}")'
    expected = ";".join(f"--generate-code=arch={option}" for option in options)
    assert run_script(tmp_path, lines) == expected


@pytest.mark.parametrize(
    ("architectures", "options"),
    [
        ("75;86-real;90-real", ["75,code=[compute_75,sm_75]", "86,code=[compute_86,sm_86,sm_90]"]),
        ("80;90-real", ["80,code=[compute_80,sm_80,sm_90]"]),
        ("75", ["75,code=[compute_75,sm_75]"]),
    ],
)
def test_the_tensor_kernels_have_ptx_of_their_own_from_sm_80(architectures, options, tmp_path):
    lines = f'warpmsm_shared_code_options(options "{architectures}" 80)\nmessage("${{options}}")'
    expected = ";".join(f"--generate-code=arch=compute_{option}" for option in options)
    assert run_script(tmp_path, lines) == expected


@without_own_nvcc
@pytest.mark.parametrize(
    ("gpus", "chosen"), [("", "cuda12"), ("8.6", "cuda12"), ("12.0", "cuda13")]
)
def test_the_first_nvcc_that_works_and_knows_the_gpu(gpus, chosen, tmp_path):
    toolkits = [
        make_nvcc(tmp_path / "old", "12.3"),
        make_nvcc(tmp_path / "broken", "13.0", compiles=False),
        make_nvcc(tmp_path / "cuda12", "12.4", CUDA_12_4),
        make_nvcc(tmp_path / "cuda13", "13.2"),
    ]
    assert choose(tmp_path, toolkits, gpus)[0] == chosen


@without_own_nvcc
def test_an_nvcc_must_know_the_architectures_that_are_asked_for(tmp_path):
    toolkits = [
        make_nvcc(tmp_path / "cuda12", "12.4", CUDA_12_4),
        make_nvcc(tmp_path / "cuda13", "13.2"),
    ]
    assert choose(tmp_path, toolkits, "8.6", CUDAARCHS="90a;80")[0] == "cuda12"
    chosen, _, output = choose(tmp_path, toolkits, "8.6", CUDAARCHS="86;120-real")
    assert chosen == "cuda13"
    assert "cuda12/nvcc does not know architecture 120" in output


@without_own_nvcc
def test_an_old_driver_gets_a_toolkit_that_it_runs_or_else_a_warning(tmp_path):
    toolkits = [
        make_nvcc(tmp_path / "cuda13", "13.2"),
        make_nvcc(tmp_path / "cuda12", "12.4", CUDA_12_4),
    ]
    for driver, gpus, expected in [("580.65", "9.0", "cuda13"), ("570.1", "12.0", "cuda12")]:
        chosen, _, output = choose(tmp_path, toolkits, gpus, driver)
        assert chosen == expected
        assert "too old" not in output
    assert "driver is too old" in choose(tmp_path, toolkits[:1], "9.0", "550.54")[2]


def test_an_nvcc_that_cannot_compile_is_fatal_only_if_cuda_is_insisted_on(tmp_path):
    nvcc = str(make_nvcc(tmp_path / "broken", "13.0", compiles=False))
    cause = f"{nvcc} cannot compile here ({CLASH.replace(';', ',')})"
    status, output = cmake("-S", ROOT, "-B", tmp_path / "build", CUDACXX=nvcc)
    assert status == 0
    assert f"this build is CPU-only, because {cause}" in output
    assert cause in (tmp_path / "build" / "generated" / "build_config.hpp").read_text()

    status, output = cmake(tmp_path / "build", "-DWARPMSM_CUDA=ON", CUDACXX=nvcc)
    assert status == 1
    assert f"WARPMSM_CUDA is ON, but {cause}" in output
