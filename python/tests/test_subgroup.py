"""By default, the subgroup is accepted and nothing else."""

import functools
import itertools
import math
import pickle
import struct
import zlib

import pytest

import warpmsm
from curves import CURVES
from isolated import profile, run
from warpmsm import Point

COFACTOR_GROUPS = [g for g in warpmsm.groups() if CURVES[g].cofactor > 1]
with_cofactor = pytest.mark.parametrize("curve", COFACTOR_GROUPS, indirect=True)
# Its points of order 2 vanish from half of all sums, and its bases take another form on a GPU.
HARDEST = CURVES["bls12_377_g1"]
in_the_hardest_group = pytest.mark.group(HARDEST.name)
# A list this long is tested by the sums of its subsets.
LONG = 130


def outsiders(curve):
    """A point of large order, and those of small order, alone and added to one of the subgroup."""
    yield next(curve.points())
    rest = curve.cofactor
    for prime in range(2, 11000):
        if rest % prime == 0:
            power = math.gcd(rest, prime**200)
            rest //= power
            multiples = (curve.times(curve.cofactor * curve.r // power, p) for p in curve.points())
            point = next(filter(None, multiples))
            yield point
            while smaller := curve.times(prime, point):
                point = smaller
            yield from (point, curve.add(point, curve.generator))


@functools.cache
def torsion_point(curve):
    """A point with no part in the subgroup, and of small order if the cofactor allows."""
    first, *small = itertools.islice(outsiders(curve), 3)
    return small[-1] if small else curve.times(curve.r, first)


def members(curve, count, **others):
    """Points of the subgroup, except for `others`, which are named as at_7=point."""
    points = [curve.encode_multiples([i % 7]) for i in range(count)]
    for name, point in others.items():
        points[int(name.removeprefix("at_"))] = curve.encode(point)
    return b"".join(points)


def refused_at(index, cause="is not in the prime-order subgroup"):
    return pytest.raises(ValueError, match=f"index {index} {cause}")


@pytest.mark.every_group
@pytest.mark.parametrize("count", [5, LONG])
def test_the_subgroup_is_accepted(curve, device, count):
    logs = [1, 0, -1, 2, curve.r // 3] * (count // 5)
    result = warpmsm.msm(curve.name, curve.encode_multiples(logs), range(count), device=device)
    assert result.to_bytes() == curve.expected(logs, range(count))


@with_cofactor
def test_the_rest_of_the_curve_is_refused(curve, device):
    for point in outsiders(curve):
        with refused_at(1):
            warpmsm.Bases(curve.name, members(curve, 2, at_1=point), device=device)
        if device != "reference":  # It tests a long list as it does a short one.
            with refused_at(LONG - 1):
                warpmsm.Bases(
                    curve.name, members(curve, LONG - 1) + curve.encode(point), device=device
                )


@with_cofactor
@pytest.mark.parametrize("count", [9, LONG])
def test_faults_that_cancel_are_refused(curve, device, count):
    small = torsion_point(curve)
    opposite = curve.times(curve.cofactor - 1, small)
    assert curve.add(small, opposite) is None
    first, second = (curve.add(curve.generator, part) for part in (small, opposite))
    with refused_at(3):
        warpmsm.msm(
            curve.name, members(curve, count, at_3=first, at_8=second), [1] * count, device=device
        )


@with_cofactor
@pytest.mark.parametrize("count", [9, LONG])
def test_the_first_fault_of_any_kind_is_named(curve, device, count):
    x, y = next(curve.points())
    faults = {"is not in the prime-order": (x, y), "is not on the curve": (x, y + 1)}
    for first, second in itertools.permutations(faults):
        points = members(curve, count, at_4=faults[first], at_7=faults[second])
        with refused_at(4, first):
            warpmsm.msm(curve.name, points, [0] * count, device=device)


@in_the_hardest_group
@pytest.mark.parametrize("device", ["cuda", "cpu"], indirect=True)
def test_a_point_of_order_two_is_never_lucky(device):
    for index in range(0, LONG, 5):
        points = members(HARDEST, LONG, **{f"at_{index}": torsion_point(HARDEST)})
        with refused_at(index):
            warpmsm.Bases(HARDEST.name, points, device=device)


@in_the_hardest_group
@pytest.mark.parametrize("count", [1, LONG])
def test_products_and_their_addends_are_tested(device, count):
    good = members(HARDEST, count)
    bad = members(HARDEST, count - 1) + HARDEST.encode(torsion_point(HARDEST))
    assert warpmsm.mul(HARDEST.name, good, [0], plus=good, device=device).tobytes() == good
    with refused_at(count - 1):
        warpmsm.mul(HARDEST.name, bad, [HARDEST.r - 5], plus=good, device=device)
    with pytest.raises(ValueError, match=f"plus: .*index {count - 1} is not in the prime-order"):
        warpmsm.mul(HARDEST.name, good, [5], plus=bad, device=device)


@in_the_hardest_group
@pytest.mark.parametrize("device", ["cuda"], indirect=True)
@pytest.mark.parametrize("memory_limit", [100_000, 1_200_000], ids=["host", "gpu"])
def test_streamed_points_are_tested(device, memory_limit):
    """The smaller limit leaves the GPU no room to take part in the test."""
    count, options = 7000, {"device": device, "memory_limit": memory_limit}
    good = members(HARDEST, count)
    assert warpmsm.msm(
        HARDEST.name, good, [1] * count, **options
    ).to_bytes() == HARDEST.encode_multiples([3 * count])
    bad = members(HARDEST, count, at_6543=torsion_point(HARDEST))
    for call in (warpmsm.msm, warpmsm.mul):
        with refused_at(6543):
            call(HARDEST.name, bad, [1] * (count if call is warpmsm.msm else 1), **options)
    with refused_at(6543):
        warpmsm.Bases(HARDEST.name, bad, **options)


def refuse_on_three_gpus():
    small, count = torsion_point(HARDEST), 3 * LONG
    points = members(HARDEST, count, at_200=small, at_300=small)
    for call in (warpmsm.msm, warpmsm.mul):
        with refused_at(200):
            call(HARDEST.name, points, [1] * count, device=[0, 1, 2])
    with refused_at(200):
        warpmsm.Bases(HARDEST.name, points, device=[0, 1, 2])


@in_the_hardest_group
@pytest.mark.simulated
def test_shared_points_are_tested():
    run(refuse_on_three_gpus, devices=3)


def make_bases(count):
    warpmsm.Bases(HARDEST.name, members(HARDEST, count), device="cuda", method="integer")


@in_the_hardest_group
@pytest.mark.simulated
def test_a_gpu_adds_up_the_subsets_of_a_long_list_alone():
    for count in (9, LONG):
        kernels = [kernel["name"] for kernel in profile(make_bases, count)["kernels"]]
        assert any("fold_buckets" in name for name in kernels) == (count == LONG)


@in_the_hardest_group
@pytest.mark.parametrize("count", [9, LONG])
def test_load_tests_the_bases_and_not_their_multiples(device, count, tmp_path):
    path, outsider = tmp_path / "table", HARDEST.encode(next(HARDEST.points()))
    warpmsm.Bases(HARDEST.name, members(HARDEST, count), precompute=3, window=6, device="cpu").save(
        path
    )
    whole = path.read_bytes()

    def load_with_outsider(index):
        points = bytearray(whole[64:-4])
        points[index * len(outsider) : (index + 1) * len(outsider)] = outsider
        path.write_bytes(whole[:64] + points + struct.pack("<I", zlib.crc32(points)))
        return warpmsm.Bases.load(path, device=device)

    with refused_at(3 * (count - 1)):
        load_with_outsider(3 * (count - 1))
    bases = load_with_outsider(3 * (count - 1) - 1)
    assert bases.msm([0, 5]).to_bytes() == HARDEST.encode_multiples([5])


@with_cofactor
def test_an_untested_point_is_tested_wherever_it_is_multiplied(curve):
    encoded = curve.encode(torsion_point(curve))
    with refused_at(0):
        Point.from_bytes(curve.name, encoded)
    g = Point.generator(curve.name)
    vouched = Point.from_bytes(curve.name, encoded, validate="on_curve")
    for point in (
        vouched,
        -vouched,
        g + vouched,
        pickle.loads(pickle.dumps(vouched)),
        Point.from_bytes(curve.name, encoded, validate="none"),
        warpmsm.PointSet(curve.name, encoded)[0],
        warpmsm.msm(curve.name, encoded, [1], validate="on_curve"),
        warpmsm.Bases(curve.name, encoded, validate="none").submit([1]).result(),
    ):
        with refused_at(0):
            curve.r * point
        with refused_at(1):
            warpmsm.msm(curve.name, [g, point], [1, 1])
        with refused_at(0):
            warpmsm.mul(curve.name, g, [1], plus=point)


def sum_known_points():
    g = Point.generator(HARDEST.name)
    assert (
        warpmsm.msm(HARDEST.name, [g, 2 * g] * LONG, [1] * 2 * LONG, device="cuda") == 3 * LONG * g
    )


@in_the_hardest_group
@pytest.mark.simulated
def test_known_members_are_not_tested_again():
    assert not [k for k in profile(sum_known_points)["kernels"] if "fold_buckets" in k["name"]]


@in_the_hardest_group
def test_the_reference_refuses_a_sum_that_defeats_its_law():
    points = members(HARDEST, 3, at_0=torsion_point(HARDEST))
    with pytest.raises(ValueError, match="not in the prime-order subgroup, and the reference"):
        warpmsm.msm(HARDEST.name, points, [1, 2, 3], device="reference", validate="on_curve")


@pytest.mark.group("bw6_761_g2")
def test_bw6_761_g2_refuses_the_point_that_g1s_test_would_accept(device):
    curve = CURVES["bw6_761_g2"]
    assert curve.times(3, (0, 2)) is None
    with pytest.raises(ValueError, match="index 0 is not in the prime-order subgroup"):
        warpmsm.Bases(curve.name, curve.encode((0, 2)), device=device)
