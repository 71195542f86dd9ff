"""Every back end agrees with Python integers."""

import pytest

import warpmsm
from isolated import CURVE


def test_every_size_up_to_70(device):
    curve = CURVE
    for count in range(71):
        logs, scalars = curve.terms(count)
        result = warpmsm.msm(curve.name, curve.encode_multiples(logs), scalars, device=device)
        assert result.to_bytes() == curve.expected(logs, scalars), count


@pytest.mark.every_group
@pytest.mark.parametrize("window", [None, 2, 5, 13])
def test_awkward_terms(curve, device, window):
    r = curve.r
    edges = [0, 1, r - 1, r, r + 1, r // 2, r // 2 + 1, 256**curve.scalar_size - 1]
    logs = [0, 1, 1, 2, -4, 3, 3, -3] * len(edges)
    scalars = [edge for edge in edges for _ in range(8)]
    encoded = b"".join(scalar.to_bytes(curve.scalar_size, "little") for scalar in scalars)
    points = curve.encode_multiples(logs)
    result = warpmsm.msm(curve.name, points, encoded, device=device, window=window)
    assert result.to_bytes() == curve.expected(logs, scalars)


def test_identity_result(curve, device):
    result = warpmsm.msm(curve.name, curve.encode_multiples([6, 10]), [5, -3], device=device)
    assert result.is_identity
    assert result.to_bytes() == curve.encode(None)


def test_integers_of_any_sign_and_size(curve, device):
    logs, scalars = [2, 3, 5, 7], [-1, -(3**400), 2**1000, True]
    result = warpmsm.msm(curve.name, curve.encode_multiples(logs), scalars, device=device)
    assert result.to_bytes() == curve.expected(logs, scalars)


def test_bases_at_an_offset(curve, device):
    logs, scalars = curve.terms(12)
    points = bytearray(curve.encode_multiples(logs))
    bases = warpmsm.Bases(curve.name, points, device=device)
    points.clear()  # The bases own their copy.
    assert (len(bases), bases.group, bases.device.split(":")[0]) == (12, curve.name, device)
    assert bases.msm(scalars[:7], offset=5).to_bytes() == curve.expected(logs[5:], scalars[:7])
    assert bases.msm([], offset=12).is_identity
