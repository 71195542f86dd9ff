"""Points with any Z: Jacobian as in blst, gnark-crypto and arkworks, or projective as in halo2."""

import random

import pytest

import warpmsm
from curves import CURVES, multiple
from fields import Fp2, parts
from formats import join

pytestmark = [
    pytest.mark.parametrize(
        "curve", [g for g in warpmsm.groups() if not CURVES[g].is_edwards], indirect=True
    ),
    pytest.mark.parametrize("format", ["jacobian", "projective"]),
]

# More than share an inversion on a GPU, with infinity first, last and at the seam.
LOGS = [0, *[3, -3, 3, 5, 0, 0] * 5, 0, 0, 9, 1, 0]


def in_memory(curve, *coordinates):
    values = [v * 256**curve.size % curve.p for value in coordinates for v in parts(value)]
    return join(values, curve.size, "little")


def with_z(curve, format, log, rng):
    z = rng.randrange(1, curve.p)
    if curve.degree == 2:
        z = Fp2(rng.choice([0, z]), rng.randrange(1, curve.p), curve.b.u_squared)
    x, y = multiple(curve, log) or (z, z)
    if format == "jacobian":
        x, y = x * z, y * z * z
    return in_memory(curve, x * z % curve.p, y * z % curve.p, z * (log != 0) % curve.p)


@pytest.mark.parametrize("validate", ["none", "on_curve"])
def test_any_z(curve, format, device, validate):
    rng = random.Random(1)
    points = b"".join(with_z(curve, format, log, rng) for log in LOGS)
    options = {"point_format": format, "device": device, "validate": validate}
    assert warpmsm.mul(curve.name, points, [1], **options).tobytes() == curve.encode_multiples(LOGS)
    assert warpmsm.PointSet(curve.name, points, format).to_bytes() == curve.encode_multiples(LOGS)
    scalars = range(len(LOGS))
    expected = curve.expected(LOGS, scalars)
    assert warpmsm.msm(curve.name, points, scalars, **options).to_bytes() == expected
    assert warpmsm.Bases(curve.name, points, **options).msm(scalars).to_bytes() == expected


def test_one_point(curve, format):
    point = warpmsm.Point.from_bytes(curve.name, with_z(curve, format, 5, random.Random(2)), format)
    assert point.to_bytes() == curve.encode_multiples([5])


def test_a_bad_z_spoils_only_its_own_point(curve, format, device):
    good = with_z(curve, format, 5, random.Random(3))
    coordinates = good[: len(good) * 2 // 3]
    for value, cause in [(curve.p, "has a coordinate out of range"), (7, "is not on the curve")]:
        bad = coordinates + join([value, 0][: curve.degree], curve.size, "little")
        with pytest.raises(ValueError, match=f"index 2 {cause}"):
            warpmsm.Bases(curve.name, 2 * good + bad + good, point_format=format, device=device)
