"""Files as provers' users hold them give the right sum, or a clear refusal."""

import json

import pytest

import warpmsm
from curves import CURVES
from fields import Fp2
from snarkjs_files import unpack
from warpmsm import Point
from warpmsm.io import read_kzg_setup, read_ptau, read_wtns, read_zkey

BN254, BLS12_381 = CURVES["bn254_g1"], CURVES["bls12_381_g1"]
pytestmark = pytest.mark.group("bn254_g1", "bn254_g2", "bls12_381_g1", "bls12_381_g2")


@pytest.fixture
def keys(vectors):
    return vectors / "keys"


def plain_sum(curve, points, scalars):
    total = None
    for point, scalar in zip(points, scalars, strict=True):
        total = curve.add(total, curve.times(scalar, point))
    return curve.encode(total)


def assert_right_sum(point_set, scalars, device):
    curve = CURVES[point_set.group]

    def element(value):
        return Fp2(*value, curve.b.u_squared) if curve.degree == 2 else value

    points = [None if p.is_identity else (element(p.x), element(p.y)) for p in point_set]
    values = [s if isinstance(s, int) else int.from_bytes(s.tobytes(), "little") for s in scalars]
    total = warpmsm.msm(point_set.group, point_set, scalars, device=device)
    assert total.to_bytes() == plain_sum(curve, points, values)


@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("halo2curves bn254_g1", "halo2_compressed"),
        ("halo2curves bn254_g2", "halo2_compressed"),
        ("halo2curves secp256k1", "halo2_compressed"),
        ("pasta_curves pallas", "halo2_compressed"),
        ("zkcrypto jubjub", "zcash_compressed"),
        ("libsodium ed25519", "rfc8032"),
        ("libsecp256k1 secp256k1 (33 bytes)", "sec1_compressed"),
        ("libsecp256k1 secp256k1 (65 bytes)", "sec1"),
    ],
)
def test_other_libraries_points(keys, device, name, format):
    case, group = json.loads((keys / "compressed.json").read_text())[name], name.split()[1]
    if group not in warpmsm.groups():
        pytest.skip("its group is not in this build")
    points = bytes.fromhex(case["points"])
    total = warpmsm.msm(group, points, range(1, 17), point_format=format, device=device)
    assert total.to_bytes().hex() == case["sum_raw"]
    decoded = warpmsm.mul(group, points, [1], point_format=format, device=device)
    assert b"".join(Point.from_bytes(group, row).to_bytes(format) for row in decoded) == points


def test_eigenda(keys, device):
    lines = (keys / "eigenda_g1_first64.txt").read_text().split()
    expected = plain_sum(BN254, [tuple(map(int, line.split(","))) for line in lines], range(64))
    points = (keys / "eigenda_g1_first64.point").read_bytes()
    options = {"point_format": "gnark_compressed", "device": device}
    assert warpmsm.msm(BN254.name, points, range(64), **options).to_bytes() == expected


def test_zerokit(keys, device):
    data = (keys / "zerokit_a_query_first64.bin").read_bytes()
    numbers = [int.from_bytes(data[at : at + 32], "little") for at in range(0, len(data), 32)]
    pairs = zip(numbers[::2], numbers[1::2], strict=True)
    points = [None if y >> 254 & 1 else (x, y % 2**254) for x, y in pairs]
    options = {"point_format": "arkworks_uncompressed", "device": device}
    total = warpmsm.msm(BN254.name, data, range(64), **options)
    assert total.to_bytes() == plain_sum(BN254, points, range(64))


def test_aztec(keys, device):
    data = (keys / "aztec_bn254_g2.dat").read_bytes()
    options = {"point_format": "big_endian", "validate": "subgroup", "device": device}
    point = warpmsm.msm("bn254_g2", data, [1], **options)
    numbers = [int.from_bytes(data[at : at + 32], "big") for at in range(0, 128, 32)]
    assert [*point.x, *point.y] == numbers


def test_a_plonk_key_commits_to_its_own_selector(keys, device):
    sections = unpack((keys / "plonk_bn254.zkey").read_bytes())
    domain = int.from_bytes(sections[2][80:84], "little")
    powers = read_zkey(keys / "plonk_bn254.zkey", "tau_g1")
    options = {"scalar_format": "montgomery", "device": device}
    total = warpmsm.msm(powers.group, powers[:domain], sections[7][: 32 * domain], **options)
    assert total.to_bytes("montgomery") == sections[2][156:220]


def test_a_witness_goes_only_with_a_key_of_its_own_field(keys, device):
    witness = read_wtns(keys / "poseidon_bls12_381.wtns")
    for section in ("a", "b1", "b2", "c", "h"):
        points = read_zkey(keys / "poseidon_bls12_381.zkey", section)
        assert_right_sum(points[-8:], witness[-8:], device)
    with pytest.raises(ValueError, match="field of bn254_g1, not in that of bls12_381_g1"):
        warpmsm.msm(points.group, points, read_wtns(keys / "poseidon_bn254.wtns"), device=device)


def test_kzg_setups_with_one_list_in_g1(keys, device):
    generator = Point.generator(BLS12_381.name)
    basis = read_kzg_setup(keys / "setup_4_lagrange.txt")
    assert warpmsm.msm(basis.group, basis, [1] * 4, device=device) == generator
    powers = read_kzg_setup(keys / "setup_4_monomial.txt", "g1_monomial")
    logs = [1337**i for i in range(4)]  # These test setups' tau is public.
    total = warpmsm.msm(powers.group, powers, [2, 3, 5, 7], device=device)
    assert total.to_bytes() == BLS12_381.expected(logs, [2, 3, 5, 7])

    with pytest.raises(ValueError, match=r"no g1_lagrange points: .* the section g1_monomial"):
        read_kzg_setup(keys / "setup_4_monomial.txt")
    with pytest.raises(ValueError, match="no g1_monomial points"):
        read_kzg_setup(keys / "setup_4_lagrange.txt", "g1_monomial")


def test_a_kzg_setup_with_the_early_keys(keys, device):
    path = keys / "setup_4_early_keys.json"
    names = {"g1_monomial": "setup_G1", "g2_monomial": "setup_G2"}
    for section, key in (names | {"g1_lagrange": "setup_G1_lagrange"}).items():
        expected = "".join(point[2:] for point in json.loads(path.read_text())[key])
        assert bytes(read_kzg_setup(path, section)).hex() == expected
    basis = read_kzg_setup(path)
    total = warpmsm.msm(basis.group, basis, [5] * len(basis), device=device)
    assert total.to_bytes() == BLS12_381.expected([1], [5])  # A Lagrange basis sums to G.


def test_where_tau_is_one_lagrange_points_are_infinity(keys, device):
    points = read_ptau(keys / "tau_is_one_power2.ptau", "lagrange_g1")
    assert [point.is_identity for point in points[3:7]] == [False, True, True, True]
    total = warpmsm.msm(points.group, points[3:7], [9, 8, 7, 6], device=device)
    assert total.to_bytes() == BN254.expected([1], [9])

    # The last block lacks the top power, so X^7 commits to nothing.
    root = pow(5, (BN254.r - 1) // 8, BN254.r)
    top_power = [pow(root, 7 * i, BN254.r) for i in range(8)]
    assert warpmsm.msm(points.group, points[7:], top_power, device=device).is_identity


def test_snarkjs_takes_its_roots_of_unity_from_five(vectors):
    for name, curve in [("bn254_pow10.ptau", BN254), ("bls12_381_pow8.ptau", BLS12_381)]:
        path, root = vectors / "snarkjs" / name, pow(5, (curve.r - 1) // 256, curve.r)
        values = [pow(root, i, curve.r) for i in range(256)]
        basis = read_ptau(path, "lagrange_g1")[255:511]
        assert warpmsm.msm(curve.name, basis, values, device="cpu") == read_ptau(path)[1]


def test_a_pruned_ptau(vectors, keys, device):
    for section, count in [("tau_g1", 16), ("tau_g2", 2)]:
        whole = read_ptau(vectors / "snarkjs" / "bn254_pow10.ptau", section)
        pruned = read_ptau(keys / "pruned.ptau", section)
        assert bytes(pruned) == bytes(whole[:count])
        assert_right_sum(pruned, range(2, 2 + count), device)


def test_a_ptau_whose_last_page_is_zeros(vectors):
    data = (vectors / "snarkjs" / "bn254_pow10.ptau").read_bytes()
    with pytest.raises(ValueError, match=r"15 \(beta_lagrange_g1\) has only zeros for point 1983"):
        read_ptau(data[:-4096] + bytes(4096), "beta_lagrange_g1")
