"""Points behave like points, and go wherever points do."""

import subprocess
import sys

import numpy as np
import pytest

import warpmsm
from isolated import CURVE
from warpmsm import Point, PointSet


@pytest.mark.every_group
def test_the_group_law(curve):
    g, zero = Point.from_bytes(curve.name, curve.encode_multiples([1])), Point.identity(curve.name)
    results = {
        0: [zero, -zero, g - g, 0 * g, curve.r * g, 5 * zero, sum([g, -g])],
        1: [g + zero, g - zero, True * g, g * (curve.r + 1), sum([g])],
        -1: [-g, zero - g, -1 * g],
        2: [g + g, g - -g, np.int64(2) * g, g * np.uint8(2), sum([g, zero, g])],
        3**150 - 7: [3**150 * g - 7 * g],
        -(2**600): [g * -(2**600)],
    }
    for log, points in results.items():
        assert set(map(bytes, points)) == {curve.encode_multiples([log % curve.r])}, log


def test_what_is_no_point_or_no_integer():
    g = Point.generator(CURVE.name)
    for call in (lambda: g * g, lambda: 2.0 * g, lambda: 1 + g, lambda: g - 1, lambda: "a" * g):
        with pytest.raises(TypeError):
            call()
    with pytest.raises(TypeError, match="index 1 is a bytes, not a Point"):
        warpmsm.Bases(CURVE.name, [g, bytes(g)])
    for other in set(warpmsm.groups()) - {CURVE.name}:
        with pytest.raises(ValueError, match=f"index 1 belongs to {other}, not to {CURVE.name}"):
            warpmsm.msm(CURVE.name, [g, Point.generator(other)], [1, 1])
        with pytest.raises(ValueError, match=other):
            g - Point.generator(other)


def test_points_go_wherever_points_do(device):
    g, name = Point.generator(CURVE.name), CURVE.name
    assert warpmsm.msm(name, g, [7], device=device) == 7 * g
    assert warpmsm.msm(name, [], [], device=device).is_identity
    assert warpmsm.Bases(name, (g, -g, 2 * g), device=device).msm([5, 1, 3]) == 10 * g
    products = warpmsm.mul(name, [g, 2 * g], [3], plus=g, device=device)
    assert list(PointSet(name, products)) == [4 * g, 7 * g]


def test_a_point_set_wraps_any_encoded_points():
    logs, format = [1, 0, -5], "arkworks_0_5"
    data = CURVE.encode_multiples(logs, format)
    rows = np.frombuffer(data, np.uint8).reshape(3, -1)
    spaced = np.hstack([rows, rows])[:, : rows.shape[1]]
    points = list(PointSet(CURVE.name, data, format))
    assert b"".join(map(bytes, points)) == CURVE.encode_multiples(logs)
    for held in (rows, rows.view(np.uint64), spaced, np.asfortranarray(rows), points):
        wrapped = PointSet(CURVE.name, held, format=format)
        assert (len(wrapped), bytes(wrapped), wrapped[-1]) == (3, data, points[2])
    assert np.shares_memory(PointSet(CURVE.name, spaced, format)._rows, spaced)
    assert len(PointSet(CURVE.name, b"")) == len(PointSet(CURVE.name, rows[:0], format)) == 0
    with pytest.raises(ValueError, match="not a multiple of"):
        PointSet(CURVE.name, data[1:], format)


@pytest.mark.group("pallas")
@pytest.mark.parametrize("log_n", ["0", "3"])
def test_the_inner_product_example(device, log_n, copy_of_example):
    example = copy_of_example("inner_product.py")
    command = [sys.executable, example, "--log-n", log_n, "--device", device]
    output = subprocess.check_output(command, cwd=example.parent, text=True)
    assert output.startswith(f"The verifier accepts {2 * int(log_n)} points")
