"""The parts `race`, `speed`, `planner`, `breadth` and `cpu`."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gpu_check.correctness import DEVICE_TESTS
from gpu_check.pack import PROGRAMS
from gpu_check.part import LAUNCHER, Part

# BLS12-381 should reach three times sppark's speed at each of these log2 of the size.
GOAL_SPEEDUP = 3
GOAL_LOGS = range(12, 27, 2)

# Where a pattern has LIBRARY, sppark runs it too, in a process of its own so that a failure of
# either loses nothing of the other.
SPEED = {
    "multiply rates": "^card/.*_multiplies",
    "BLS12-381": "^resident/bls12_381_g1/LIBRARY/uniform/log2n:([468]|1[02468]|2[024])",
    "each arithmetic": "^(integer|tensor)/bls12_381_g1/cuda/uniform/log2n:(1[2468]|2[024])",
    "largest": "^resident/bls12_381_g1/LIBRARY/uniform/log2n:26",
    "batched affine": "^affine/bls12_381_g1/cuda/uniform/log2n:(16|18|20|22|24)",
    "skewed scalars": "^integer/bls12_381_g1/cuda/(equal|witness|short)/log2n:(16|20|24)",
    "a table": "^table/bls12_381_g1/cuda/uniform/log2n:(12|16|20)",
    "transforms": "^ntt/bn254_g1/LIBRARY/.*/log2n:(12|16|20|24)",
}
PLANNER = {
    "window sweep": "^(resident|window_.*)/bls12_381_g1/cuda/uniform/log2n:(12|16|20|24)",
    "gathers": "^card/gathers/.*",
    "operations": "^operation/.*/cuda/.*",
    "the CPU's small sizes": "^resident/bls12_381_g1/cpu/uniform/log2n:(4|6|8|10)",
}
BREADTH = {
    "other groups": "^resident/(bn254|bls12_377)_g1/LIBRARY/uniform/log2n:(12|16|20|24)",
    "batched affine": "^affine/bn254_g1/cuda/uniform/log2n:(16|20|24)",
    "each arithmetic": "^(integer|tensor)/(.*_g2|bn.*|.*377.*|[egjpvs].*)/cuda/uniform/log2n:20",
    "one-shot": "^one_shot/bls12_381_g1/cuda/uniform/log2n:(16|20|24)",
    "G2 and the rest": "^resident/(.*_g2|bw6_761_g1|[egjpvs].*)/cuda/uniform/log2n:(16|20)",
    "bytes": "^resident/bls12_381_g1/cuda/uint8/log2n:(20|24)",
    "subgroup check": "^subgroup/(bls12_381_g.|bn254_g2)/cuda/uniform/log2n:20",
    "tables": "^(without_edwards|table|bucket_set|auto)/b[ln].*_g1/cuda/uniform/log2n:(12|16|20)",
    "batches": "^(resident|table|bucket_set)/bls12_381_g1/cuda/batch/.*",
    "products": "^mul/(bls12_381_g1|jubjub)/cuda/.*/log2n:20",
    "chains": "^chain/jubjub/cuda/(naf|wnaf_5|dag_bucket_235)",
    "energy": "^resident/bls12_381_g1/LIBRARY/uniform/log2n:(16|20|24)",
}
REHEARSAL_SIZES = {
    "log2n:.*": "log2n:10",
    "batch/.*": "batch/ranges:128x64",
    "gathers/.*": "gathers/mb:1",
}


def finished_rows(output: str) -> Iterator[dict[str, Any]]:
    """The rows of Google Benchmark's JSON, which may stop anywhere."""
    rest = output.partition('"benchmarks": [')[2]
    while True:
        rest = rest.lstrip(", \n")
        try:
            row, end = json.JSONDecoder().raw_decode(rest)
        except json.JSONDecodeError:
            return
        yield row
        rest = rest[end:]


def ratios(rows: dict[str, dict[str, float]], kind: str, baseline: str) -> dict[str, float]:
    """The time of each row that matches `kind`, over that of the row with `baseline` there."""
    others = {name: re.sub(kind, baseline, name) for name in rows}
    return {
        name: round(rows[name]["ms"] / rows[other]["ms"], 3)
        for name, other in others.items()
        if other != name and other in rows
    }


def record(part: Part, rows: dict[str, dict[str, float]]) -> None:
    figures: dict[str, dict[str, Any]] = {
        "sppark_over_warpmsm": ratios(rows, "/sppark/", "/cuda/"),
        "time_over_the_planners_choice": ratios(
            rows, r"^(affine|integer|tensor|window_\d+)/", "resident/"
        ),
        "measured": rows,
    }
    part.report |= {"rehearsed": {k: list(v) for k, v in figures.items()}} if LAUNCHER else figures
    part.save()


def run_step(
    part: Part,
    step: str,
    pattern: str,
    rows: dict[str, dict[str, float]],
    program: str = "warpmsm_bench",
) -> None:
    pace = f"--benchmark_min_time={2 if step.startswith('energy') else 0.3}"
    if LAUNCHER:
        pace = "--once"
        for sizes, small in REHEARSAL_SIZES.items():
            pattern = re.sub(sizes, small, pattern)
    output = part.scratch / "rows.json"
    output.write_text("")
    options = [f"--benchmark_filter={pattern}/", f"--benchmark_out={output}", pace]
    try:
        part.run(step, PROGRAMS / program, *options, limit=150)
    finally:
        for row in finished_rows(output.read_text()):
            if not row.get("error_occurred"):
                name = re.sub("(/iterations:1)?/(real|manual)_time$", "", row["name"])
                extra = {
                    k: v for k, v in row.items() if re.search("_ms$|^table_|^items_|joules", k)
                }
                rows[name] = {"ms": row["real_time"], **extra}
        record(part, rows)


def run_all(part: Part, patterns: dict[str, str]) -> None:
    rows: dict[str, dict[str, float]] = {}
    for step, pattern in patterns.items():
        run_step(part, f"{step}, warpmsm", pattern.replace("LIBRARY", "cuda"), rows)
        if "LIBRARY" in pattern:
            run_step(part, f"{step}, sppark", pattern.replace("LIBRARY", "sppark"), rows)


def run_race(part: Part) -> None:
    """The times by which "auto" chooses between the integer and the tensor method."""
    rows: dict[str, dict[str, float]] = {}
    run_step(part, "race", "^race/bls12_381_g1" if LAUNCHER else "^race/.*", rows)


def run_speed(part: Part) -> None:
    run_all(part, SPEED)
    if LAUNCHER:
        return
    part.report["goals"] = goals = {}
    for log in GOAL_LOGS:
        peer = f"resident/bls12_381_g1/sppark/uniform/log2n:{log}"
        speedup = part.report["sppark_over_warpmsm"].get(peer)
        outcome = "met" if speedup and speedup >= GOAL_SPEEDUP else "missed"
        goals[f"{GOAL_SPEEDUP} times sppark at 2^{log}"] = outcome if speedup else "not measured"


def run_planner(part: Part) -> None:
    run_all(part, PLANNER)
    tests = "--gtest_filter=*Threshold*/bn254_g1*" if LAUNCHER else "--gtest_filter=*Threshold*"
    most = str(4096 if LAUNCHER else 1 << 22)
    part.run("thresholds", *DEVICE_TESTS, tests, limit=200, WARPMSM_TEST_MAX_TERMS=most)


def run_breadth(part: Part) -> None:
    run_all(part, BREADTH)


def run_cpu(part: Part) -> None:
    """The CPU back end beside its peers, on all the machine's cores."""
    cores = len(os.sched_getaffinity(0))
    part.report["cpu"] = re.findall("model name\\s*: (.*)", Path("/proc/cpuinfo").read_text())[0]
    pattern = f"^(bls12_381|bn254)_g1/.*/log2n:(12|16|20)/threads:{cores}"
    run_step(part, "against the peers", pattern, {}, "warpmsm_cpu_peers")
