"""Times examples/ethereum_blob.py in turn with ckzg, which has one thread and its table.

pip install . ckzg && taskset -c 0 python bench/blob_proofs.py trusted_setup.txt
"""

import argparse
import random
import runpy
import sys
import timeit
from collections.abc import Callable
from pathlib import Path

import ckzg  # type: ignore[import-not-found]

EXAMPLE = Path(__file__).resolve().parents[1] / "examples" / "ethereum_blob.py"
CKZG_TABLE_BITS = 8
ROUNDS = 10


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setup")
    path = parser.parse_args().setup
    blob = b"".join(random.Random(i).getrandbits(254).to_bytes(32, "big") for i in range(4096))
    prover = runpy.run_path(str(EXAMPLE))["BlobProver"](path, "cpu")
    setup = ckzg.load_trusted_setup(path, CKZG_TABLE_BITS)
    commitment = ckzg.blob_to_kzg_commitment(blob, setup)
    # Each has its goal, as a share of ckzg's time.
    jobs: dict[str, tuple[Callable[[], object], Callable[[], object], float]] = {
        "proof": (
            lambda: prover.prove(blob, commitment),
            lambda: ckzg.compute_blob_kzg_proof(blob, commitment, setup),
            0.2,
        ),
        "cells and proofs": (
            lambda: prover.cells_and_proofs(blob),
            lambda: ckzg.compute_cells_and_kzg_proofs(blob, setup),
            0.3,
        ),
    }
    missed = False
    for name, (ours, theirs, goal) in jobs.items():
        if ours() != theirs():
            sys.exit(f"{name}: the bytes are wrong")
        rounds = [[timeit.timeit(run, number=1) for run in (ours, theirs)] for _ in range(ROUNDS)]
        own, peers = map(min, zip(*rounds, strict=True))
        print(f"{name:18}{1e3 * own:6.1f} ms, {own / peers:.2f} of ckzg's {1e3 * peers:.1f} ms")
        missed |= own > goal * peers
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
