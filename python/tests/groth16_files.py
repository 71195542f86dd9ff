"""Keys and witnesses for the prover's tests, and snarkjs's verdict on a proof."""

import functools
import shutil
import struct
import subprocess
from pathlib import Path

import pytest

import random_circuit
from curves import CURVES
from snarkjs_files import pack, unpack

DATA = Path(__file__).resolve().parents[2] / "tests" / "data" / "groth16"
ON_BN254 = pytest.mark.group("bn254_g1", "bn254_g2")
ON_BLS12_381 = pytest.mark.group("bls12_381_g1", "bls12_381_g2")
on_each_curve = pytest.mark.parametrize(
    "name", [pytest.param("bn254", marks=ON_BN254), pytest.param("bls12_381", marks=ON_BLS12_381)]
)
INVALID = "verifying equation. Either the witness breaks a constraint .* or the key is damaged, or"


@functools.cache
def circuit(name="bn254", log=6, long_row=40, **options):
    return random_circuit.random_circuit(name, log, long_row=long_row, **options)


def altered(zkey, section, at, data):
    sections = unpack(zkey)
    sections[section] = sections[section][:at] + data + sections[section][at + len(data) :]
    return pack("zkey", sections)


def key_that_proves(name, logs, a, b, c):
    """For the witness [1, 1] its sums are those points. `logs` are of alpha, beta, gamma, delta and
    the public sum."""
    g1, g2 = CURVES[f"{name}_g1"], CURVES[f"{name}_g2"]
    alpha, beta, gamma, delta, public = logs

    def less(curve, point, log):
        offset = curve.add(point, curve.times(-log % curve.r, curve.generator))
        return curve.encode(offset, "montgomery") + curve.encode(None, "montgomery")

    def point(curve, log):
        return curve.encode(curve.times(log % curve.r, curve.generator), "montgomery")

    header = unpack((DATA / f"no_public_{name}.zkey").read_bytes())[2][: 40 + g1.size]
    header += struct.pack("<III", 2, 0, 1) + point(g1, alpha) + point(g1, beta) + point(g2, beta)
    header += point(g2, gamma) + point(g1, delta) + point(g2, delta)
    sections = [struct.pack("<I", 1), header, point(g1, public), bytes(4), less(g1, a, alpha)]
    sections += [point(g1, 0) * 2, less(g2, b, beta), g1.encode(c, "montgomery"), point(g1, 0)]
    return pack("zkey", dict(enumerate(sections, start=1)))


def snarkjs_accepts(zkey, proof, public, folder):
    """`proof` and `public` are JSON."""
    if shutil.which("snarkjs") is None:
        pytest.skip("needs snarkjs")
    (folder / "proof.json").write_text(proof)
    (folder / "public.json").write_text(public)
    if not (folder / "key.zkey").exists():
        (folder / "key.zkey").write_bytes(zkey)
        export = ["snarkjs", "zkey", "export", "verificationkey", "key.zkey", "key.json"]
        subprocess.run(export, cwd=folder, capture_output=True, check=True)
    verify = ["snarkjs", "groth16", "verify", "key.json", "public.json", "proof.json"]
    verdict = subprocess.run(verify, cwd=folder, capture_output=True, text=True, check=False)
    assert ("OK!" if verdict.returncode == 0 else "Invalid proof") in verdict.stdout
    return verdict.returncode == 0
