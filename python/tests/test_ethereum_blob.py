"""examples/ethereum_blob.py, against ckzg."""

import json
import runpy
from pathlib import Path

import ckzg
import pytest

pytestmark = pytest.mark.group("bls12_381_g1")
EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "ethereum_blob.py"


@pytest.fixture(scope="module")
def prover(vectors):
    return runpy.run_path(str(EXAMPLE))["BlobProver"](vectors / "kzg" / "trusted_setup.txt", "cpu")


def test_its_bytes_are_ckzgs(prover, vectors):
    setup = ckzg.load_trusted_setup(str(vectors / "kzg" / "trusted_setup.txt"), 0)
    for number in (0, 2, 5, 6):  # Zeros, random values, r - 1 throughout, and a single one.
        blob = (vectors / "kzg" / f"valid_blob_{number}.bin").read_bytes()
        commitment = ckzg.blob_to_kzg_commitment(blob, setup)
        assert prover.commit(blob) == commitment
        assert prover.prove(blob, commitment) == ckzg.compute_blob_kzg_proof(
            blob, commitment, setup
        )
        assert prover.cells_and_proofs(blob) == ckzg.compute_cells_and_kzg_proofs(blob, setup)


def test_a_short_or_non_canonical_blob_is_refused(prover, vectors):
    for case in json.loads((vectors / "kzg" / "expected.json").read_text())["invalid"]:
        with pytest.raises(ValueError, match=f"index {case['first_bad_index']} is not canonical"):
            prover.commit((vectors / "kzg" / case["blob"]).read_bytes())
    with pytest.raises(ValueError, match="131072 bytes, not 131040"):
        prover.cells_and_proofs(bytes(131040))
