"""An Ethereum blob's KZG commitment and proof (EIP-4844), and its cells with theirs (EIP-7594).

python examples/ethereum_blob.py trusted_setup.txt blob.bin [DEVICE]
"""

import hashlib
import sys
from pathlib import Path

import numpy as np

import warpmsm

GROUP = "bls12_381_g1"
R = warpmsm.order(GROUP)
BLOB_VALUES, CELL_VALUES, CELLS = 4096, 64, 128


class BlobProver:
    def __init__(self, setup: str | Path, device: str = "auto") -> None:
        self._blob_domain, self._extended_domain, self._cell_domain = (
            warpmsm.Domain(GROUP, size, device=device)
            for size in (BLOB_VALUES, 2 * BLOB_VALUES, CELLS)
        )
        self._device = self._blob_domain.device
        # A blob lists its values with the bits of each index reversed.
        blob_order = [int(f"{i:012b}"[::-1], 2) for i in range(BLOB_VALUES)]
        self._roots = self._blob_domain.elements()[blob_order]
        basis = warpmsm.io.read_kzg_setup(setup, "g1_lagrange")[blob_order]
        self._basis = warpmsm.Bases(GROUP, basis, precompute="auto", device=self._device)

        # Strand j holds the items j, 64 + j, 128 + j, ... of a list, and then as many zeros.
        places = np.arange(CELL_VALUES)[:, None] + CELL_VALUES * np.arange(CELLS)
        self._strands = places.ravel() % BLOB_VALUES
        is_used = places.ravel() < BLOB_VALUES
        self._is_used = warpmsm.Scalars(GROUP, is_used, "int", self._device)
        self._side_by_side = np.arange(CELL_VALUES * CELLS).reshape(CELL_VALUES, CELLS).T.ravel()
        powers = warpmsm.io.read_kzg_setup(setup, "g1_monomial")[self._strands.tolist()]
        strands = warpmsm.mul(GROUP, powers, self._is_used, device=self._device)
        spectra = self._cell_domain.intt_points(strands, output_order="bit_reversed")
        self._spectra = warpmsm.Bases(
            GROUP,
            spectra[self._side_by_side.tolist()],
            precompute=1000,
            window=8,
            device=self._device,
        )

    def read(self, blob: bytes) -> warpmsm.Scalars:
        if len(blob) != 32 * BLOB_VALUES:
            raise ValueError(f"a blob has {32 * BLOB_VALUES} bytes, not {len(blob)}")
        return warpmsm.Scalars(GROUP, blob, "big_endian", self._device, canonical=True)

    def commit(self, blob: bytes) -> bytes:
        return self._basis.msm(self.read(blob)).to_bytes("zcash_compressed")

    def prove(self, blob: bytes, commitment: bytes) -> bytes:
        """Commits to (p - p(z)) / (X - z), at a point z that a hash picks."""
        values = self.read(blob)
        transcript = b"FSBLOBVERIFY_V1_" + BLOB_VALUES.to_bytes(16, "big") + blob + commitment
        z = int.from_bytes(hashlib.sha256(transcript).digest(), "big") % R
        inverses = (self._roots - z).inverse()
        at_z = (
            (values * self._roots * inverses).sum()
            * (1 - pow(z, BLOB_VALUES, R))
            * pow(BLOB_VALUES, -1, R)
        )
        return self._basis.msm((values - at_z) * inverses).to_bytes("zcash_compressed")

    def cells_and_proofs(self, blob: bytes) -> tuple[list[bytes], list[bytes]]:
        """By Feist and Khovratovich's method.

        The proof of the cell on which X^64 = a is the sum of a^(k - 1) H_k, where H_k commits to
        the polynomial without its 64k lowest coefficients. Each strand's share of all the H_k is
        one correlation with the powers of tau, which the transforms turn into products.
        """
        coefficients = self._blob_domain.intt(self.read(blob), input_order="bit_reversed")
        extended = self._extended_domain.ntt(coefficients, output_order="bit_reversed")

        strands = coefficients[self._strands] * self._is_used
        factors = self._cell_domain.ntt(strands, output_order="bit_reversed")[self._side_by_side]
        starts = range(0, len(factors), CELL_VALUES)
        sums = self._spectra.msm_batch(
            [factors[i : i + CELL_VALUES] for i in starts], offsets=starts
        )
        # Place 128 - k of this is H_k. Every point here is a sum of tested ones.
        shifted = self._cell_domain.ntt_points(sums, input_order="bit_reversed", validate="none")
        proofs = self._cell_domain.ntt_points(
            shifted[: CELLS // 2 : -1], output_order="bit_reversed", validate="none"
        )
        return split(extended.to_bytes("big_endian")), split(proofs.to_bytes("zcash_compressed"))


def split(encoded: bytes) -> list[bytes]:
    size = len(encoded) // CELLS
    return [encoded[i : i + size] for i in range(0, len(encoded), size)]


def main(setup: str, path: str, device: str = "auto") -> None:
    prover, blob = BlobProver(setup, device), Path(path).read_bytes()
    commitment = prover.commit(blob)
    print("commitment", commitment.hex())
    print("proof", prover.prove(blob, commitment).hex())
    for cell, proof in zip(*prover.cells_and_proofs(blob), strict=True):
        print("cell", cell.hex(), proof.hex())


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:])
    except (OSError, ValueError) as error:
        sys.exit(str(error))
