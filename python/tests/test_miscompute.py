"""From any kernel on, the multiplier goes wrong. Each call is right, or raises DeviceError."""

from pathlib import Path

import numpy as np
import pytest

import warpmsm
from curves import CURVES
from isolated import FAULT_STEP, profile, run, self_test_launches


def call_every_entry_point(group, method, folder):
    """Prints how many calls failed. The calls after the first to fail also meet the fault."""
    curve, path = CURVES[group], Path(folder) / "table"
    logs, scalars = curve.terms(5)
    points, total = curve.encode_multiples(logs), curve.expected(logs, scalars)
    compressed = curve.encode_multiples(logs, "arkworks_compressed")
    bits = 8 * curve.scalar_size
    montgomery = b"".join(((s << bits) % curve.r).to_bytes(bits // 8, "little") for s in scalars)
    small = np.arange(3, 303, dtype=np.uint16)
    on_gpu = {"device": "cuda", "method": method}
    failures = []

    def attempt(call):
        try:
            return call()
        except warpmsm.DeviceError as error:
            failures.append(error)
            return None

    def expect(call, expected=total):
        result = attempt(call)
        assert (
            result is None
            or (result if isinstance(result, bytes) else result.to_bytes()) == expected
        )

    bases = attempt(lambda: warpmsm.Bases(group, points, precompute=3, window=6, **on_gpu))
    if bases is not None:
        expect(lambda: bases.msm(montgomery, scalar_format="montgomery"))
        expect(lambda: bases.submit(scalars).result())
        expect(lambda: bases.msm_batch([[1]] * 5 + [scalars])[-1])
        path.unlink(missing_ok=True)
        if attempt(lambda: bases.save(path) or True):
            expect(lambda: warpmsm.Bases.load(path, device="cpu").msm(scalars))
            expect(lambda: warpmsm.Bases.load(path, **on_gpu).msm(scalars))
        else:
            assert not path.exists()

    kept = attempt(lambda: warpmsm.Scalars(group, montgomery, "montgomery", "cuda"))
    if kept is not None:
        expect(lambda: warpmsm.msm(group, points, kept, device="cpu"))

    for options in [{"validate": "none"}, {"validate": "subgroup"}]:
        expect(lambda o=options: warpmsm.msm(group, points, scalars, **on_gpu, **o))
    expect(
        lambda: warpmsm.msm(
            group, compressed, scalars, point_format="arkworks_compressed", **on_gpu
        )
    )
    if curve.degree == 1 and group not in ("bw6_761_g1", "bw6_761_g2", "jubjub", "ed25519"):
        expect(lambda: warpmsm.msm(group, points, scalars, device="cuda", method="affine"))

    one = curve.encode_multiples([1])
    for arguments, options in [
        ((points, scalars), {}),
        ((points, [77]), {"validate": "none"}),
        ((one, small), {"scalar_format": "int"}),
    ]:
        products = warpmsm.mul(group, *arguments, device="reference", **options).tobytes()
        expect(
            lambda a=arguments, o=options: warpmsm.mul(group, *a, device="cuda", **o).tobytes(),
            products,
        )
    print(len(failures))


@pytest.mark.simulated
def test_a_faulty_multiplier_never_gives_a_wrong_answer(curve, tmp_path):
    method = "tensor" if curve.name in ("bls12_381_g1", "bn254_g2") else "integer"
    arguments = call_every_entry_point, curve.name, method, str(tmp_path)
    launches = profile(*arguments)["total"]["launches"]
    tested = self_test_launches(curve.name, method=method)
    first_wrong = [*range(1, tested + 4, FAULT_STEP)]
    first_wrong += [*range(tested + 4, launches, FAULT_STEP**2), launches]
    for launch in first_wrong:
        assert int(run(*arguments, miscompute=launch).stdout) > 0, launch
    assert int(run(*arguments, miscompute=launches + 1).stdout) == 0


def keep_scalars_on_a_faulty_card():
    with pytest.raises(warpmsm.DeviceError, match="failed the self-test"):
        warpmsm.Scalars(warpmsm.groups()[0], [1, 2, 3], device="cuda")


@pytest.mark.simulated
def test_scalars_are_not_kept_on_a_card_that_fails_its_self_test():
    run(keep_scalars_on_a_faulty_card, miscompute=1)
