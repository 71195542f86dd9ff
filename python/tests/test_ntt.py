import mmap
import pickle
import subprocess
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import warpmsm
from isolated import CURVE, cuda_runtime, profile, run
from transforms import (
    ORDERS,
    default_root,
    evaluate,
    evaluations,
    in_order,
    place,
    random_values,
    two_adicity,
)
from warpmsm import Domain, Scalars

R = CURVE.r
on_bn254 = pytest.mark.group("bn254_g1")


@pytest.mark.every_group
def test_small_sizes_agree_with_the_definition(curve, device):
    for log in range(min(two_adicity(curve.r), 5) + 1):
        size = 2**log
        domain = Domain(curve.name, size, device=device)
        assert (domain.size, domain.root) == (size, default_root(curve, size))
        assert list(domain.elements()) == [pow(domain.root, i, curve.r) for i in range(size)]
        for rows, coset in [(1, 1), (3, curve.r - 3), (9, 1)]:
            coefficients = random_values(curve.r, rows * size)
            values = evaluations(coefficients, size, domain.root, coset, curve.r)
            for first, second in ORDERS:
                options = {"coset": coset, "input_order": first, "output_order": second}
                forward = domain.ntt(in_order(coefficients, size, first), **options)
                assert list(forward) == in_order(values, size, second)
                backward = domain.intt(in_order(values, size, first), **options)
                assert list(backward) == in_order(coefficients, size, second)


@pytest.mark.every_group
@pytest.mark.parametrize("device", ["cuda", "cpu"], indirect=True)
def test_several_passes_agree_with_a_geometric_series(curve, device):
    """The powers of x have the value (1 - (xy)^n) / (1 - xy) at y, so every result is checked."""
    r, size = curve.r, 2 ** min(two_adicity(curve.r), 12)
    domain, x = Domain(curve.name, size, device=device, threads=3), r // 3
    powers = [pow(x, i, r) for i in range(size)] * 2
    for (first, second), coset in zip(ORDERS, [1, 11, 11, 1], strict=True):
        ratios = [x * coset * y for y in domain.elements()]
        values = [(1 - pow(x * coset, size, r)) * pow(1 - q, -1, r) % r for q in ratios] * 2
        options = {"coset": coset, "input_order": first, "output_order": second}
        assert list(domain.ntt(in_order(powers, size, first), **options)) == in_order(
            values, size, second
        )
        assert list(domain.intt(in_order(values, size, first), **options)) == in_order(
            powers, size, second
        )


@on_bn254
@pytest.mark.parametrize(
    ("device", "log"), [("cuda", 14), ("cpu", 21), ("reference", 11)], indirect=["device"]
)
def test_a_long_row_at_some_places_and_back(device, log):
    size, places = 2**log, np.random.default_rng(log).integers(0, 2**log, 40).tolist()
    domain = Domain(CURVE.name, size, device=device)
    coefficients = np.zeros(size, np.uint32)
    coefficients[places] = places
    values = domain.ntt(coefficients, scalar_format="int", coset=5, output_order="bit_reversed")
    for i in [0, size - 1, *places]:
        x = 5 * pow(domain.root, place(i, size, "bit_reversed"), R)
        assert values[i] == sum(j * pow(x, j, R) for j in set(places)) % R
    back = domain.intt(values, coset=5, input_order="bit_reversed")
    assert back.to_bytes() == Scalars(CURVE.name, coefficients, "int", "cpu").to_bytes()


@on_bn254
def test_each_format_and_a_short_row(device):
    domain, radix = Domain(CURVE.name, 8, device=device), 2**256
    wide = [0, 1, R - 1, R, radix - 1, 5 * R]
    for count in (1, 6):
        integers = wide[-count:]
        for data, format, coefficients in [
            (b"".join(k.to_bytes(32, "little") for k in integers), "raw", integers),
            (b"".join(k.to_bytes(32, "big") for k in integers), "big_endian", integers),
            (
                b"".join(k.to_bytes(32, "little") for k in integers),
                "montgomery",
                [k * pow(radix, -1, R) for k in integers],
            ),
            (np.arange(-1, -1 - count, -1, dtype=np.int16), "int", range(-1, -1 - count, -1)),
        ]:
            expected = [evaluate(coefficients, 3 * x, R) for x in domain.elements()]
            assert list(domain.ntt(data, scalar_format=format, coset=3)) == expected
            assert list(domain.ntt(Scalars(CURVE.name, data, format, device), coset=3)) == expected
    spaced = np.random.default_rng(0).integers(0, 256, (8, 41), np.uint8)[:, 1:33]
    assert list(domain.intt(spaced)) == list(domain.intt(spaced.copy()))
    assert len(domain.ntt([])) == len(domain.intt([])) == 0


@on_bn254
def test_a_generator_or_a_root_of_the_callers(device):
    root, coefficients = pow(7, (R - 1) // 64, R), random_values(R, 64)
    assert root != default_root(CURVE, 64)
    for choice in ({"generator": 7}, {"root": root}, {"root": root - R}):
        domain = Domain(CURVE.name, 64, device=device, **choice)
        assert list(domain.ntt(coefficients)) == evaluations(coefficients, 64, root, 1, R)


@on_bn254
def test_an_msm_reads_the_results_from_any_thread(device):
    logs, values = CURVE.terms(16)
    domain = Domain(CURVE.name, 16, device=device)
    bases = warpmsm.Bases(CURVE.name, CURVE.encode_multiples(logs), device=device)
    assert domain.ntt(values).device == bases.device.replace("reference", "cpu")

    def commit(coset):
        return bases.msm(domain.ntt(values, coset=coset)).to_bytes()

    with ThreadPoolExecutor(3) as pool:
        for coset, total in enumerate(pool.map(commit, range(1, 7)), 1):
            assert total == CURVE.expected(logs, evaluations(values, 16, domain.root, coset, R))


def interpolate_and_commit():
    logs, values = CURVE.terms(64)
    domain = Domain(CURVE.name, 64, device="cuda")
    bases = warpmsm.Bases(CURVE.name, CURVE.encode_multiples(logs), device="cuda")
    cuda_runtime().cudaProfilerStart()
    coefficients = domain.intt(values, output_order="bit_reversed")
    bases.msm(coefficients * coefficients)


@on_bn254
@pytest.mark.simulated
def test_values_go_to_the_gpu_once():
    assert profile(interpolate_and_commit)["host_to_device_bytes"] == 64 * 32


def refuse_a_faulty_card():
    with pytest.raises(warpmsm.DeviceError, match="failed the self-test of the NTT"):
        Domain(CURVE.name, 2, device="cuda")


def refuse_what_does_not_fit():
    with pytest.raises(MemoryError, match=f"needs at least {40 * 2**20} bytes"):
        Domain(CURVE.name, 2**20, device="cuda")


@on_bn254
@pytest.mark.simulated
def test_a_card_that_is_faulty_or_too_small_is_refused():
    for launch in (1, 3, 6):
        run(refuse_a_faulty_card, miscompute=launch)
    run(refuse_what_does_not_fit, memory="32M")


@pytest.mark.group("bls12_377_g1")
def test_a_domain_beyond_the_hosts_memory_is_refused():
    with pytest.raises(MemoryError, match=f"needs at least {40 * 2**40} bytes"):
        Domain("bls12_377_g1", 2**40, device="cpu")


@on_bn254
def test_results_beyond_the_hosts_memory_are_refused():
    zeros = mmap.mmap(-1, 2**44, mmap.MAP_PRIVATE, mmap.PROT_READ)  # It takes no memory.
    domain = warpmsm.Domain("bn254_g1", 8, device="cpu")
    with pytest.raises(MemoryError, match=f"length {2**39} needs at least {2**44} bytes"):
        domain.ntt(zeros)
    with pytest.raises(MemoryError, match=f"length {2**38} needs at least {5 * 2**43} bytes"):
        domain.ntt_points(zeros)


@on_bn254
def test_bad_input(device):
    domain = Domain(CURVE.name, 4, device=device)
    for call, kind, message in [
        (lambda: Domain(CURVE.name, 0), ValueError, "power of two, not 0"),
        (lambda: Domain(CURVE.name, 12), ValueError, "power of two, not 12"),
        (lambda: Domain(CURVE.name, -4), ValueError, "power of two"),
        (lambda: Domain(CURVE.name, 2**29), ValueError, r"at most 2\^28"),
        (lambda: Domain(CURVE.name, 4.0), TypeError, "integer"),
        (lambda: Domain(CURVE.name, 4, generator=9), ValueError, "is a square"),
        (lambda: Domain(CURVE.name, 4, generator=R), ValueError, "must not be zero"),
        (lambda: Domain(CURVE.name, 4, root=-1), ValueError, "does not have the order 4"),
        (lambda: Domain(CURVE.name, 1, root=-1), ValueError, "does not have the order 1"),
        (lambda: Domain(CURVE.name, 2, root=-1, generator=5), ValueError, "not both"),
        (lambda: domain.ntt([1] * 5), ValueError, "5 scalars are not whole rows of 4"),
        (lambda: domain.intt([1] * 3), ValueError, "3 scalars are not whole rows of 4"),
        (
            lambda: domain.ntt([1], input_order="bit_reversed"),
            ValueError,
            "natural order is padded",
        ),
        (lambda: domain.ntt([1], coset=0), ValueError, "the coset must not be zero"),
        (lambda: domain.ntt([1], output_order="reversed"), ValueError, "unknown output order"),
        (lambda: domain.ntt(np.zeros(128, np.uint8)), ValueError, "could be misread"),
        (lambda: pickle.dumps(domain), TypeError, "cannot pickle"),
    ]:
        with pytest.raises(kind, match=message):
            call()


@pytest.mark.group("bn254_g1")
@pytest.mark.parametrize("device", ["cuda"], indirect=True)
def test_the_cuda_example_commits_to_a_vector_where_it_lies(device, built):
    example = built / "examples" / "interpolate_and_commit"
    if not example.exists():
        pytest.skip("needs nvcc")
    assert subprocess.check_output(example, text=True) == "The commitment is right.\n"
