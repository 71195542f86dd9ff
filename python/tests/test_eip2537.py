"""The MSM precompiles of EIP-2537, from the EIP's own vectors and go-ethereum's."""

import json

import numpy as np
import pytest

import warpmsm

pytestmark = [pytest.mark.group("bls12_381_g1"), pytest.mark.group("bls12_381_g2")]


def precompile(group, data, device):
    """Reads the points and scalars where they lie, one after the other."""
    point = 128 if group == "g1" else 256
    if not data or len(data) % (point + 32) != 0:
        raise ValueError("invalid input length")  # The protocol's own rule.
    pairs = np.frombuffer(data, np.uint8).reshape(-1, point + 32)
    options = {"point_format": "evm", "scalar_format": "big_endian", "validate": "subgroup"}
    total = warpmsm.msm(
        f"bls12_381_{group}", pairs[:, :point], pairs[:, point:], device=device, **options
    )
    return total.to_bytes("evm")


@pytest.mark.parametrize("device", ["cuda", "cpu"], indirect=True)
@pytest.mark.parametrize(
    ("group", "name", "count"),
    [
        ("g1", "msm_G1_bls", 24),
        ("g1", "geth_blsG1MultiExp", 24),
        ("g2", "multiexp_G2_bls", 14),
        ("g2", "geth_blsG2MultiExp", 24),
    ],
)
def test_answers(vectors, device, group, name, count):
    cases = json.loads((vectors / "eip2537" / f"{name}.json").read_text())
    assert len(cases) == count
    for case in cases:
        answer = precompile(group, bytes.fromhex(case["Input"]), device)
        assert answer.hex() == case["Expected"], case["Name"]


@pytest.mark.parametrize("group", ["g1", "g2"])
def test_failing_inputs(vectors, device, group):
    causes = {
        "length": "length",
        "top bytes": "padding",
        "fp.Element": "out of range",
        "not on curve": "not on the curve",
        "subgroup": "not in the prime-order subgroup",
    }
    cases = json.loads((vectors / "eip2537" / f"fail-msm_{group.upper()}_bls.json").read_text())
    assert len(cases) == 8
    for case in cases:
        (cause,) = (ours for theirs, ours in causes.items() if theirs in case["ExpectedError"])
        with pytest.raises(ValueError, match=cause):
            precompile(group, bytes.fromhex(case["Input"]), device)
