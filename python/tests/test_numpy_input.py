"""NumPy arrays that could be misread are read rightly, or refused."""

import array

import numpy as np
import pytest

import warpmsm
from isolated import CURVE

SIZE = CURVE.scalar_size
LOGS = [1, 2, 3, 4] * SIZE
POINTS = np.frombuffer(CURVE.encode_multiples(LOGS), np.uint8).reshape(len(LOGS), -1)
BITS = np.resize(np.array([1, 0, 1], np.uint8), 2 * SIZE)
AS_RAW = [int.from_bytes(row.tobytes(), "little") for row in BITS.reshape(2, SIZE)]


@pytest.fixture(scope="module")
def bases():
    return warpmsm.Bases(CURVE.name, POINTS, device="cpu")


@pytest.mark.parametrize("bits", [BITS, array.array("B", BITS)], ids=["numpy", "array"])
def test_a_vector_of_uint8_that_could_be_values_is_refused(bases, bits):
    for call in [
        lambda: bases.msm(bits),
        lambda: bases.submit(bits).result(),
        lambda: bases.msm_batch([bits]),
        lambda: warpmsm.Scalars(CURVE.name, bits, device="cpu"),
        lambda: warpmsm.mul(CURVE.name, POINTS[:1], bits, device="cpu"),
        lambda: warpmsm.mul(CURVE.name, POINTS[:SIZE], bits[:SIZE], device="cpu"),
    ]:
        with pytest.raises(ValueError, match=r"uint8, which could be misread: .*'int'.*'raw'"):
            call()
    as_values = CURVE.expected(LOGS[: len(BITS)], BITS.tolist())
    assert bases.msm(bits, scalar_format="int").to_bytes() == as_values


def test_it_is_raw_where_only_that_can_be_meant(bases):
    expected = CURVE.expected(LOGS[:2], AS_RAW)
    assert bases.msm(BITS, scalar_format="raw").to_bytes() == expected
    assert bases.msm(BITS.reshape(2, SIZE)).to_bytes() == expected
    assert bases.msm(BITS.tobytes()).to_bytes() == expected
    assert bases.msm(BITS, offset=3 * SIZE).to_bytes() == expected
    assert bases.msm(BITS, indices=[0, 1]).to_bytes() == expected
    assert warpmsm.msm(CURVE.name, POINTS[:2], BITS).to_bytes() == expected


def test_masked_entries_are_refused(bases):
    values = np.ma.array([5, 6, 7], mask=[0, 0, 1])
    for scalars in (values, values.astype(object)):
        with pytest.raises(ValueError, match="the scalars are masked at index 2"):
            bases.msm(scalars, scalar_format="int")
    points = np.ma.array(POINTS[:3].copy())
    points[1, 9] = np.ma.masked
    with pytest.raises(ValueError, match="the points are masked at index 1"):
        warpmsm.Bases(CURVE.name, points)
    assert bases.msm(values[:2], scalar_format="int") == bases.msm([5, 6])


def test_rows_of_no_bytes_are_refused(bases):
    with pytest.raises(ValueError, match=f"each row of the scalars must have {SIZE} bytes, not 0"):
        bases.msm(np.zeros((3, 0), np.uint8))
    with pytest.raises(ValueError, match=r"each row of the points must have \d+ bytes, not 0"):
        warpmsm.msm(CURVE.name, POINTS[:3, :0], [])
    assert bases.msm(np.zeros((0, SIZE), np.uint8)).is_identity


@pytest.mark.parametrize("format", ["raw", "int"])
def test_an_array_of_python_integers(bases, format):
    values = [3**200, -1, 0, np.int8(-7)]
    vector = np.array(values, object)
    total = bases.msm(vector, scalar_format=format)
    assert total.to_bytes() == CURVE.expected(LOGS[:4], map(int, values))
    assert bases.msm_batch(np.array([vector, vector]), scalar_format=format) == [total] * 2
    with pytest.raises(TypeError, match="index 1 is a float"):
        bases.msm(np.array([1, 2.5], object), scalar_format=format)


def test_an_array_of_strings_has_one_scalar_each(bases):
    assert bases.msm(BITS.view(f"S{SIZE}")).to_bytes() == CURVE.expected(LOGS[:2], AS_RAW)
    with pytest.raises(ValueError, match=f"each scalar must have {SIZE} bytes, not 16"):
        bases.msm(BITS.view("V16"))


@pytest.mark.parametrize("dtype", ["float64", ">u8", "complex64", "U3", "datetime64[s]"])
def test_no_error_advises_what_would_be_refused_too(bases, dtype):
    with pytest.raises(ValueError, match="the scalars") as error:
        bases.msm(np.zeros(4, dtype))
    assert "'int'" not in str(error.value)


def test_the_addends_leave_one_way_to_read_a_uint8_vector():
    point = CURVE.encode_multiples([1])
    scalars = np.zeros(100 * SIZE, np.uint8)
    assert warpmsm.mul(CURVE.name, point, scalars, plus=point * 100).tobytes() == point * 100
