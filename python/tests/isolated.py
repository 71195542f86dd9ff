"""Runs part of a test in a process of its own, where the simulated GPUs can be set up afresh."""

import ctypes
import functools
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import warpmsm
from curves import CURVES

_TESTS = Path(__file__).resolve().parent
CURVE = CURVES["bn254_g1" if "bn254_g1" in warpmsm.groups() else warpmsm.groups()[0]]
IS_SIMULATED = "PTXSIM" in os.environ or "WARPMSM_TEST_HARNESS" in os.environ
# A test that fails each launch or allocation in turn takes every so many. scripts/sweep takes all.
FAULT_STEP = 1 if "WARPMSM_TEST_EVERY_LAUNCH" in os.environ else 5
SIMULATED_MODEL = (
    "ptxsim simulated GPU, sm_90, 132 SMs" if "PTXSIM" in os.environ else "harness, sm_90, 3 SMs"
)


def simulator_variables(**options):
    """The environment that gives those options to ptxsim, or to the harness of tests/harness."""
    prefix = "PTXSIM" if "PTXSIM" in os.environ else "HARNESS"
    return {f"{prefix}_{name.upper()}": str(value) for name, value in options.items()}


def job(count, curve=CURVE):
    """Points, scalars and their sum. The points repeat, which keeps a large job quick to make."""
    logs = np.resize(curve.terms(min(count, 61))[0], count).tolist()
    scalars = np.random.default_rng(count).integers(0, 256, (count, curve.scalar_size), np.uint8)
    values = [int.from_bytes(row.tobytes(), "little") for row in scalars]
    points = np.frombuffer(curve.encode_multiples(logs[:61]), np.uint8)
    points = np.resize(points, (count, len(curve.encode(None))))
    return points, scalars, curve.expected(logs, values)


def command(function, *arguments):
    module = function.__module__
    folders = [str(_TESTS), str(_TESTS.parents[1] / "bench" / "groth16")]
    start = f"import sys; sys.path[:0] = {folders!r}; import {module}"
    return [sys.executable, "-c", f"{start}; {module}.{function.__name__}(*{arguments!r})"]


def run(function, *arguments, **simulator):
    """Calls a function of a test module. It must end well, and leak nothing."""
    options = simulator_variables(fail_on_leak=1, **simulator)
    process = subprocess.run(
        command(function, *arguments),
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"} | options,
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )
    assert process.returncode == 0, process.stderr
    return process


def cuda_runtime():
    return ctypes.CDLL(f"libcudart.so.{warpmsm._native.describe_machine().cuda_version // 1000}")


def read_profile(path):
    """The harness leaves out the totals and the kernels' names, which ptxsim gives."""
    counts = json.loads(Path(path).read_text())
    if "total" in counts:
        return counts
    kernels = counts["kernels"]
    for kernel in kernels:
        kernel["name"] = functions_in(kernel["binary"])[kernel["address"]]
    keys = ("launches", "wide_multiply_slots")
    return counts | {"total": {key: sum(kernel[key] for kernel in kernels) for key in keys}}


@functools.cache
def functions_in(binary):
    """Their names by address, with no namespace or arguments."""
    symbols = subprocess.check_output(["nm", "--demangle", "--defined-only", binary], text=True)
    found = re.findall(r"^(\w+) [tTW] .*?(\w+)[<(]", symbols, re.MULTILINE)
    return {int(address, 16): name for address, name in found}


def profile(function, *arguments, **simulator):
    """What the simulator counts while it runs that function."""
    with tempfile.NamedTemporaryFile("r") as counts:
        run(function, *arguments, profile=counts.name, **simulator)
        return read_profile(counts.name)


def make_no_bases(group, options):
    warpmsm.Bases(group, b"", device="cuda", **options)


@functools.cache
def self_test_launches(group=CURVE.name, **options):
    """How many kernels run before the first bases' own."""
    return profile(make_no_bases, group, options)["total"]["launches"]


def current_gpu():
    ordinal = ctypes.c_int(-1)
    cuda_runtime().cudaGetDevice(ctypes.byref(ordinal))
    return ordinal.value


def peaks(process):
    """The most bytes that each simulated GPU held."""
    return [int(peak) for peak in re.findall(r"peak (\d+) bytes", process.stderr)]
