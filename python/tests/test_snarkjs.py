"""Real files of snarkjs give its own answers."""

import hashlib
import json

import pytest

import warpmsm
from warpmsm.io import read_ptau, read_wtns, read_zkey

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
