import pytest

import warpmsm
from curves import CURVES
from transforms import ORDERS, evaluations, in_order, two_adicity
from warpmsm import Domain, PointSet


@pytest.mark.every_group
def test_multiples_of_the_generator_follow_their_logs(curve, device):
    """The identity, and equal and opposite points, all meet in butterflies."""
    size = 2 ** min(two_adicity(curve.r), 2)
    domain, logs = Domain(curve.name, size, device=device), [3, 0, 3, 7, -5, 2, 5, 2][: 2 * size]
    values = evaluations(logs, size, domain.root, 3, curve.r)
    assert bytes(
        domain.ntt_points(curve.encode_multiples(logs), coset=3)
    ) == curve.encode_multiples(values)
    assert bytes(
        domain.intt_points(curve.encode_multiples(values), coset=3)
    ) == curve.encode_multiples(logs)


@pytest.mark.group("bn254_g1")
@pytest.mark.parametrize(("size", "rows", "coset"), [(1, 2, 1), (2, 1, 1), (8, 3, 5)])
def test_each_order(device, size, rows, coset):
    curve = CURVES["bn254_g1"]
    domain, logs = Domain(curve.name, size, device=device), curve.terms(size * rows)[0]
    values = evaluations(logs, size, domain.root, coset, curve.r)
    for first, second in ORDERS:
        options = {"coset": coset, "input_order": first, "output_order": second}
        for call, given, wanted in [
            (domain.ntt_points, logs, values),
            (domain.intt_points, values, logs),
        ]:
            results = call(curve.encode_multiples(in_order(given, size, first)), **options)
            assert bytes(results) == curve.encode_multiples(in_order(wanted, size, second))


@pytest.mark.group("bls12_377_g1")
def test_a_short_row_progress_and_bad_points(device):
    curve = CURVES["bls12_377_g1"]
    domain, reports = Domain(curve.name, 4, device=device), []
    short = PointSet(
        curve.name, curve.encode_multiples([2, 9, 4], "arkworks_compressed"), "arkworks_compressed"
    )
    for count, coset in [(1, 1), (3, 7)]:
        values = evaluations([2, 9, 4][:count], 4, domain.root, coset, curve.r)
        results = domain.ntt_points(
            short[:count], coset=coset, progress=lambda *report: reports.append(report)
        )
        assert bytes(results) == curve.encode_multiples(values)
    assert (reports[0], reports[-1]) == ((0, 4), (4, 4))

    outsider = curve.encode_multiples([1]) + curve.encode(next(curve.points())) * 3
    with pytest.raises(ValueError, match="index 1 is not in the prime-order subgroup"):
        domain.intt_points(outsider, input_order="bit_reversed")
    with pytest.raises(ValueError, match="3 points are not whole rows of 4"):
        domain.intt_points(short)


@pytest.mark.group("bls12_381_g1")
def test_ethereums_powers_of_tau_give_its_lagrange_basis(vectors):
    powers, basis = (
        warpmsm.io.read_kzg_setup(vectors / "kzg" / "trusted_setup.txt", section)
        for section in ("g1_monomial", "g1_lagrange")
    )
    results = Domain("bls12_381_g1", 4096, device="cpu").intt_points(powers)
    assert results.to_bytes("zcash_compressed") == bytes(basis)


@pytest.mark.group("bn254_g1", "bn254_g2", "bls12_381_g1", "bls12_381_g2")
@pytest.mark.parametrize("device", ["cuda", "cpu"], indirect=True)
@pytest.mark.parametrize("file", ["bn254_pow10.ptau", "bls12_381_pow8.ptau"])
@pytest.mark.parametrize("side", ["g1", "g2"])
def test_snarkjs_powers_of_tau_give_its_lagrange_basis(vectors, device, file, side):
    powers, bases = (
        warpmsm.io.read_ptau(vectors / "snarkjs" / file, f"{section}_{side}")
        for section in ("tau", "lagrange")
    )
    results = Domain(powers.group, 64, generator=5, device=device).intt_points(powers[:64])
    assert results.to_bytes("montgomery") == bytes(bases[63:127])


def test_a_point_set_and_products_are_written_in_any_format(curve):
    logs, format = [0, 1, -1, 77] * 300, "arkworks_compressed"
    points, expected = (curve.encode_multiples(logs[:4], name) * 300 for name in ("raw", format))
    assert PointSet(curve.name, points).to_bytes(format) == expected
    assert PointSet(curve.name, expected, format)[2::-1].to_bytes() == curve.encode_multiples(
        [-1, 1, 0]
    )
    products = warpmsm.mul(
        curve.name, curve.encode_multiples([1]), logs, output_format=format, device="cpu"
    )
    assert (len(products), products.tobytes()) == (len(logs), expected)

    off_curve = bytearray(points)
    off_curve[len(points) // 1200 * 1101] ^= 1
    with pytest.raises(ValueError, match="index 1101 is not on the curve"):
        PointSet(curve.name, off_curve).to_bytes(format)
    outsider = next(curve.points())
    assert PointSet(curve.name, curve.encode(outsider)).to_bytes(format) == curve.encode(
        outsider, format
    )
