"""scripts/curve-constants derives the constants of the headers, and notices wrong ones."""

import pytest

from curve_constants.declared import SUBGROUP_TESTS, read_declared
from curve_constants.derive import Group, GroupError
from curves import CURVES
from fields import parts


@pytest.fixture(scope="module")
def declared():
    return dict(zip(CURVES, read_declared(list(CURVES)), strict=True))


@pytest.mark.parametrize("name", CURVES)
def test_the_headers_have_the_oracles_curves_and_what_follows_from_them(name, declared):
    curve, group = CURVES[name], Group(declared[name])
    assert (group.p, group.r) == (curve.p, curve.r)
    assert declared[name]["kD" if curve.is_edwards else "kB"] == list(parts(curve.b))
    assert curve.is_edwards or group.curve_order() == curve.cofactor * curve.r
    assert group.derive().items() <= declared[name].items()


def test_missing_constants_are_derived(declared):
    missing = {"Scalar::kNormA", "Scalar::kNormB", "kCubeRoot", "kEndomorphismX", "kEndomorphismY"}
    whole = declared["bls12_381_g2"]
    derived = Group({k: v for k, v in whole.items() if k not in missing}).derive()
    assert derived == {name: whole[name] for name in missing}


def subgroup_test(name):
    return {"kSubgroupTest": [SUBGROUP_TESTS.index(name)]}


@pytest.mark.parametrize(
    ("name", "changes", "message"),
    [
        ("bn254_g1", {"kGeneratorY": [3]}, "not on the curve"),
        ("bn254_g1", {"Scalar::kModulus": [CURVES["pallas"].r]}, "order of its generator"),
        ("bn254_g1", {"Base::kModulus": [2**254 + 1]}, "not prime"),
        ("bls12_381_g1", subgroup_test("kNotNeeded"), "not sound"),
        ("bls12_381_g1", {"kSeed": [5]}, "refuses the generator"),
        ("bw6_761_g2", subgroup_test("kBw6") | {"kSeed": [CURVES["bw6_761_g2"].seed]}, "not sound"),
        ("jubjub", subgroup_test("kByHalving"), "not sound"),
        ("ed25519", subgroup_test("kByPairing"), "not sound"),
        ("jubjub", {"kD": [4]}, "not complete"),
    ],
)
def test_a_wrong_definition_is_refused(name, changes, message, declared):
    with pytest.raises(GroupError, match=message):
        Group(declared[name] | changes).derive()
