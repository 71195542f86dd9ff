"""Loads a key, times some proofs, and prints the figures as JSON. The prover checks each proof."""

import argparse
import ctypes
import json
import resource
import time
import timeit

import warpmsm


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("zkey")
    parser.add_argument("wtns")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--method", default="auto")
    parser.add_argument("--precompute")
    parser.add_argument("--rounds", type=int, default=5, help="of which the best counts (5)")
    parser.add_argument(
        "--profile", metavar="LIBCUDART", help="start that runtime's profiler after loading"
    )
    arguments = parser.parse_args()

    began = time.perf_counter()
    prover = warpmsm.Groth16Prover(
        arguments.zkey,
        device=arguments.device,
        method=arguments.method,
        precompute=arguments.precompute,
    )
    loading = time.perf_counter() - began
    witness = warpmsm.io.read_wtns(arguments.wtns)
    if arguments.profile:
        ctypes.CDLL(arguments.profile).cudaProfilerStart()
    proving = timeit.repeat(lambda: prover.prove(witness), number=1, repeat=arguments.rounds)
    figures = {
        "load_ms": 1e3 * loading,
        "proof_ms": 1e3 * min(proving),
        "host_peak_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6,
    }
    print(json.dumps({name: round(value, 2) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
