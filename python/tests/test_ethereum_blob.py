"""examples/ethereum_blob.py, against ckzg."""

import json
import runpy
import subprocess
import sys

import ckzg
import pytest

pytestmark = pytest.mark.group("bls12_381_g1")


@pytest.fixture(scope="module")
def example(copy_of_example):
    return copy_of_example("ethereum_blob.py")


@pytest.fixture(scope="module")
def prover(example, vectors):
    return runpy.run_path(str(example))["BlobProver"](vectors / "kzg" / "trusted_setup.txt", "cpu")


@pytest.fixture(scope="module")
def setup(vectors):
    return ckzg.load_trusted_setup(str(vectors / "kzg" / "trusted_setup.txt"), 0)


def test_the_program_prints_ckzgs_bytes_for_random_values(example, setup, vectors):
    files = [vectors.resolve() / "kzg" / name for name in ("trusted_setup.txt", "valid_blob_2.bin")]
    command = [sys.executable, example, *files, "cpu"]
    output = subprocess.check_output(command, cwd=example.parent, text=True)
    blob = files[1].read_bytes()
    commitment = ckzg.blob_to_kzg_commitment(blob, setup)
    cells = zip(*ckzg.compute_cells_and_kzg_proofs(blob, setup), strict=True)
    assert output.splitlines() == [
        f"commitment {commitment.hex()}",
        f"proof {ckzg.compute_blob_kzg_proof(blob, commitment, setup).hex()}",
        *(f"cell {cell.hex()} {proof.hex()}" for cell, proof in cells),
    ]


def test_its_bytes_are_ckzgs(prover, setup, vectors):
    for number in (0, 5, 6):  # Zeros, r - 1 throughout, and a single one.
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
