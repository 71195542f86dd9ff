"""A batch of many short rows is joined on its way in, and must mean what its rows mean alone."""

import random
import tracemalloc

import numpy as np
import pytest

import warpmsm
from curves import CURVES

pytestmark = pytest.mark.group("bls12_381_g1")
CURVE = CURVES["bls12_381_g1"]
LOGS = [3, 5, 0, -3, 11, 5]
SOURCE = random.Random(4)
ROWS = [[SOURCE.randrange(CURVE.r) for _ in range(length)] for length in (2, 0, 1, 3, 2)]
SMALL = [[7, 200], [], [1], [0, 9, 255], [4, 4]]


@pytest.fixture
def bases(device):
    return warpmsm.Bases(CURVE.name, CURVE.encode_multiples(LOGS), device=device)


def packed(row, order="little"):
    return b"".join(value.to_bytes(32, order) for value in row)


def as_array(row):
    return np.frombuffer(packed(row), np.uint64).reshape(-1, 4)


def assert_sums(sums, rows, picks):
    expected = [
        CURVE.expected([LOGS[i] for i in indices], row)
        for row, indices in zip(rows, picks, strict=True)
    ]
    assert {type(total) for total in sums} == {warpmsm.Point}
    assert list(map(bytes, sums)) == expected


@pytest.mark.parametrize(
    ("rows", "spell", "format"),
    [
        (ROWS, list, "raw"),
        (ROWS, packed, "raw"),
        (ROWS, lambda row: packed(row, "big"), "big_endian"),
        (ROWS, lambda row: bytearray(packed(row)), "raw"),
        (ROWS, as_array, "raw"),
        (SMALL, bytes, "int"),
        (SMALL, lambda row: np.array(row, np.int32), "int"),
        (SMALL, tuple, "uint128"),
    ],
)
def test_each_spelling_with_offsets_and_with_indices(bases, rows, spell, format):
    spelt, offsets = [spell(row) for row in rows], np.array([4, 6, 0, 1, 2])
    ranges = [range(first, first + len(row)) for first, row in zip(offsets, rows, strict=True)]
    assert_sums(bases.msm_batch(spelt, offsets=offsets, scalar_format=format), rows, ranges)
    picks = [[5, 5], [], [2], [3, 0, 1], [4, 1]]
    assert_sums(bases.msm_batch(spelt, indices=picks, scalar_format=format), rows, picks)


def test_one_array_of_rows_or_of_indices(bases):
    rows = [ROWS[0], ROWS[4]] * 3
    array, picks = np.stack([as_array(row) for row in rows]), np.arange(12).reshape(6, 2) % 5
    assert_sums(bases.msm_batch(array), rows, [range(2)] * 6)
    assert_sums(bases.msm_batch(array[::-1], indices=picks), rows[::-1], picks)
    assert_sums(bases.msm_batch(array, indices=[range(3, 5)] * 6), rows, [(3, 4)] * 6)
    assert_sums(bases.msm_batch(None, indices=picks), [[1, 1]] * 6, picks)
    assert_sums(bases.msm_batch(array[:, :0]), [[]] * 6, [[]] * 6)
    assert_sums(bases.msm_batch([b""] * 6), [[]] * 6, [[]] * 6)


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([bytes(32), bytes(16), bytes(48), bytes(32)], {}, "row 1: "),
        ([bytes(33)] * 4, {}, "row 0: .* 32"),
        (np.zeros((4, 33), np.uint8), {"scalar_format": "raw"}, "row 0: .* 32"),
        ([[]] * 4, {"scalar_format": "bogus"}, "unknown scalar format"),
        (None, {"indices": [[0]] * 4, "scalar_format": "bogus"}, "unknown scalar format"),
        ([[1]] * 4, {"offsets": np.array(0)}, "unsized|0-d"),
        ([[1], [2], [3], ["4"]], {}, "row 3: the scalar at index 0 is a str"),
        ([[1], [2], [3] * 7, [4]], {}, "row 2: length mismatch"),
        ([[1]] * 4, {"offsets": [0, 0, -1, 0]}, "row 2: offset -1"),
        ([[1]] * 4, {"offsets": [0, 0, 0]}, "4 rows but 3 offsets"),
        ([[1], [1, 2], [1], [1]], {"indices": [[0, 1], [1], [1], [1]]}, "row 0: length mismatch"),
        (None, {"indices": [[0], [1], [6], [1]]}, "row 2: the index at position 0"),
        (None, {"indices": [[0], [True], [1], [1]]}, "row 1: the indices are bools"),
        (
            [np.ones(1, kind) for kind in ("u1", "u1", "i2", "u1")],
            {"scalar_format": "int"},
            "row 2: its integers are of another type",
        ),
    ],
)
def test_a_bad_row_is_named(bases, rows, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        bases.msm_batch(rows, **options)


def test_long_rows_are_read_where_they_lie():
    row = np.zeros((2**12, 32), np.uint8)
    bases = warpmsm.Bases(CURVE.name, CURVE.encode_multiples([1]) * len(row), device="cpu")
    tracemalloc.start()
    try:
        assert all(total.is_identity for total in bases.msm_batch([row] * 256))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 8 * row.nbytes


def test_row_length_changes_the_table_and_no_sum(device):
    logs, scalars = list(range(1, 301)), ROWS[3]
    points = CURVE.encode_multiples(logs)
    whole, short = (
        warpmsm.Bases(CURVE.name, points, precompute=1000, row_length=length, device=device)
        for length in (None, 3)
    )
    assert device != "cpu" or short.precompute > whole.precompute
    assert bytes(short.msm(scalars, offset=297)) == CURVE.expected(logs[297:], scalars)
    with pytest.raises(TypeError, match="row_length"):
        warpmsm.msm(CURVE.name, points[:64], [1], row_length=3)
