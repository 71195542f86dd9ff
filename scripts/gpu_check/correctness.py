"""The parts `tests` and `sanitizer`."""

import os
import shutil

from gpu_check.pack import PROGRAMS
from gpu_check.part import LAUNCHER, Part

DEVICE_TESTS = [str(PROGRAMS / "device_tests"), "--gtest_brief=1"]

SMALL_CASES = ":".join(
    [
        "*AwkwardTerms/bls12_381*",
        "*EveryFormat*/bls12_381*",
        "*Submit*/bn254_g2*",
        "*Pairs*/bls12_381*",
        "GpuMethods.Awkward*/bn254*",
        "*Mul.*/jubjub*",
    ]
)
# compute-sanitizer waits for each launch, which this test forbids by blocking a stream.
BLOCKS_A_STREAM = "*SubmitDoesNotWaitForItsStream*"
SMALL_FILTER = f"--gtest_filter={SMALL_CASES}-{BLOCKS_A_STREAM}"


def run_tests(part: Part) -> None:
    part.run("arithmetic", *DEVICE_TESTS, "--gtest_filter=Arithmetic.*", limit=60)
    part.run("device tests", *DEVICE_TESTS, *([SMALL_FILTER] if LAUNCHER else []), limit=200)
    sums = SMALL_FILTER if LAUNCHER else "--gtest_filter=*Msm*:Pipeline*:Table*-*WideWindows*"
    part.run(
        "sums by the tensor method", *DEVICE_TESTS, sums, limit=120, WARPMSM_TEST_METHOD="tensor"
    )


def run_sanitizer(part: Part) -> None:
    search_path = os.pathsep.join([os.environ["PATH"], "/usr/local/cuda/bin"])
    sanitizer = shutil.which("compute-sanitizer", path=search_path)
    if LAUNCHER or sanitizer is None:
        outcome = "skipped: it needs a real GPU" if LAUNCHER else "failed: it is not installed"
        part.steps["compute-sanitizer"] = outcome
        return
    for tool in ("memcheck", "synccheck"):
        # Some tests make a call of CUDA fail on purpose.
        options = [f"--tool={tool}", "--error-exitcode=1", "--report-api-errors=no"]
        part.run(
            f"compute-sanitizer {tool}", sanitizer, *options, *DEVICE_TESTS, SMALL_FILTER, limit=120
        )
