"""On 1 to 4 ranks of one machine, every rank gets the whole sum or an error."""

import json
import os
import re
import subprocess

import pytest

import warpmsm
from isolated import CURVE, command, job, simulator_variables

ON_THIS_MACHINE = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_btl_vader_single_copy_mechanism": "none",
    "OMPI_MCA_mpi_yield_when_idle": "1",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_pml": "ob1",
}


def mpirun(ranks, *program):
    start = ["mpirun", "--oversubscribe", "--bind-to", "none", "--timeout", "200", "-n", str(ranks)]
    return subprocess.check_output([*start, *program], env=os.environ | ON_THIS_MACHINE, text=True)


def be_a_rank(folder):
    from mpi4py.MPI import COMM_WORLD  # Importing it starts MPI.

    world, device = COMM_WORLD, "cuda" if warpmsm.devices() else "cpu"
    own, path = slice(world.rank, None, world.size), f"{folder}/{world.rank}.table"
    for size in (0, 2, 21):
        points, scalars, expected = job(size)
        total = warpmsm.mpi.msm(world, CURVE.name, points[own], scalars[own], device=device)
        assert total.to_bytes() == expected
        warpmsm.mpi.Bases(world, CURVE.name, points[own], device=device).local.save(path)
        bases = warpmsm.mpi.Bases.load(world, path, device=device)
        assert bases.msm_batch([scalars[own]] * 2) == [total, total]

    is_last = world.rank == world.size - 1
    source = "^" if is_last else f"^rank {world.size - 1}: "
    points[world.size - 1, 0] ^= 1
    with pytest.raises(ValueError, match=f"{source}the point at index 0 is not on the curve"):
        warpmsm.mpi.Bases(world, CURVE.name, points[own], device=device)
    with pytest.raises(TypeError, match=f"{source}the scalars may be None only with"):
        bases.msm(None if is_last else [])
    with pytest.raises(FileNotFoundError, match="No such file"):
        warpmsm.mpi.Bases.load(world, path + "-missing" * is_last)
    if world.size > 1:
        with pytest.raises(ValueError, match="rank 0 has 1 sums"):
            bases.msm_batch([[]] * (1 + is_last))
    assert bases.msm(scalars[own]) == total
    print("passed")


def set_up_gpus(monkeypatch, **options):
    for name, value in simulator_variables(**options).items():
        monkeypatch.setenv(name, value)


def name_own_device():
    from mpi4py.MPI import COMM_WORLD

    names = COMM_WORLD.gather(warpmsm.mpi.own_device(COMM_WORLD))
    if names:
        print(*names)


@pytest.mark.simulated
@pytest.mark.parametrize(("gpus", "names"), [(0, "cpu cpu cpu"), (2, "cuda:0 cuda:1 cuda:0")])
def test_each_rank_gets_a_gpu_of_its_own(gpus, names, monkeypatch):
    set_up_gpus(monkeypatch, devices=gpus)
    assert mpirun(3, *command(name_own_device)).strip() == names


@pytest.mark.simulated
@pytest.mark.group("bn254_g1")
def test_the_example_spreads_its_ranks_over_the_gpus(vectors, built, monkeypatch, capfd):
    set_up_gpus(monkeypatch, devices=2, report_memory=1)
    files = [vectors / "snarkjs" / f"poseidon_bits.{kind}" for kind in ("zkey", "wtns")]
    mpirun(2, built / "examples" / "mpi_witness", *files)
    assert sorted(re.findall(r"device (\d).*peak [1-9]", capfd.readouterr().err)) == ["0", "1"]


@pytest.mark.parametrize("ranks", [1, 2, 3, 4])
def test_from_python(ranks, tmp_path):
    assert mpirun(ranks, *command(be_a_rank, str(tmp_path))).count("passed") == ranks


@pytest.mark.parametrize("ranks", [1, 2, 3, 4])
def test_from_cpp(ranks, built):
    output = mpirun(ranks, built / "tests" / "mpi_tests", "--gtest_color=no")
    assert output.count("[  PASSED  ] 2 tests") == ranks


@pytest.mark.group("bn254_g1")
def test_the_example_gives_the_sum_of_snarkjs(vectors, built):
    folder = vectors / "snarkjs"
    case = json.loads((folder / "expected.json").read_text())["poseidon_bits.zkey"]["A"]
    files = folder / "poseidon_bits.zkey", folder / "poseidon_bits.wtns"
    raw = bytes.fromhex(mpirun(3, built / "examples" / "mpi_witness", *files))
    total = warpmsm.Point.from_bytes("bn254_g1", raw)
    assert (total.x, total.y) == (int(case["x"], 16), int(case["y"], 16))
