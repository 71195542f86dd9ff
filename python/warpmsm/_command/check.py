"""Report what warpmsm finds here, and whether each GPU computes right.

Paste the output into a bug report. The exit status is 1 if a GPU is present and cannot be used, or
if a test fails. A machine with no GPU passes.
"""

from __future__ import annotations

import argparse
import platform
from pathlib import Path

import numpy as np

import warpmsm
from warpmsm import _native
from warpmsm._command.known_sums import KnownSums
from warpmsm._command.terminal import describe, describe_tuning, progress_bar

_DRIVER_VERSION = Path("/sys/module/nvidia/version")
_CPU_TERMS = 100  # Enough for the bucket method.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--group", action="append", help="test only this group; may be repeated")


def run(arguments: argparse.Namespace) -> int:
    groups = arguments.group or warpmsm.groups()
    for group in groups:
        warpmsm.order(group)  # Refuses an unknown name before anything is printed.
    machine = _native.describe_machine()
    _print_versions(machine)
    outcomes = [_check_cpu(groups)]
    if not machine.gpus:
        print(f"GPUs: {machine.why_no_gpu}")
        outcomes.append(not machine.has_hidden_gpu)
    outcomes += [_check_card(card, groups) for card in machine.gpus]

    if not all(outcomes):
        print("The check FAILED.")
        return 1
    print("The check passed." if machine.gpus else "The check passed, on the CPU alone.")
    return 0


def _print_versions(machine: _native.Machine) -> None:
    versions = machine.cuda_version, machine.driver_cuda_version
    runtime, driver = (f"{v // 1000}.{v % 1000 // 10}" if v else "" for v in versions)
    built = f"built with CUDA {runtime}" if runtime else "built without CUDA"
    print(f"warpmsm {warpmsm.__version__}, {built}")
    print(f"Groups: {', '.join(warpmsm.groups())}")
    print(f"Python {platform.python_version()}, NumPy {np.__version__}, {platform.platform()}")
    release = [_DRIVER_VERSION.read_text().strip()] if _DRIVER_VERSION.exists() else []
    if driver:
        release.append(f"for CUDA up to {driver}")
    print(f"NVIDIA driver: {', '.join(release) or 'none found'}")
    path = _native.tuning_path()
    print(f"Tuning file: {path if path.name else 'none, since HOME is not set'}")


def _check_cpu(groups: list[str]) -> bool:
    wrong = []
    for group in groups:
        job = KnownSums(group, _CPU_TERMS, "cpu")
        if warpmsm.msm(group, job.points, job.scalars, device="cpu") != job.sum_of(_CPU_TERMS):
            wrong.append(group)
    print(f"CPU: self-test {'FAILED on ' + ', '.join(wrong) if wrong else 'passed'}")
    return not wrong


def _check_card(card: _native.Gpu, groups: list[str]) -> bool:
    try:
        _native.start_gpu(card.device)
    except warpmsm.DeviceError as error:
        print(f"{describe(card)}: NOT USABLE: {error}")
        return False
    print(f"{describe(card)}: usable", flush=True)

    all_passed = True
    bar = progress_bar("Testing")
    for done, group in enumerate(groups):
        bar(done, len(groups))
        results = _native.self_test(group, card.device)
        bar(1, 1)
        passed = [f"{r.subject} ({1e3 * r.seconds:.1f} ms)" for r in results if not r.failure]
        failed = [result for result in results if result.failure]
        print(f"  {group}")
        if passed:
            print(f"    self-test passed: {', '.join(passed)}")
        raced = [f"{r.subject} {1e6 * r.race_seconds:.0f} us" for r in results if r.race_seconds]
        if raced:
            print(f"    race: {', '.join(raced)}")
        for result in failed:
            print(f"    self-test FAILED, {result.subject}: {result.failure}")
        print(
            f"    tuning: {describe_tuning(_native.tuning_in_force(group, card.device))}",
            flush=True,
        )
        all_passed = all_passed and not failed
    return all_passed
