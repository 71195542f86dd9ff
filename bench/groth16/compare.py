"""Times the CPU's prover in turns with ark-circom and snarkjs, on sha256_and_merkle.circom.

    pip install . && python bench/groth16/compare.py

It needs npm and cargo. snarkjs verifies a proof of each kind of warpmsm's, and its own.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import warpmsm
from circom_circuit import BUILD, HERE, SNARKJS, sha256_and_merkle

HAS_IFMA = "avx512ifma" in Path("/proc/cpuinfo").read_text() and not os.getenv("WARPMSM_NO_IFMA")
LOADED_GOAL, COMMAND_GOAL = (6, 10) if HAS_IFMA else (2.2, 5)


def build_ark_circom() -> Path:
    variables = {
        "PKG_CONFIG_PATH": str(warpmsm.paths().pkgconfig),
        "CARGO_TARGET_DIR": str(BUILD / "target"),
    }
    command = ["cargo", "build", "--quiet", "--release", "--locked"]
    subprocess.run(command, cwd=HERE / "ark_circom", env=os.environ | variables, check=True)
    return BUILD / "target" / "release" / "time-ark-circom"


def best_of(rounds: int, jobs: dict[str, Callable[[], float]]) -> dict[str, float]:
    times = zip(*([job() for job in jobs.values()] for _ in range(rounds)), strict=True)
    return dict(zip(jobs, map(min, times), strict=True))


def verify(circuit: Path, proof: Path, public: Path) -> None:
    command = [SNARKJS, "groth16", "verify", circuit / "verification_key.json", public, proof]
    subprocess.run(list(map(str, command)), check=True, capture_output=True)


def time_loaded(circuit: Path, scratch: Path, rounds: int) -> dict[str, float]:
    witness = warpmsm.io.read_wtns(circuit / "witness.wtns")
    (scratch / "wires").write_bytes(witness.tobytes())
    plain, with_table = (
        warpmsm.Groth16Prover(circuit / "circuit.zkey", device="cpu", precompute=table)
        for table in (None, "auto")
    )
    for prover in (plain, with_table):
        proof = prover.prove(witness)
        (scratch / "proof.json").write_text(proof.to_json())
        (scratch / "public.json").write_text(proof.public_to_json())
        verify(circuit, scratch / "proof.json", scratch / "public.json")

    libraries = filter(None, [str(warpmsm.paths().pkgconfig.parent), os.getenv("LD_LIBRARY_PATH")])
    with subprocess.Popen(
        [build_ark_circom(), circuit / "circuit.zkey", scratch / "wires"],
        env=os.environ | {"LD_LIBRARY_PATH": os.pathsep.join(libraries)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as peer:

        def ask(kind: str) -> float:
            assert peer.stdout is not None
            print(kind, file=peer.stdin, flush=True)
            return float(peer.stdout.readline())

        jobs = {
            "ark-circom": lambda: ask("stock"),
            "ark-circom on Groth16Key": lambda: ask("warpmsm"),
            "Groth16Prover": lambda: timeit.timeit(lambda: plain.prove(witness), number=1),
            "with a table": lambda: timeit.timeit(lambda: with_table.prove(witness), number=1),
        }
        return best_of(rounds, jobs)


def time_commands(circuit: Path, scratch: Path, rounds: int) -> dict[str, float]:
    outputs = scratch / "proof.json", scratch / "public.json"

    def seconds(*program: str | Path) -> float:
        command = [*program, circuit / "circuit.zkey", circuit / "witness.wtns", *outputs]
        taken = timeit.timeit(lambda: subprocess.run(command, check=True), number=1)
        verify(circuit, *outputs)
        return taken

    jobs = {
        "snarkjs": lambda: seconds(SNARKJS, "groth16", "prove"),
        "warpmsm prove": lambda: seconds(sys.executable, "-m", "warpmsm", "prove", "--device=cpu"),
    }
    return best_of(rounds, jobs)


def report(times: dict[str, float], ours: str, goal: float) -> bool:
    """Compares each with the first, and says whether the goal is met."""
    peer, *_ = times
    for name, seconds in times.items():
        print(f"{name:26}{1e3 * seconds:8.1f} ms{times[peer] / seconds:6.1f} times {peer}")
    if times[peer] < goal * times[ours]:
        print(f"missed: {ours} at least {goal} times as fast as {peer}")
    return times[peer] >= goal * times[ours]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--rounds", type=int, default=5, help="of which the best counts (5)")
    rounds, circuit = parser.parse_args().rounds, sha256_and_merkle()
    with tempfile.TemporaryDirectory() as scratch:
        met = report(time_loaded(circuit, Path(scratch), rounds), "Groth16Prover", LOADED_GOAL)
        met &= report(time_commands(circuit, Path(scratch), rounds), "warpmsm prove", COMMAND_GOAL)
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
