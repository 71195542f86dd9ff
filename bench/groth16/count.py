"""Counts a proof's work under the ptxsim simulator, and measures how the host's share grows.

Bytes and slots are exact. Milliseconds on the GPU are the simulator's estimate for an H100. The
package must have the shared CUDA runtime, as that of scripts/build-bench does.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from circom_circuit import HERE, sha256_and_merkle

MAX_COPIES = 1.1  # In times the witness's bytes.
MAX_MILLISECONDS = 35
SMALL_LOG, LARGE_LOG = 16, 20
MAX_GROWTH = 1.25 * 2 ** (LARGE_LOG - SMALL_LOG)


def time_proof(launcher: list[str], files: list[Path], *options: str) -> dict[str, float]:
    command = [*launcher, sys.executable, str(HERE / "time_proof.py"), *map(str, files), *options]
    untuned = os.environ | {"WARPMSM_TUNING": str(files[0].with_suffix(".tuning"))}
    return dict(json.loads(subprocess.check_output(command, env=untuned)))


def count(simulator: Path, name: str, files: list[Path]) -> tuple[float, float]:
    """Gives the bytes copied for each of the witness's, and the estimated milliseconds."""
    with tempfile.NamedTemporaryFile("r") as output:
        options = "--device=cuda", "--method=integer", "--rounds=1", "--profile=libcudart.so.13"
        time_proof([f"{simulator}/ptxsim", "--profile", output.name], files, *options)
        counts: dict[str, Any] = json.load(output)
    copied = counts["host_to_device_bytes"] + counts["device_to_host_bytes"]
    copies, total = copied / files[1].stat().st_size, counts["total"]
    print(
        f"{name}: {total['wide_multiply_slots']:.3g} slots in {total['launches']} launches, an "
        f"estimated {total['estimated_h100_ms']:.2f} ms, and {copies:.3f} witnesses copied"
    )
    return copies, total["estimated_h100_ms"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("simulator", type=Path, help="the folder that holds ptxsim")
    simulator, real = parser.parse_args().simulator, sha256_and_merkle()
    copies, _ = count(simulator, real.name, [real / "circuit.zkey", real / "witness.wtns"])
    goals = {f"at most {MAX_COPIES} witnesses copied": copies <= MAX_COPIES}

    with tempfile.TemporaryDirectory() as scratch:
        files, on_cpu = [Path(scratch, "circuit.zkey"), Path(scratch, "witness.wtns")], []
        for log in (SMALL_LOG, LARGE_LOG):
            generate = [sys.executable, str(HERE / "random_circuit.py"), str(log), *map(str, files)]
            subprocess.run(generate, check=True)
            on_cpu.append(time_proof([], files, "--device=cpu"))
            print(f"2^{log} on the CPU, measured: {on_cpu[-1]}")
            _, milliseconds = count(simulator, f"2^{log}", files)
    goals[f"2^{LARGE_LOG} in {MAX_MILLISECONDS} ms"] = milliseconds <= MAX_MILLISECONDS
    small, large = on_cpu
    goals |= {f"linear growth of {key}": large[key] <= MAX_GROWTH * small[key] for key in small}
    missed = [goal for goal, met in goals.items() if not met]
    for goal in missed:
        print(f"missed: {goal}")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
