"""scripts/gpu-check keeps the rows of a benchmark that does not finish."""

import json
import time

import pytest

from gpu_check import benchmarks, part

NAME = "resident/bls12_381_g1/cuda/uniform/log2n:12"
CUT_OUTPUT = f"""{{ "context": {{ "caches": [] }}, "benchmarks": [
    {{ "name": "{NAME}/real_time", "real_time": 0.5, "sort_ms": 0.1 }},
    {{ "name": "failed/real_time", "error_occurred": true }},
    {{ "name": "unfinished/real_time", "real_ti"""


@pytest.mark.parametrize(
    ("ending", "outcome"),
    [("kill -KILL $$", "failed with status"), ("sleep 60", "failed: out of time")],
)
def test_finished_rows_survive(ending, outcome, tmp_path, monkeypatch):
    program = tmp_path / "warpmsm_bench"
    program.write_text(f"#!/bin/sh\necho '{CUT_OUTPUT}' > \"${{2#*=}}\"\n{ending}\n")
    program.chmod(0o755)
    monkeypatch.setattr(benchmarks, "PROGRAMS", tmp_path)
    monkeypatch.setattr(benchmarks, "LAUNCHER", [])
    monkeypatch.setattr(part, "LAUNCHER", [])

    with part.Part("speed", tmp_path, {}, deadline=time.monotonic() + 2) as speed:
        benchmarks.run_all(speed, {"sizes": "any"})
        report = json.loads(speed.path.read_text())
    assert report["steps"]["sizes, warpmsm"].startswith(outcome)
    assert report["measured"] == {NAME: {"ms": 0.5, "sort_ms": 0.1}}


def test_a_run_that_is_cut_short_spares_the_last_whole_one(tmp_path, monkeypatch):
    monkeypatch.setattr(part, "LAUNCHER", [])

    def run(step, seconds):
        with part.Part("tests", tmp_path, {}, deadline=time.monotonic() + seconds) as tests:
            tests.run(step, "true", limit=10)
        return tests

    def steps():
        return [json.loads(path.read_text())["steps"] for path in sorted(tmp_path.iterdir())]

    assert not run("first", 60).was_cut_short
    assert run("second", 0).was_cut_short
    assert steps() == [{"first": "passed"}, {"second": "not run: time ran out"}]
    run("third", 60)
    assert steps() == [{"third": "passed"}]
