"""The prover's proofs are ones that snarkjs accepts, and it gives no others."""

import io
import json
import mmap
import pickle
import random
import struct
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import warpmsm
from curves import CURVES, multiple
from groth16_files import (
    DATA,
    INVALID,
    ON_BLS12_381,
    ON_BN254,
    altered,
    circuit,
    key_that_proves,
    on_each_curve,
    snarkjs_accepts,
)
from snarkjs_files import key_with_powers, pack, unpack
from warpmsm import Groth16Prover
from warpmsm.io import read_wtns

pytestmark = ON_BN254
on_each_device = pytest.mark.parametrize("device", ["cuda", "cpu"], indirect=True)


def assert_accepted(zkey, wtns, device, folder):
    proof = Groth16Prover(zkey, device=device).prove(wtns)
    assert snarkjs_accepts(zkey, proof.to_json(), proof.public_to_json(), folder)
    return proof


@on_each_device
@pytest.mark.parametrize(
    "name", ["snarkjs/poseidon_bits", pytest.param("keys/poseidon_bls12_381", marks=ON_BLS12_381)]
)
def test_snarkjs_accepts_proofs_for_real_keys(vectors, name, device, tmp_path):
    zkey = (vectors / f"{name}.zkey").read_bytes()
    proof = assert_accepted(zkey, vectors / f"{name}.wtns", device, tmp_path)
    others = json.dumps([str(value + 1) for value in proof.public])
    assert not snarkjs_accepts(zkey, proof.to_json(), others, tmp_path)


@on_each_device
@on_each_curve
@pytest.mark.parametrize(("kind", "public"), [("no_public", []), ("one_constraint", [33])])
def test_snarkjs_accepts_proofs_for_the_smallest_circuits(name, kind, public, device, tmp_path):
    zkey, wtns = ((DATA / f"{kind}_{name}.{suffix}").read_bytes() for suffix in ("zkey", "wtns"))
    assert assert_accepted(zkey, wtns, device, tmp_path).public == public


@on_each_device
def test_snarkjs_accepts_a_proof_with_rows_of_thousands_of_terms(device, tmp_path):
    zkey, wtns, wires = circuit(log=11, long_row=3000, public=40)
    assert assert_accepted(zkey, wtns, device, tmp_path).public == wires[1:41]


@pytest.mark.parametrize(
    "shape",
    [
        *({"long_row": terms} for terms in (32, 33, 1024, 1025)),
        {"log": 1, "wires": 1, "public": 0},
        {"log": 2, "wires": 50},
        {"log": 7, "wires": 3},
    ],
    ids=str,
)
def test_rows_and_wires_of_every_shape(shape, device):
    zkey, _, wires = circuit(**{"log": 4} | shape)
    proof = Groth16Prover(zkey, device=device).prove(wires)
    assert proof.public == wires[1 : 1 + shape.get("public", 2)]


def test_the_terms_may_come_in_any_order():
    zkey, wtns, wires = circuit()
    matrices = unpack(zkey)[4]
    records = [matrices[at : at + 44] for at in range(4, len(matrices), 44)]
    random.Random(1).shuffle(records)
    assert Groth16Prover(altered(zkey, 4, 4, b"".join(records))).prove(wtns).public == wires[1:3]


@on_each_device
@pytest.mark.parametrize(
    "options", [{"precompute": 3}, {"window": 5}, {"method": "tensor"}, {"threads": 1}], ids=str
)
def test_the_options_are_those_of_bases(options, device):
    zkey, wtns, wires = circuit()
    assert Groth16Prover(zkey, device=device, **options).prove(wtns).public == wires[1:3]


@on_each_device
def test_a_key_and_a_witness_come_in_any_form(device, tmp_path):
    zkey, wtns, wires = circuit()
    (tmp_path / "key").write_bytes(zkey)
    (tmp_path / "wtns").write_bytes(wtns)
    for source in (str(tmp_path / "key"), io.BytesIO(zkey), np.frombuffer(zkey, np.uint8)):
        assert Groth16Prover(source, device=device).prove(wtns).public == wires[1:3]
    prover = Groth16Prover(tmp_path / "key", device=device)
    (tmp_path / "key").write_bytes(b"")
    assert (prover.group, prover.device.partition(":")[0]) == ("bn254_g1", device)

    rows, r = read_wtns(wtns), warpmsm.order("bn254_g1")
    kept = [warpmsm.Scalars("bn254_g1", rows, device=place) for place in ("cpu", "auto")]
    forms = [tmp_path / "wtns", io.BytesIO(wtns), bytearray(wtns), rows, np.array(rows), *kept]
    for witness in (*forms, rows.ravel(), wires, [wire - r for wire in wires]):
        assert prover.prove(witness).public == wires[1:3]


@pytest.mark.parametrize("dtype", [np.uint64, np.int16, object])
def test_wires_may_be_an_array_of_integers(dtype):
    prover = Groth16Prover(DATA / "one_constraint_bn254.zkey")
    assert prover.prove(np.array([1, 33, 3, 11], dtype)).public == [33]


def test_a_proof_is_a_plain_value():
    zkey, wtns, wires = circuit()
    proof = Groth16Prover(zkey).prove(wtns)
    assert json.loads(proof.to_json()) == {
        "pi_a": [str(proof.a.x), str(proof.a.y), "1"],
        "pi_b": [[str(part) for part in pair] for pair in (proof.b.x, proof.b.y, (1, 0))],
        "pi_c": [str(proof.c.x), str(proof.c.y), "1"],
        "protocol": "groth16",
        "curve": "bn128",
    }
    assert json.loads(proof.public_to_json()) == [str(wire) for wire in wires[1:3]]
    assert pickle.loads(pickle.dumps(proof)) == proof
    of_zero = Groth16Prover(DATA / "one_constraint_bn254.zkey").prove([1, 0, 0, 5])
    assert json.loads(of_zero.public_to_json()) == ["0"]


@on_each_device
def test_threads_share_a_prover_and_no_two_proofs_share_a_point(device):
    r = warpmsm.order("bn254_g1")
    prover = Groth16Prover(DATA / "one_constraint_bn254.zkey", device=device)
    with ThreadPoolExecutor(4) as pool:
        proofs = list(pool.map(lambda x: prover.prove([1, x * -7, x, -7]), [1, 2, 3] * 4))
    assert [proof.public for proof in proofs] == [[r - 7], [r - 14], [r - 21]] * 4
    assert len({point for proof in proofs for point in (proof.a, proof.b, proof.c)}) == 36


@on_each_device
def test_progress_can_cancel_and_closing_is_final(device):
    zkey, wtns, wires = circuit()
    reports, refusals = [], []

    def progress(done, total):
        reports.append((done, total))
        if refusals:
            raise refusals.pop()

    with Groth16Prover(zkey, device=device, progress=progress) as prover:
        assert (reports[0], reports[-1]) == ((0, 128), (128, 128))
        refusals.append(KeyError())
        with pytest.raises(KeyError):
            prover.prove(wtns)
        assert prover.prove(wtns).public == wires[1:3]
        assert reports.count((128, 128)) == 2
    with pytest.raises(ValueError, match="the prover is closed"):
        prover.prove(wtns)


@on_each_device
@on_each_curve
def test_a_changed_wire_gives_no_proof(name, device):
    zkey, _, wires = circuit(name)
    prover = Groth16Prover(zkey, device=device)
    for wire in (1, 2, 3, 40, 63):
        with pytest.raises(ValueError, match=INVALID + " the (GPU|machine) computes wrongly"):
            prover.prove([value + (index == wire) for index, value in enumerate(wires)])
    assert prover.prove(wires).public == wires[1:3]


@on_each_device
@pytest.mark.parametrize("section", [3, 4, 5, 7, 8, 9])
def test_a_page_of_zeros_gives_no_proof(section, device):
    zkey, wtns, _ = circuit(log=8)
    page = bytes(min(mmap.PAGESIZE, 4096, len(unpack(zkey)[section]) - 128))
    with pytest.raises(ValueError, match=INVALID):
        Groth16Prover(altered(zkey, section, 128, page), device=device).prove(wtns)


@on_each_curve
def test_the_verdict_is_that_of_the_logarithms(name):
    g1, g2 = CURVES[f"{name}_g1"], CURVES[f"{name}_g2"]
    r, rng = g1.r, random.Random(name)
    alpha, beta, gamma, delta, public, b = (rng.randrange(r) for _ in range(6))

    def prove(a, b, c):
        zkey = key_that_proves(name, (alpha, beta, gamma, delta, public), a, b, c)
        return Groth16Prover(zkey, device="cpu", validate="none").prove([1, 1])

    def solution(a, b, error=0):
        c = (a * b - alpha * beta - public * gamma) * pow(delta, -1, r) + error
        return [multiple(g1, a), multiple(g2, b), multiple(g1, c)]

    # A proof must not show that a sum was the identity.
    for logs in ((5, b), (0, b), (5, 0), (0, 0)):
        first, second = (prove(*solution(*logs)) for _ in range(2))
        assert len({first.a, first.b, first.c, second.a, second.b, second.c}) == 6
        with pytest.raises(ValueError, match=INVALID):
            prove(*solution(*logs, error=1))

    for index, curve in enumerate((g1, g2, g1)):
        points = solution(5, b)
        x, y = points[index]
        others = [(x, (y + 1) % curve.p)]
        if curve.cofactor > 1:  # In G1 this leaves the pairing as it is.
            others.append(curve.add((x, y), curve.times(r, next(curve.points()))))
        for points[index] in others:
            with pytest.raises(ValueError, match=INVALID):
                prove(*points)


@on_each_device
def test_a_bad_point_is_named_by_its_place_in_the_file(device):
    zkey, g2 = circuit().zkey, CURVES["bn254_g2"]
    outsider, off_curve = g2.encode(next(g2.points()), "montgomery"), bytes([1] * 64)
    for section, at, data, cause in [
        (5, 64 * 9, off_curve, "'a' is damaged: .* index 9 is not on the curve"),
        (7, 128 * 60, outsider, "'b2' is damaged: .* index 60 is not in the prime-order subgroup"),
        (8, 64 * 7, off_curve, "'c' is damaged: .* index 7 is not on"),
        (9, 64 * 63, off_curve, "'h' is damaged: .* index 63 is not on"),
        (3, 64, off_curve, "'ic' is damaged: .* index 1 is not on"),
        (2, 84 + 256, outsider, "'gamma_g2' is damaged: .* subgroup"),
    ]:
        with pytest.raises(ValueError, match=cause):
            Groth16Prover(altered(zkey, section, at, data), device=device)


@pytest.mark.parametrize(
    ("at", "data", "cause"),
    [
        (4 + 44 * 7, struct.pack("<I", 2), "the matrix 2 in term 7, which is out of range"),
        (8 + 44 * 7, struct.pack("<I", 64), "the row 64 in term 7, .* must be below 64"),
        (12, struct.pack("<I", 2**32 - 1), "the wire 4294967295 in term 0, .* must be below 64"),
        (16, CURVES["bn254_g1"].r.to_bytes(32, "little"), "a value in term 0 that is not below"),
        (0, struct.pack("<I", 2**32 - 1), "[0-9]+ bytes, where the header calls for 4294967295"),
    ],
    ids=["matrix", "row", "wire", "value", "count"],
)
def test_a_bad_term_is_refused_by_name(at, data, cause, tmp_path):
    (tmp_path / "bad.zkey").write_bytes(altered(circuit().zkey, 4, at, data))
    with pytest.raises(ValueError, match=rf"bad.zkey: section 4 \(coefficients\) has {cause}"):
        Groth16Prover(tmp_path / "bad.zkey")


def test_other_keys_and_witnesses_are_refused_by_name():
    zkey, wtns, wires = circuit()
    sections = unpack(altered(zkey, 2, 80, struct.pack("<I", 63)))
    for file, cause in [
        (pack("zkey", key_with_powers(2, 5)), "a PLONK key, and the prover takes only Groth16's"),
        (pack("zkey", key_with_powers(10, 18)), "an fflonk key"),
        (pack("zkey", sections | {9: sections[9][:-64]}), "domain of 63, which is not a power"),
        (wtns, "not that of a .zkey"),
        (zkey[:-100], "cut short"),
    ]:
        with pytest.raises(ValueError, match=cause):
            Groth16Prover(file)
    prover = Groth16Prover(zkey)
    for witness, cause in [
        (wires[:-1], "the witness has 63 wires, and the key 64"),
        ([], "the witness has 0 wires"),
        (DATA / "no_public_bn254.wtns", "the witness has 4 wires"),
        (DATA / "no_public_bls12_381.wtns", "the witness is in the .*, not in that of bn254_g1"),
        ([2, *wires[1:]], "does not begin with the constant 1"),
        (zkey, "not that of a .wtns"),
    ]:
        with pytest.raises(ValueError, match=cause):
            prover.prove(witness)
