"""The KZG commitments of c-kzg-4844."""

import json
import re
import subprocess

import ckzg
import numpy as np
import pytest

import warpmsm

BIT_REVERSED = [int(f"{i:012b}"[::-1], 2) for i in range(4096)]


@pytest.fixture
def blobs(vectors):
    """The seven reference cases of c-kzg-4844, as a map from path to commitment."""
    cases = json.loads((vectors / "kzg" / "expected.json").read_text())["valid"]
    assert len(cases) == 7
    return {vectors / "kzg" / case["blob"]: case["commitment"] for case in cases}


@pytest.mark.group("bls12_381_g1")
@pytest.mark.parametrize(
    ("device", "method"),
    [
        ("cuda", "integer"),
        ("cuda", "affine"),
        ("cuda", "tensor"),
        ("cpu", "affine"),
        ("reference", "auto"),
    ],
    indirect=["device"],
)
def test_kzg_commitments(vectors, blobs, device, method):
    setup = warpmsm.io.read_kzg_setup(vectors / "kzg" / "trusted_setup.txt")
    bases = warpmsm.Bases("bls12_381_g1", setup[BIT_REVERSED], device=device, method=method)
    for path, expected in blobs.items():
        commitment = bases.msm(np.fromfile(path, np.uint8), scalar_format="big_endian")
        assert commitment.to_bytes("zcash_compressed").hex() == expected, path.name


@pytest.mark.group("bls12_381_g1")
def test_bytes_of_one_digit_are_read_as_ckzg_reads_them(vectors, blobs, tmp_path):
    path = tmp_path / "setup.txt"
    text = (vectors / "kzg" / "trusted_setup.txt").read_text()
    shortened, count = re.subn(r"(?<=\w{94})0(\w)$", r"\1", text, flags=re.MULTILINE)
    path.write_text(shortened)
    blob = list(blobs)[2].read_bytes()
    expected = ckzg.blob_to_kzg_commitment(blob, ckzg.load_trusted_setup(str(path), 0))
    setup = warpmsm.io.read_kzg_setup(path)[BIT_REVERSED]
    total = warpmsm.msm(setup.group, setup, blob, scalar_format="big_endian", device="cpu")
    assert (count > 400, total.to_bytes("zcash_compressed")) == (True, expected)


@pytest.mark.parametrize("precompute", ["auto", "bucket_set"])
@pytest.mark.group("bls12_381_g1")
def test_kzg_commitments_in_a_batch_on_a_table(vectors, blobs, device, precompute):
    setup = warpmsm.io.read_kzg_setup(vectors / "kzg" / "trusted_setup.txt")
    bases = warpmsm.Bases("bls12_381_g1", setup[BIT_REVERSED], precompute=precompute, device=device)
    results = bases.msm_batch([path.read_bytes() for path in blobs], scalar_format="big_endian")
    assert [p.to_bytes("zcash_compressed").hex() for p in results] == list(blobs.values())


@pytest.mark.group("bls12_381_g1")
def test_kzg_commitments_from_the_cpp_example(vectors, blobs, device, built):
    setup = vectors / "kzg" / "trusted_setup.txt"
    command = [built / "examples" / "kzg_commit", device, setup, *blobs]
    assert subprocess.check_output(command, text=True).split() == list(blobs.values())


@pytest.mark.group("bls12_381_g1")
def test_the_cpp_example_refuses_a_blob_that_is_not_canonical(vectors, built):
    folder = vectors / "kzg"
    for case in json.loads((folder / "expected.json").read_text())["invalid"]:
        files = folder / "trusted_setup.txt", folder / case["blob"]
        command = [built / "examples" / "kzg_commit", "cpu", *files]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        assert (run.returncode, run.stdout) == (1, "")
        assert f"index {case['first_bad_index']} is not canonical" in run.stderr


@pytest.mark.group("bls12_381_g2")
def test_the_setups_g2_points(vectors):
    powers = warpmsm.io.read_kzg_setup(vectors / "kzg" / "trusted_setup.txt", "g2_monomial")
    blst = json.loads((vectors / "layouts" / "blst.json").read_text())["groups"]["bls12_381_g2"]
    assert powers[0].to_bytes("montgomery").hex() == blst["points"][0]["memory"]
    assert len(warpmsm.Bases("bls12_381_g2", powers, validate="subgroup")) == 65
