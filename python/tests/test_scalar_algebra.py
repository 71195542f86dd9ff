import numpy as np
import pytest

import warpmsm
from isolated import CURVE
from transforms import random_values
from warpmsm import Scalars

R = CURVE.r
on_each_device = pytest.mark.parametrize("device", ["cuda", "cpu"], indirect=True)


def encoded(curve, values, format):
    factor = 256**curve.scalar_size if format == "montgomery" else 1
    order = "big" if format == "big_endian" else "little"
    return b"".join((k * factor % curve.r).to_bytes(curve.scalar_size, order) for k in values)


@pytest.mark.every_group
@on_each_device
def test_each_operation_on_each_format(curve, device):
    r = curve.r
    first = [1, r - 1, r // 2, 2, *random_values(r, 37)]
    second = [r - 1, r - 1, r // 2 + 1, 0, *random_values(r, 38)[1:]]
    pairs = list(zip(first, second, strict=True))
    for formats in [("raw", "montgomery"), ("montgomery", "big_endian")]:
        a, b = (
            Scalars(curve.name, encoded(curve, values, format), format, device)
            for values, format in zip((first, second), formats, strict=True)
        )
        for results, expected in [
            (a + b, [x + y for x, y in pairs]),
            (a - b, [x - y for x, y in pairs]),
            (a * b, [x * y for x, y in pairs]),
            (-b, [-y for y in second]),
            (a.inverse(), [pow(x, -1, r) for x in first]),
        ]:
            assert results.device == a.device
            assert results.to_bytes() == encoded(curve, expected, "raw")
        assert b.sum() == sum(second) % r
        assert [b.to_bytes(format) for format in formats] == [
            encoded(curve, second, format) for format in formats
        ]


@pytest.mark.every_group
def test_values_at_the_edges_of_the_cpus_loops(curve):
    """It takes 32 products at once, and decodes only what shares its top word with r."""
    r = curve.r
    top = r >> (8 * curve.scalar_size - 64) << (8 * curve.scalar_size - 64)
    edges = [1, r - 1, r - 2, top, top - 1, 2**64 - 1, r // 2, r // 2 + 1, *random_values(r, 2)[1:]]
    first, second = [x for x in edges for _ in edges], edges * len(edges)
    a, b = (Scalars(curve.name, values, device="cpu") for values in (first, second))
    pairs = list(zip(first, second, strict=True))
    for results, expected in [
        (a + b, [x + y for x, y in pairs]),
        (a - b, [x - y for x, y in pairs]),
        (a * b, [x * y for x, y in pairs]),
        (a[1:] * b[:-1], [x * y for x, y in zip(first[1:], second, strict=False)]),
        (a * (b - b), [0] * len(pairs)),
        (a * (r - 2), [-2 * x for x in first]),
        (a[-1:] * b, [first[-1] * y for y in second]),
        (b.inverse(), [pow(y, -1, r) for y in second]),
    ]:
        assert list(results) == [k % r for k in expected]
        assert results.sum() == sum(expected) % r


@pytest.mark.every_group
def test_a_sum_of_several_tasks_that_overflows_its_words(curve):
    count = 2**17 + 3
    ones = Scalars(curve.name, np.full(count, -1, np.int8), "int", "cpu")
    assert ones.sum() == (ones + 0).sum() == curve.r - count


@on_each_device
def test_an_int_or_one_scalar_goes_with_each(device):
    values = [5, -7, 0]
    a = Scalars(CURVE.name, np.array(values, np.int8), "int", device)
    for results, function in [
        (3 * a, lambda x: 3 * x),
        (np.int64(3) * a, lambda x: 3 * x),
        (a * -(2**300), lambda x: -(2**300) * x),
        (a + 1, lambda x: x + 1),
        (1 + a, lambda x: x + 1),
        (a - 9, lambda x: x - 9),
        (9 - a, lambda x: 9 - x),
        (a[1:2] - a, lambda x: -7 - x),
        (Scalars(CURVE.name, values, device="cpu") * a, lambda x: x * x),
    ]:
        assert (results.device, list(results)) == (a.device, [function(x) % R for x in values])
    empty = a[:0]
    assert (len(2 * empty), len(empty.inverse()), len(-empty), empty.sum(), empty.to_bytes()) == (
        0,
        0,
        0,
        0,
        b"",
    )


@on_each_device
def test_long_vectors(device):
    values = np.arange(1, 9001, dtype=np.uint16)
    a = Scalars(CURVE.name, values, "int", device)
    assert a.sum() == 9000 * 9001 // 2
    assert list(a.inverse() * a) == [1] * 9000
    values[[8500, 4200, 4300]] = 0
    with pytest.raises(ValueError, match="index 4200 is zero, which has no inverse"):
        Scalars(CURVE.name, values, "int", device).inverse()


@on_each_device
def test_indices(device):
    values = random_values(R, 6)
    a = Scalars(CURVE.name, values, device=device)
    assert [a[0], a[-1], a[np.int32(2)]] == [values[0], values[-1], values[2]]
    assert list(a[[5, 0, 5]]) == [values[5], values[0], values[5]]
    assert list(a[1:][np.array([4], np.uint8)]) == [values[5]]
    assert (list(a[::-2]), list(a[[]])) == (values[::-2], [])
    for call, kind, message in [
        (lambda: a[6], IndexError, "out of range for 6 scalars"),
        (lambda: a[[0, 6]], ValueError, "position 1 is out of range.*the number of scalars"),
        (lambda: a[[-1]], ValueError, "position 0 is out of range"),
        (lambda: a[range(2**70)], ValueError, "position 6 is out of range.*the number of scalars"),
        (lambda: a + a[:4], ValueError, "6 scalars and 4"),
        (lambda: a + np.arange(6), TypeError, "make Scalars of it first"),
        (lambda: Scalars(a.group, [1], canonical="yes"), TypeError, "must be a bool, not str"),
        (lambda: a * 1.5, TypeError, "unsupported operand"),
        (lambda: a.to_bytes("uint64"), ValueError, "raw, montgomery or big_endian"),
    ]:
        with pytest.raises(kind, match=message):
            call()


@pytest.mark.group("bn254_g1", "bls12_377_g1")
def test_another_fields_scalars_are_refused():
    other = Scalars("bls12_377_g1", [1, 2])
    for call in (
        lambda: Scalars("bn254_g1", [1, 2]) + other,
        lambda: warpmsm.Domain("bn254_g1", 2).ntt(other),
    ):
        with pytest.raises(ValueError, match="those of bls12_377_g1"):
            call()


@on_each_device
def test_canonical_refuses_what_would_be_reduced(device):
    size = CURVE.scalar_size
    assert list(Scalars(CURVE.name, [0, R - 1], device=device, canonical=True)) == [0, R - 1]
    for data, format in [
        ([R - 1, R], "raw"),
        ([0, -1], "raw"),
        (b"".join(k.to_bytes(size, "little") for k in (R - 1, R)), "montgomery"),
        (b"".join(k.to_bytes(size, "big") for k in (R - 1, R)), "big_endian"),
        (np.array([127, -1], np.int8), "int"),
    ]:
        with pytest.raises(ValueError, match="index 1 is not canonical"):
            Scalars(CURVE.name, data, format, device, canonical=True)
