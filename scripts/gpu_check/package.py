"""The part `python`: installs the package as a user would, and then uses it."""

import importlib.util
import json
import os
import sys
from pathlib import Path

from gpu_check.pack import DEPENDENCIES, ROOT
from gpu_check.part import LAUNCHER, Part

GROUPS = ("bls12_381_g1", "bls12_377_g1", "bn254_g1")
PROVER_LOG = 6 if LAUNCHER else 20
ARRAY_LIBRARIES = ("torch", "cupy", "numba")


def install(part: Part) -> str:
    """Builds for the GPU at hand, with the static runtime unless a launcher must replace it."""
    folder = str(part.scratch / "package")
    options = ["WARPMSM_CUDA=ON", f"WARPMSM_GROUPS={';'.join(GROUPS)};bn254_g2"]
    options.append(f"ZLIB_ROOT={DEPENDENCIES}")
    options += [
        f"{name}_INCLUDE_DIR={DEPENDENCIES}/include" for name in ("DLPACK", "NLOHMANN_JSON")
    ]
    if LAUNCHER:
        options.append("CMAKE_CUDA_RUNTIME_LIBRARY=Shared")
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--target", folder, str(ROOT)]
    pip += [f"--config-settings=cmake.define.{option}" for option in options]
    if all(importlib.util.find_spec(tool) for tool in ("scikit_build_core", "pybind11")):
        pip += ["--no-build-isolation", "--no-index"]  # So that it needs no network.
    part.run("pip install", *pip, limit=500)
    return folder


def run(part: Part, built: Path | None = None) -> None:
    folder = str(built.resolve()) if built else install(part)

    def python(step: str, *arguments: str, limit: float) -> str:
        path = os.pathsep.join([folder, str(ROOT / "bench" / "groth16")])
        return part.run(
            step, sys.executable, "-m", *arguments, limit=limit, captures=True, PYTHONPATH=path
        )

    def record(step: str, *arguments: str) -> None:
        output = python(step, *arguments, limit=90)
        if part.steps[step] == "passed" and not LAUNCHER:
            part.report[step] = json.loads(output)

    sizes = ["--max-terms=64"] if LAUNCHER else []
    groups = [f"--group={group}" for group in GROUPS]
    part.report["check"] = python("check", "warpmsm", "check", *groups, limit=60).splitlines()
    for library in ARRAY_LIBRARIES:
        if importlib.util.find_spec(library):
            python(library, "pytest", "-q", "tests/gpu_libraries", "-k", library, limit=60)
        else:
            part.steps[library] = "skipped: it is not installed"
    circuit = str(part.scratch / "circuit.zkey"), str(part.scratch / "witness.wtns")
    python("a key for the prover", "random_circuit", str(PROVER_LOG), *circuit, limit=120)
    for device in ("cuda", "cpu"):
        record(f"Groth16 at 2^{PROVER_LOG}, {device}", "time_proof", *circuit, f"--device={device}")
    record("bench, untuned", "warpmsm", "bench", "--json", *sizes)
    tuned = python("tune", "warpmsm", "tune", *groups, *sizes, limit=240)
    part.report["tune"] = [] if LAUNCHER else tuned.splitlines()
    record("bench, tuned", "warpmsm", "bench", "--json", *sizes)
