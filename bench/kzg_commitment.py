"""Times a blob's KZG commitment on one CPU thread, in turn with the ckzg package's.

pip install . ckzg && python bench/kzg_commitment.py trusted_setup.txt
"""

import argparse
import random
import sys
import time
from collections.abc import Callable

import ckzg  # type: ignore[import-not-found]

import warpmsm

GOAL = 1.6
ROUNDS = 20


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setup")
    path = parser.parse_args().setup
    blob = b"".join(random.Random(i).getrandbits(254).to_bytes(32, "big") for i in range(4096))
    setup = ckzg.load_trusted_setup(path, 0)
    expected = ckzg.blob_to_kzg_commitment(blob, setup)
    points = warpmsm.io.read_kzg_setup(path)[[int(f"{i:012b}"[::-1], 2) for i in range(4096)]]

    def ours(precompute: int | str | None) -> Callable[[], bytes]:
        bases = warpmsm.Bases(points.group, points, precompute=precompute, device="cpu", threads=1)
        return lambda: bases.msm(blob, scalar_format="big_endian").to_bytes("zcash_compressed")

    runs = {f"precompute={table}": ours(table) for table in (None, 1000, "bucket_set", "auto")}
    runs["ckzg"] = lambda: ckzg.blob_to_kzg_commitment(blob, setup)
    best = dict.fromkeys(runs, float("inf"))
    for _ in range(ROUNDS):
        for name, run in runs.items():
            start = time.perf_counter()
            if run() != expected:
                sys.exit(f"{name}: the commitment is wrong")
            best[name] = min(best[name], time.perf_counter() - start)
    for name, seconds in best.items():
        print(f"{name:24}{1e3 * seconds:6.1f} ms {best['ckzg'] / seconds:6.2f} times ckzg's speed")
    return int(best["ckzg"] < GOAL * best["precompute=auto"])


if __name__ == "__main__":
    sys.exit(main())
