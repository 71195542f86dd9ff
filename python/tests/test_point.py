import copy
import pickle

import pytest

import warpmsm
from curves import CURVES, multiple
from fields import parts
from warpmsm import Point

pytestmark = pytest.mark.every_group


def point(curve, log):
    return Point.from_bytes(curve.name, curve.encode_multiples([log]))


def test_coordinates(curve):
    p = point(curve, 7)
    x, y = (parts(value) if curve.degree == 2 else value for value in multiple(curve, 7))
    assert (p.x, p.y, p.group, p.is_identity) == (x, y, curve.name, False)
    assert f"{parts(multiple(curve, 7)[0])[-1]:#x}" in repr(p)
    zero = point(curve, 0)
    nothing = (0, 0) if curve.degree == 2 else 0
    assert (zero.x, zero.y, zero.is_identity) == (nothing, 1 if curve.is_edwards else nothing, True)


@pytest.mark.parametrize(("a", "b"), [(2, 3), (4, 4), (4, -4), (0, 5), (5, 0), (0, 0)])
def test_addition(curve, a, b):
    assert point(curve, a) + point(curve, b) == point(curve, a + b)


def test_points_are_values(curve):
    p = point(curve, 3)
    assert pickle.loads(pickle.dumps(p)) == copy.deepcopy(p) == p
    assert len({p, point(curve, 3), point(curve, -3)}) == 2
    assert p != p.to_bytes()
    with pytest.raises(TypeError):
        p + 1
    with pytest.raises(AttributeError):
        p.x = 1


def test_a_damaged_pickle_is_refused(curve):
    p = point(curve, 3)
    damaged = pickle.dumps(p).replace(bytes(p), curve.encode(multiple(curve, 2)[:1] * 2))
    with pytest.raises(ValueError, match="not on the curve"):
        pickle.loads(damaged)


def test_groups_do_not_mix(curve):
    for other in set(warpmsm.groups()) - {curve.name}:
        assert point(curve, 0) != point(CURVES[other], 0)
        with pytest.raises(ValueError, match=f"cannot add a point of {other}"):
            point(curve, 1) + point(CURVES[other], 1)


def test_bad_bytes(curve):
    with pytest.raises(ValueError, match=f"has {2 * curve.degree * curve.size} bytes, not 3"):
        Point.from_bytes(curve.name, b"abc")
    with pytest.raises(ValueError, match="not on the curve"):
        Point.from_bytes(curve.name, curve.encode(multiple(curve, 2)[:1] * 2))
    with pytest.raises(ValueError, match="unknown point format"):
        point(curve, 1).to_bytes("der")
