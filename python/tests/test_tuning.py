"""A tuning is saved, reaches other processes and languages, and is never more than a cache."""

import json
import os
import subprocess

import pytest

import warpmsm
from isolated import CURVE, SIMULATED_MODEL, job, profile, read_profile, run, simulator_variables

pytestmark = [pytest.mark.simulated, pytest.mark.group("bn254_g1")]


def saved_line(group=CURVE.name, version=warpmsm.__version__, model=SIMULATED_MODEL, min_terms=32):
    return (
        f'{version} "{model}" {group} affine_sizes=2^6,2^12 '
        f"edwards_form=yes measured_terms=4096 min_chunk=65536 min_terms_for_gpu={min_terms} "
        "reduce_cost=4 sort_pass_cost=0.1 tensor_sizes=untimed\n"
    )


def sum_on(expected_device):
    points, scalars, expected = job(64)
    bases = warpmsm.Bases(CURVE.name, points)
    assert (bases.device, bases.msm(scalars).to_bytes()) == (expected_device, expected)


def adds_pairs(counts):
    return any(kernel["name"].startswith("add_pairs") for kernel in counts["kernels"])


def tune_and_print():
    reports = []
    chosen = warpmsm.tune([CURVE.name], max_terms=100, progress=lambda *r: reports.append(r))
    assert (reports[0], reports[-1]) == ((0, 100), (100, 100))
    assert len(reports) > 2
    print(json.dumps(chosen))
    sum_on("cuda:0" if int(chosen[CURVE.name]["min_terms_for_gpu"]) <= 64 else "cpu")


def test_what_is_chosen_is_saved_beside_the_other_lines(tuning_file):
    others = saved_line(model="another card, sm_90, 14 SMs") + saved_line(version="0.0.1")
    tuning_file.write_text(saved_line() + others)
    chosen = json.loads(run(tune_and_print).stdout)[CURVE.name]
    assert chosen["measured_terms"] == "64"
    constants = " ".join(f"{name}={value}" for name, value in chosen.items())
    assert tuning_file.read_text() == f"{others}{saved_line().split(' affine')[0]} {constants}\n"


@pytest.mark.parametrize(("variable", "folder"), [("XDG_CACHE_HOME", "."), ("HOME", ".cache")])
def test_the_file_is_in_the_users_cache_folder(variable, folder, tmp_path, monkeypatch):
    monkeypatch.delenv("WARPMSM_TUNING")
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setenv(variable, str(tmp_path))
    run(tune_and_print)
    assert (tmp_path / folder / "warpmsm" / "tuning.txt").is_file()


def test_a_saved_tuning_decides(tuning_file):
    tuning_file.write_text(saved_line())
    assert adds_pairs(profile(sum_on, "cuda:0"))
    tuning_file.write_text(saved_line(min_terms=128))
    run(sum_on, "cpu")


@pytest.mark.parametrize(
    "contents",
    [
        saved_line(version="0.2.0").encode(),
        saved_line(model=SIMULATED_MODEL.replace(" SMs", "0 SMs")).encode(),
        saved_line(group="pallas").encode(),
        saved_line().encode()[:-30],
        saved_line(min_terms=0).encode(),
        bytes(range(256)) * 9,
    ],
    ids=["stale", "another card", "another group", "cut", "out of range", "binary"],
)
def test_any_other_file_leaves_the_defaults(contents, tuning_file):
    tuning_file.write_bytes(contents)
    assert not adds_pairs(profile(sum_on, "cuda:0"))


def test_a_file_that_cannot_be_written_is_a_warning(tuning_file):
    tuning_file.mkdir()
    assert "could not be saved" in run(tune_and_print).stderr


@pytest.mark.group("bls12_381_g1")
def test_cpp_picks_the_file_up(vectors, built, tuning_file, tmp_path):
    tuning_file.write_text(saved_line("bls12_381_g1"))
    folder, counts = vectors / "kzg", tmp_path / "counts.json"
    case = json.loads((folder / "expected.json").read_text())["valid"][2]
    command = [
        built / "examples" / "kzg_commit",
        "cuda",
        folder / "trusted_setup.txt",
        folder / case["blob"],
    ]
    output = subprocess.check_output(
        command, env=os.environ | simulator_variables(profile=counts), text=True
    )
    assert output.strip() == case["commitment"]
    assert adds_pairs(read_profile(counts))


def cancel_tuning():
    def cancel(done, _total):
        if done > 0:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        warpmsm.tune(CURVE.name, progress=cancel)
    sum_on("cuda:0")


def test_a_cancelled_tuning_saves_nothing(tuning_file):
    run(cancel_tuning)
    assert not tuning_file.exists()


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"groups": ["bn254_g1", "bn255"]}, ValueError, "unknown group 'bn255'"),
        ({"groups": []}, ValueError, "list of groups is empty"),
        ({"groups": [1]}, TypeError, "group must be a string"),
        ({"device": "cpu"}, ValueError, "must be one GPU"),
        ({"device": [0, 1]}, ValueError, "must be one GPU"),
        ({"device": "cuda:9"}, warpmsm.DeviceError, "there is no cuda:9"),
        ({"max_terms": 31}, ValueError, "at least 32"),
        ({"max_terms": 2**70}, ValueError, r"limit of 2\^40"),
    ],
)
def test_bad_arguments(options, error, message):
    with pytest.raises(error, match=message):
        warpmsm.tune(**options)
