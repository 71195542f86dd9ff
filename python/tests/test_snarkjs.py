"""Real files of snarkjs give its own answers, and make a proof that it accepts."""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import warpmsm
from warpmsm.io import read_ptau, read_wtns, read_zkey

PROVER = Path(__file__).resolve().parents[2] / "examples" / "groth16_prove.py"

pytestmark = [
    *(pytest.mark.group(f"{curve}_g{i}") for curve in ("bn254", "bls12_381") for i in (1, 2)),
    pytest.mark.parametrize("device", ["cuda", "cpu"], indirect=True),
]


@pytest.fixture
def folder(vectors):
    return vectors / "snarkjs"


def expect(case, points, scalars, device):
    def integers(value):
        return int(value, 16) if isinstance(value, str) else tuple(map(integers, value))

    assert len(points) == case["n"]
    total = warpmsm.msm(points.group, points, scalars, device=device)
    assert (total.x, total.y) == (integers(case["x"]), integers(case["y"]))


def test_zkey_sums(folder, device):
    cases = json.loads((folder / "expected.json").read_text())["poseidon_bits.zkey"]
    witness = read_wtns(folder / "poseidon_bits.wtns")
    scalars = {"A": witness, "B1": witness, "B2": witness, "C": witness[3:], "IC": witness[:3]}
    for name, values in scalars.items():
        expect(cases[name], read_zkey(folder / "poseidon_bits.zkey", name.lower()), values, device)


@pytest.mark.parametrize("name", ["bn254_pow10.ptau", "bls12_381_pow8.ptau"])
def test_ptau_sums(folder, device, name):
    cases = json.loads((folder / "expected.json").read_text())[name]
    size = 2 ** cases["power"]
    sets = {
        "tauG1": read_ptau(folder / name),
        "tauG2": read_ptau(folder / name, "tau_g2"),
        "lagrangeG1": read_ptau(folder / name, "lagrange_g1")[size - 1 : 2 * size - 1],
    }
    for key, points in sets.items():
        digests = b"".join(hashlib.sha256(b"%d" % i).digest()[::-1] for i in range(len(points)))
        expect(cases[key], points, digests, device)

    # A Lagrange basis sums to 1.
    for kind in ("lagrange_g2", "alpha_lagrange_g1", "beta_lagrange_g1"):
        basis = read_ptau(folder / name, kind)[3:7]
        first_power = read_ptau(folder / name, kind.replace("lagrange", "tau"))[0]
        assert warpmsm.msm(basis.group, basis, [1] * 4, device=device) == first_power


def test_snarkjs_accepts_the_examples_proof(folder, device, tmp_path):
    if shutil.which("snarkjs") is None:
        pytest.skip("snarkjs is not on the PATH")
    proof, public = tmp_path / "proof.json", tmp_path / "public.json"
    inputs = folder / "poseidon_bits.zkey", folder / "poseidon_bits.wtns"
    subprocess.run([sys.executable, PROVER, *inputs, proof, public, "--device", device], check=True)
    values = json.loads(public.read_text())
    assert values == json.loads((folder / "public.json").read_text())

    def verify():
        command = ["snarkjs", "groth16", "verify", folder / "verification_key.json", public, proof]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    accepted = verify()
    assert (accepted.returncode, "OK!" in accepted.stdout) == (0, True)
    public.write_text(json.dumps([values[0], str(int(values[1]) + 1)]))
    rejected = verify()
    assert (rejected.returncode, "Invalid proof" in rejected.stdout) == (1, True)
