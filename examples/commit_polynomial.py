"""Commits to a random polynomial with KZG on BLS12-381, and checks the commitment.

The setup is a toy: its secret is known, which is what makes the check possible.
"""

import random
import sys
import time

import warpmsm

GROUP = "bls12_381_g1"
ORDER = 0x73EDA753299D7D483339D80809A1D80553BDA402FFFE5BFEFFFFFFFF00000001
GENERATOR = bytes.fromhex(
    "97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905"
    "a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb"
)
TERMS = 1 << 14


def draw_progress_bar(done: int, total: int) -> None:
    """It draws on a terminal only, and erases itself at the end."""
    if sys.stderr.isatty():
        bar = f"[{'#' * (40 * done // total):40}] {done} of {total}"
        print("\r" + (bar if done < total else "\033[K"), end="", file=sys.stderr, flush=True)


def main() -> None:
    generator = warpmsm.Point.from_bytes(GROUP, GENERATOR, "zcash_compressed").to_bytes()
    secret = random.randrange(ORDER)
    print(f"Making a setup of {TERMS} powers of a secret...", flush=True)
    powers = [pow(secret, i, ORDER) for i in range(TERMS)]
    setup = warpmsm.mul(GROUP, generator, powers, progress=draw_progress_bar)
    bases = warpmsm.Bases(GROUP, setup, progress=draw_progress_bar)

    coefficients = [random.randrange(ORDER) for _ in range(TERMS)]
    scalars = b"".join(c.to_bytes(32, "little") for c in coefficients)
    bases.msm(scalars)  # The first call on a GPU loads the kernels.
    start = time.perf_counter()
    commitment = bases.msm(scalars)
    seconds = time.perf_counter() - start

    value = sum(c * power for c, power in zip(coefficients, powers, strict=True))
    if commitment != warpmsm.msm(GROUP, generator, [value], device="reference"):
        raise SystemExit("The commitment is wrong.")
    print(f"commitment  {commitment.to_bytes('zcash_compressed').hex()}")
    print("check       passed: it equals f(secret) * G")
    print(f"device      {bases.device}")
    print(f"time        {1000 * seconds:.2f} ms for {TERMS} terms")


if __name__ == "__main__":
    main()
