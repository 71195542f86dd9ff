"""Points and scalars come in any buffer or array, unless it would be misread."""

import array
import mmap

import numpy as np
import pytest

import warpmsm
from curves import CURVES

CURVE = CURVES[warpmsm.groups()[0]]
LOGS, SCALARS = CURVE.terms(4)
POINTS = CURVE.encode_multiples(LOGS)
SCALAR_BYTES = b"".join(scalar.to_bytes(32, "little") for scalar in SCALARS)


class OnlyDLPack:
    def __init__(self, data, device_type=1):
        self.array = np.frombuffer(bytearray(data), np.uint8)
        self.device_type = device_type

    def __dlpack__(self, **options):
        return self.array.__dlpack__(**options)

    def __dlpack_device__(self):
        return self.device_type, 0


def rows(data, dtype=np.uint8):
    return np.frombuffer(data, dtype).reshape(4, -1)


def mapped(data):
    memory = mmap.mmap(-1, len(data))
    memory.write(data)
    return memory


@pytest.mark.parametrize(
    "wrap",
    [
        bytearray,
        mapped,
        rows,
        OnlyDLPack,
        lambda data: array.array("B", data),
        lambda data: memoryview(b"x" + data)[1:],
        lambda data: rows(data, np.uint64),
        lambda data: rows(data, np.int32).reshape(4, 2, -1),
        lambda data: np.asfortranarray(rows(data)),
        lambda data: np.repeat(rows(data), 2, axis=0)[::2],
        lambda data: np.pad(rows(data), ((0, 0), (3, 2)))[:, 3:-2],
        lambda data: rows(data)[::-1].copy()[::-1],
    ],
)
def test_containers(wrap):
    result = warpmsm.msm(CURVE.name, wrap(POINTS), wrap(SCALAR_BYTES))
    assert result.to_bytes() == CURVE.expected(LOGS, SCALARS)


def test_sequences_of_integers():
    for scalars in (range(4), (0, 1, 2, 3), list(np.arange(4))):
        result = warpmsm.msm(CURVE.name, POINTS, scalars)
        assert result.to_bytes() == CURVE.expected(LOGS, range(4))


def test_empty_arrays():
    empty = np.empty((0, 32), np.uint8)
    assert warpmsm.msm(CURVE.name, np.empty((0, 2 * CURVE.size), np.uint8), empty).is_identity


@pytest.mark.parametrize(
    ("scalars", "error", "message"),
    [
        (np.arange(16), ValueError, "one-dimensional array of int64"),
        (array.array("I", range(32)), ValueError, "one-dimensional array of uint32"),
        (np.ones(128, np.int8), ValueError, "one-dimensional array of int8"),
        (np.ones((4, 1), "f8,f8,f8,f8"), ValueError, "bytes or integer words"),
        (np.ones((16, 1), np.uint64), ValueError, "each row of the scalars must have 32 bytes"),
        (np.ones((4, 4)), ValueError, "not as float64"),
        (np.ones((4, 4), object), ValueError, "not as object"),
        (np.ones((4, 4), ">u8"), ValueError, "big-endian words"),
        (OnlyDLPack(SCALAR_BYTES, device_type=10), ValueError, "host memory or on an NVIDIA GPU"),
        ([1, 2, 3.0, 4], TypeError, "index 2 is a float"),
        ("1234", TypeError, "must be a buffer or an array, not str"),
    ],
)
def test_what_would_be_misread_is_refused(scalars, error, message):
    with pytest.raises(error, match=message):
        warpmsm.msm(CURVE.name, POINTS, scalars)


def test_integers_take_no_format():
    with pytest.raises(ValueError, match="takes no scalar format"):
        warpmsm.msm(CURVE.name, POINTS, SCALARS, scalar_format="montgomery")


def test_big_endian_scalars_take_no_words():
    with pytest.raises(ValueError, match="must be held as bytes"):
        warpmsm.msm(CURVE.name, POINTS, np.ones((4, 4), np.uint64), scalar_format="big_endian")
