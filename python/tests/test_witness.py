"""A witness knows its field."""

import copy
import pickle

import numpy as np
import pytest

import warpmsm
from curves import CURVES
from snarkjs_files import G1, WITNESS, pack, prime, sections

OTHER = CURVES["bls12_381_g1"]
pytestmark = pytest.mark.group(G1.name, "bn254_g2", OTHER.name)

REFUSAL = "the witness is in the scalar field of bn254_g1, not in that of bls12_381_g1"


@pytest.fixture
def witness():
    return warpmsm.io.read_wtns(pack("wtns", sections("wtns")))


def test_every_call_refuses_it_in_another_field(witness, device):
    points = OTHER.encode_multiples([1, 2, 3])
    bases = warpmsm.Bases(OTHER.name, points, device=device)
    for call in (
        lambda: warpmsm.msm(OTHER.name, points, witness, device=device),
        lambda: warpmsm.mul(OTHER.name, points, witness, device=device),
        lambda: bases.msm(witness, scalar_format="raw"),
        lambda: bases.msm(witness[:, 0], scalar_format="int"),
        lambda: bases.msm(witness[:, :16], scalar_format="uint128"),
        lambda: bases.submit(witness).result(),
        lambda: bases.msm_batch([[1], witness]),
    ):
        with pytest.raises(ValueError, match=REFUSAL):
            call()


def test_its_parts_and_copies_know_the_field_too(witness):
    bases = warpmsm.Bases(OTHER.name, OTHER.encode_multiples([1, 2, 3]))
    parts = [witness[1:], witness[::-1], witness[[0, 2]], witness[1], witness.reshape(-1)]
    copies = [witness.copy(), copy.deepcopy(witness), pickle.loads(pickle.dumps(witness))]
    for scalars in parts + copies:
        with pytest.raises(ValueError, match=REFUSAL):
            bases.msm(scalars)


def test_its_own_groups_take_it_and_any_group_takes_the_plain_array(witness):
    filled, alike = witness.copy(), np.empty_like(witness)
    filled[:] = witness
    np.copyto(alike, witness)
    for curve, scalars in [
        (CURVES["bn254_g2"], witness),
        (OTHER, np.asarray(witness)),
        (OTHER, filled),
        (OTHER, alike),
    ]:
        total = warpmsm.msm(curve.name, curve.encode_multiples([1, 2, 3]), scalars)
        assert total.to_bytes() == curve.expected([1, 2, 3], WITNESS)


def test_a_column_could_be_misread_but_a_flattened_witness_cannot(witness):
    bases = warpmsm.Bases(G1.name, G1.encode_multiples([1, 2, 3]) * 32, device="cpu")
    assert bases.msm(witness.reshape(-1)).to_bytes() == G1.expected([1, 2, 3], WITNESS)
    with pytest.raises(ValueError, match="96 uint8, which could be misread"):
        bases.msm(witness[[0, 1, 2] * 32][:, 0])


def test_what_is_computed_from_it_is_plain(witness):
    assert type(witness == 0) is type(witness.any(axis=1)) is np.ndarray
    assert (type(witness.max()), witness[:2].sum()) == (np.uint8, 8)


def test_a_field_that_no_group_has_is_named_by_its_order():
    file = pack("wtns", sections("wtns") | {1: prime(251) + sections("wtns")[1][-4:]})
    with pytest.raises(ValueError, match=r"the field of order 0x0+fb, not in that of bn254_g1"):
        warpmsm.msm(G1.name, G1.encode_multiples([1, 2, 3]), warpmsm.io.read_wtns(file))
