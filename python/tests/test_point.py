import copy
import itertools
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import warpmsm
from curves import CURVES, multiple
from fields import Fp2, parts
from isolated import run
from warpmsm import Point, PointSet

pytestmark = pytest.mark.every_group


def point(curve, log):
    return Point.from_bytes(curve.name, curve.encode_multiples([log]))


def unchecked(curve, pair):
    return Point.from_bytes(curve.name, curve.encode(pair), validate="none")


def projective(p):
    """The same point as a sum, which has not been made affine."""
    g = Point.generator(p.group)
    return p + g + g - (g + g)


def negative(curve, pair):
    if pair is None:
        return None
    x, y = pair
    return (-x % curve.p, y) if curve.is_edwards else (x, -1 * y % curve.p)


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


def operands(curve):
    """Equal, opposite and neutral points, with some that lie outside the subgroup if any do."""
    stranger = next(curve.points())
    pairs = [None, multiple(curve, 5), multiple(curve, 8), stranger, curve.times(curve.r, stranger)]
    if curve.is_edwards:
        pairs.append((0, curve.p - 1))
    elif curve.name == "bls12_377_g1":
        pairs.append((curve.p - 1, 0))
    return pairs + [negative(curve, pair) for pair in pairs[1:]]


@pytest.mark.parametrize("right_form", [copy.copy, projective])
@pytest.mark.parametrize("left_form", [copy.copy, projective])
def test_the_operators_take_any_points_of_the_curve(curve, left_form, right_form):
    for a, b in itertools.product(operands(curve), repeat=2):
        p, q = left_form(unchecked(curve, a)), right_form(unchecked(curve, b))
        assert (p == q, p != q) == (a == b, a != b)
        for result, expected in (
            (p + q, curve.add(a, b)),
            (p - q, curve.add(a, negative(curve, b))),
            (-p, negative(curve, a)),
        ):
            assert result == unchecked(curve, expected)
            assert result.is_identity == (expected is None)
            assert bytes(result) == curve.encode(expected)


def test_points_that_share_one_coordinate_differ(curve):
    x, y = multiple(curve, 5)
    if curve.is_edwards:
        other = x, curve.p - y
    else:
        roots = (pow(base, (curve.p - 1) // 3, curve.p) for base in itertools.count(2))
        other = x * next(root for root in roots if root != 1) % curve.p, y
    assert projective(point(curve, 5)) != projective(unchecked(curve, other))


def test_a_chain_of_sums(curve):
    rng = random.Random(1)
    known = [(point(curve, log), log) for log in (0, 1, 7)]
    for _ in range(200):
        (p, a), (q, b) = rng.choices(known[-6:], k=2)
        known.append(rng.choice([(p + q, a + b), (p - q, a - b), (-p, -a), (p + p, 2 * a)]))
    points, logs = zip(*known, strict=True)
    assert bytes(sum(points)) == curve.encode_multiples([sum(logs)])
    assert b"".join(map(bytes, points[::20])) == curve.encode_multiples(logs[::20])


def test_sums_off_the_curve_agree_with_their_bytes(curve):
    x, y = multiple(curve, 2)
    strays = [(x, x), (x, (y + y) % curve.p), (y, x)]
    if curve.is_edwards:  # The sum of these two has a zero denominator.
        strays += [(1, 1), (1, pow(curve.b, -1, curve.p))]
    elif curve.degree == 1:  # The line through these two meets (0, 0), which marks the identity.
        strays += [(1, 3), (8, 24)]
    points = [unchecked(curve, pair) for pair in strays] + [point(curve, 2), point(curve, 0)]
    for p, q in itertools.product(points, repeat=2):
        total, raw = p + q, bytes(p + q)
        assert total.is_identity == (raw == curve.encode(None))
        assert [total == other for other in points] == [raw == bytes(other) for other in points]
        assert total == Point.from_bytes(curve.name, raw, validate="none")
    with pytest.raises(ValueError, match="index 0 is not on the curve when read as 'raw'"):
        2 * (points[0] + points[0])


def test_products(curve):
    scalars = [0, 1, 2, 2**12 - 1, 2**12, 2**17 + 1, curve.r // 2, 3**500 % curve.r]
    for k in scalars + [-k for k in scalars]:
        for p in (point(curve, 9), projective(point(curve, 9))):
            assert bytes(k * p) == curve.encode_multiples([9 * k])
        assert (k * projective(point(curve, 0))).is_identity


def multiply_the_generator_from_many_threads(group):
    curve, g = CURVES[group], Point.generator(group)
    # These have the largest digit, the smallest, and a carry, in each window of six bits.
    patterns = [int(digit * (curve.r.bit_length() // 6 - 1), 2) for digit in ("100000", "100001")]
    scalars = [0, 1, 32, 33, 64, curve.r // 2, 2**200 - 1, *patterns, 3**500]
    scalars = (scalars + [-k for k in scalars]) * 3
    with ThreadPoolExecutor(4) as pool:
        products = list(pool.map(g.__mul__, scalars))
    generator = g.x, g.y
    if curve.degree == 2:
        generator = tuple(Fp2(*value, curve.b.u_squared) for value in generator)
    expected = {k: curve.encode(curve.times(k % curve.r, generator)) for k in set(scalars)}
    assert list(map(bytes, products)) == [expected[k] for k in scalars]
    assert bytes(33 * -g) == expected[-33]


def test_products_of_the_generator_before_and_after_it_has_a_table(curve):
    run(multiply_the_generator_from_many_threads, curve.name)


def test_a_long_list_of_sums(curve):
    step, logs = point(curve, 1), [-1, 0, 1, 2, 2, 0] * 400
    points = [projective(log * step) if i % 5 else log * step for i, log in enumerate(logs)]
    assert bytes(PointSet(curve.name, points + points)) == curve.encode_multiples(logs + logs)
    with pytest.raises(TypeError, match="index 2400 is a NoneType, not a Point"):
        PointSet(curve.name, [*points, None])


def test_a_sum_is_the_same_value_as_its_affine_twin(curve):
    p = point(curve, 3)
    assert hash(projective(p)) == hash(p)
    assert repr(projective(p)) == repr(p)
    assert pickle.dumps(projective(p)) == pickle.dumps(p)


def test_a_point_cannot_be_made_blank():
    for make in (Point, lambda: Point.__new__(Point)):
        with pytest.raises(TypeError, match="points come from"):
            make()
    with pytest.raises(TypeError):
        object.__new__(Point)


def test_names_are_checked(curve):
    p = point(curve, 1)
    with pytest.raises(TypeError, match="point_format must be a string, not bytes"):
        p.to_bytes(b"raw")
    assert p.to_bytes(format="big_endian") == curve.encode_multiples([1], "big_endian")
    for call in (lambda: p.to_bytes("raw", format="raw"), lambda: p.to_bytes(form="raw")):
        with pytest.raises(TypeError, match="takes only the argument 'format'"):
            call()
    for data in (bytes(p), bytearray(bytes(p))):
        with pytest.raises(TypeError, match="group must be a string, not NoneType"):
            Point.from_bytes(None, data)
        with pytest.raises(ValueError, match="unknown validate ''"):
            Point.from_bytes(curve.name, data, validate="")


def test_points_are_values(curve):
    p = point(curve, 3)
    assert pickle.loads(pickle.dumps(p)) == copy.deepcopy(p) == p
    assert len({p, point(curve, 3), point(curve, -3)}) == 2
    assert p != p.to_bytes()
    for call in (lambda: p + 1, lambda: p + 0, lambda: 0 - p, lambda: p < p):
        with pytest.raises(TypeError):
            call()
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
